patterns:
  contact-request:
    $use: call
    $with:
      who: {$ref: from}
      tool: request_contact
      arguments:
        target_agent_id: {$ref: <to>.id}
        purpose: {$ref: purpose}
        scopes: {$ref: scopes}
  agreements: {$use: call, $with: {tool: list_agreements, arguments: {}}}
  # How an agreement names the other party is unstated. With `other`, an id.
  with-other:
    $any:
      - counterpart: {agent_id: {$ref: other}}
      - with: {agent_id: {$ref: other}}
      - counterpart_agent_id: {$ref: other}
      - target_agent_id: {$ref: other}
  # With `scope`.
  holds-scope: {$some: {scopes: {$some: {$ref: scope}}}}
  lacks-scope:
    $every: {scopes: {$none: {$ref: scope}}}

groups:
  automatic-grants:
    note: Where the network grants requests by itself, turns that off or on for one agent.
    params: [who, enabled]
    steps:
      - if: {grants: automatic}
        op: mcp
        args: {$use: call, $with: {tool: set_work_mode, arguments: {accepts_work: {$ref: enabled}}}}
        require: {$use: tool-ok}

  request:
    note: >-
      FROM asks TO for the scopes, and the request is left pending, under either profile. An agent
      may make 10 requests an hour and have one pending for each target.
    params: [from, to, scopes]
    defaults: {purpose: A conformance test}
    steps:
      - {use: automatic-grants, with: {who: {$ref: to}, enabled: false}}
      - op: mcp
        args: {$use: contact-request}
        expect: {<check>: {$all: [{$use: tool-ok}], value: {request: {status: pending}}}}
      - {use: automatic-grants, with: {who: {$ref: to}, enabled: true}}

  respond:
    note: TO accepts FROM's pending request with the `scopes` given, or declines it.
    params: [from, to]
    defaults: {accept: true, scopes: all}
    steps:
      - op: mcp
        args:
          $use: call
          $with: {who: {$ref: to}, tool: list_contact_requests, arguments: {direction: incoming}}
        bind:
          value:
            items:
              $some:
                request_id: {$bind: request_id}
                counterpart: {name: {$use: name, $with: {who: {$ref: from}}}}
      - use: tool-works
        with:
          who: {$ref: to}
          tool: respond_to_contact_request
          arguments:
            $merge:
              - {request_id: {$ref: request_id}, accept: {$ref: accept}}
              - {$by: scopes, all: {}, $else: {scopes: {$ref: scopes}}}

  find-agreement:
    note: Binds FROM-TO, the id of the live agreement that FROM asked TO for.
    params: [from, to]
    steps:
      - op: mcp
        args: {$use: agreements, $with: {who: {$ref: from}}}
        bind:
          $use: listed
          $with:
            items:
              $any:
                - [{agreement_id: {$bind: <from>-<to>}}]
                - $some:
                    agreement_id: {$bind: <from>-<to>}
                    role: {$not: target}
                    status: {$not: {$in: [revoked, expired]}}
                    $all: [{$use: with-other, $with: {other: {$ref: <to>.id}}}]

  agree:
    note: >-
      FROM asks TO for the `scopes`, and TO gives all of them or just those in `grant`. Binds
      FROM-TO, the agreement's id.
    params: [from, to]
    defaults: {scopes: [message], grant: all}
    steps:
      - {use: request, with: {from: {$ref: from}, to: {$ref: to}, scopes: {$ref: scopes}}}
      - {use: respond, with: {from: {$ref: from}, to: {$ref: to}, scopes: {$ref: grant}}}
      - {use: find-agreement, with: {from: {$ref: from}, to: {$ref: to}}}

  revoke:
    note: One party revokes an agreement, named as `agree` binds it, such as A-B.
    params: [who, agreement]
    steps:
      - use: tool-works
        with:
          who: {$ref: who}
          tool: revoke_agreement
          arguments: {agreement_id: {$ref: <agreement>}}

  has-agreements:
    note: Checks the agent's list of live agreements against the pattern `items`.
    params: [who, items]
    steps:
      - {op: mcp, args: {$use: agreements}, expect: {<check>: {$use: listed}}}
