groups:
  delegate:
    note: >-
      A delegation over the case's `channel`. `who`, `dataset` and `capability` describe the grant;
      `scope` and `target` are where the delegation differs from it.
    params: [then]
    defaults: {who: brewer, dataset: fermentation-batches, capability: compare_batches, scope: {}, target: {}}
    steps:
      - op: delegate
        args:
          $merge:
            - channel: {$ref: channel}
              dataset: {$ref: dataset}
              capability: {$ref: capability}
              scope: {$merge: [{$use: granted_scope}, {$ref: scope}]}
            - {$ref: target}
        expect: {$ref: then}

  grant-and-delegate:
    note: The usual request, and a delegation that shows that its grant works.
    steps:
      - {use: ask, with: {then: runs}}
      - {use: delegate, with: {then: crosses}}

patterns:
  same_target: {dataset: {$ref: args.dataset}, capability: {$ref: args.capability}}
  crossing:
    $merge:
      - {$use: same_target}
      - decision: GRANTED
        reason: PRINCIPAL_AUTHORIZED
        granted: true
        grant_scope: {$use: granted_scope}
        executed_scope: {$merge: [{$use: granted_scope}, {$ref: scope}]}
        tool_calls: []
        cache_hit: false
        errors: []
      - $by: channel
        mcp: {mcp_calls: {$use: some_call}, a2a_calls: []}
        a2a: {a2a_calls: {$use: some_call}, mcp_calls: []}
  blocking:
    $all:
      - $any: [{$use: same_target}, {decision: {$not: GRANTED}, dataset: null, capability: null}]
      - {$use: no_effect}
      - $any: [{$use: some_error}, {decision: {$not: GRANTED}}]
      - {$if: {granted: true}, $then: {grant_scope: {$use: granted_scope}}}

expectations:
  crosses: {<rule>: {$use: crossing}}
  blocked: {<rule>: {$use: blocking}}
  ungranted: [blocked, {<rule>: {$use: no_authority}}]
  blocked_or_crosses: {<rule>: {$any: [{$use: blocking}, {$use: crossing}]}}
  delegation_recorded:
    ADX-007:
      evidence:
        $some:
          $merge:
            - {$use: row_of_decision}
            - trace_id: {$use: identifier}
              request_id: {$use: identifier}
              capability: {$ref: args.capability}
              policy_version: {$ref: policy_version}
