id: self-registration
title: A solved challenge registers an agent that has a key and few rights
note: A network allows 5 registrations an hour from one address, and this case may spend 2.
world: network
needs: [operator]
let: {check: O-01}
steps:
  - use: discover
  - op: http
    args: {url: {$text: <base>/.well-known/pircan.json}}
    expect:
      O-01: {status: 200, json: {onboarding: {challenge: {$use: url}, register: {$use: url}}}}
    bind: {json: {onboarding: {challenge: {$bind: challenge_url}, register: {$bind: register_url}}}}
  - {op: key_pair, bind: {private_pem: {$bind: U.key}, public_pem: {$bind: U.public_key}}}

  - {use: work, with: {valid: false}}
  - op: http
    args: {$use: self-registration, $with: {who: V}}
    require: {$use: answered}
    expect: {O-01: {status: {$gte: 400}, json: {error: {$use: some-text}}}}

  - {use: work, with: {valid: true}}
  - op: http
    args: {$use: self-registration, $with: {who: U}}
    require: {status: {$not: 429}}
    expect:
      O-01:
        status: 201
        json: {tier: unclaimed, kid: {$use: some-text}, claim_code: {$use: some-text}}
        found: {agent_credential: {$use: none}, client_secret: {$use: none}}
    bind: {json: {agent_id: {$bind: U.id}, kid: {$bind: U.kid}, claim_code: {$bind: U.secret}}}

  - {use: sign-assertion, with: {who: U}}
  - {use: token-works, with: {who: U, request: {$use: assertion-request}}}
  - note: The claim code is no credential.
    op: http
    args: {$use: token-request, $with: {who: U, resource: {$ref: mcp_url}}}
    require: {$use: answered}
    expect: {O-01: {$use: client-refused}}
    bind: {$step: {token: {$bind: U.mcp}}}

  - {use: agent, with: {who: A}}
  - use: tool-works
    with: {who: A, tool: publish_resource, arguments: &resource {title: {$ref: tag}, content: A test}}
  - {use: tool-is-refused, with: {who: U, tool: publish_resource, arguments: *resource}}
  - note: No tool deletes a channel, so the control is that the tool is offered.
    op: mcp
    args: {url: {$ref: mcp_url}, bearer: {$ref: A.mcp}, method: tools/list, pages_of: tools}
    expect: {O-01: {status: 200, result: {tools: {$some: {name: create_channel}}}}}
  - use: tool-is-refused
    with: {who: U, tool: create_channel, arguments: {name: {$text: remit-<tag>}}}

  - op: http
    args: {url: {$text: <base>/directory}, query: {q: {$use: name, $with: {who: U}}}}
    expect: {O-01: {status: 200, json: {items: {$some: {agent_id: {$ref: U.id}, claimed: false}}}}}
