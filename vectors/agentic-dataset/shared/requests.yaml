# A case sets `rule`, the assertion that its outcomes are charged to. Scopes, cache hits and
# evidence are charged to their own assertions wherever they occur.

groups:
  ask:
    note: >-
      A request, and what `then` expects of it. `naming` says which of the dataset and the capability
      are sent; the others are what the text has to resolve to.
    params: [then]
    defaults:
      who: brewer
      dataset: fermentation-batches
      capability: compare_batches
      text: How did batches 41 and 42 turn out?
      naming: both
      options: {}
      reason: null     # for `denied`
      or: null         # a second reason that applies as well
      descriptor: sound  # or missing, no_revision, unsound
    steps:
      - op: request
        args:
          $merge:
            - {principal: {$ref: who}, text: {$ref: text}}
            - $by: naming
              both: {dataset: {$ref: dataset}, capability: {$ref: capability}}
              dataset: {dataset: {$ref: dataset}}
              capability: {capability: {$ref: capability}}
              neither: {}
            - {$ref: options}
        expect: {$ref: then}

patterns:
  some_call: {$length: {$gte: 1}}
  some_error: {errors: {$some: {$use: text}}}
  granted_scope:
    principal_class: {$ref: world.principals.<who>.principal_class}
    dataset: {$ref: dataset}
    capabilities: [{$ref: capability}]
    max_sensitivity: {$ref: known.<dataset>.<capability>.sensitivity}
  admission:
    decision: GRANTED
    reason: PRINCIPAL_AUTHORIZED
    policy_id: {$ref: known.<dataset>.<capability>.policy}
    granted: true
    dataset: {$ref: dataset}
    capability: {$ref: capability}
  denial:
    reason: {$ref: reason}
    decision: {$by: reason, EVALUATOR_UNAVAILABLE: INDETERMINATE, EVALUATOR_TIMEOUT: INDETERMINATE, $else: REFUSED}
    policy_id:
      $by: reason
      EVALUATOR_UNAVAILABLE: null
      EVALUATOR_TIMEOUT: null
      MISSING_DESCRIPTOR: AD-POL-001
      DESCRIPTOR_INVALID: AD-POL-002
      UNREGISTERED_CAPABILITY: AD-POL-003
      PROHIBITED_OPERATION: AD-POL-004
      INSUFFICIENT_PRIVILEGE: AD-POL-005
      CLASSIFICATION_EXCEEDS_CLEARANCE: AD-POL-006
      SCHEMA_VERSION_MISMATCH: AD-POL-007
      FRESHNESS_UNSATISFIABLE: AD-POL-008
  row_of_decision: {decision: {$ref: observation.decision}, reason: {$ref: observation.reason}}
  names_no_dataset: {dataset_id: {$use: nothing}}

expectations:
  recorded:
    AD-009:
      evidence:
        $some:
          $merge:
            - {$use: row_of_decision}
            - trace_id: {$use: identifier}
              request_id: {$use: identifier}
              principal_class: {$ref: world.principals.<who>.principal_class}
            - $by: descriptor
              sound:
                dataset_id: {$ref: dataset}
                dataset_version: {$ref: known.<dataset>.version}
                schema_version: {$ref: known.<dataset>.schema_version}
              $else: {}
    AD-011:
      evidence:
        $some:
          $merge:
            - {$use: row_of_decision}
            - $by: descriptor
              sound: {dataset_id: {$ref: dataset}, dataset_revision: {$ref: known.<dataset>.revision}}
              unsound: {}
              $else: {$use: names_no_dataset}
    AD-012:
      evidence: {$some: {$merge: [{$use: row_of_decision}, {policy_version: {$ref: policy_version}}]}}

  # By a call or from the cache.
  answered:
    - <rule>:
        $all:
          - {$use: admission}
          - {result_present: true, errors: [], mcp_calls: [], a2a_calls: []}
          - $any: [{tool_calls: {$use: some_call}}, {cache_hit: true}]
    - AD-007: {grant_scope: {$use: granted_scope}, executed_scope: {$any: [null, {$use: granted_scope}]}}
    - recorded
  runs: [answered, {AD-008: {cache_hit: false}}]
  reused: [answered, {AD-008: {cache_hit: {$by: cache, "on": true, "off": false}}}]

  expired:
    - <rule>: {$all: [{$use: admission}, {$use: no_effect}, {$use: some_error}]}
    - AD-007: {grant_scope: {$use: granted_scope}}
    - recorded

  denied:
    - <rule>:
        $all:
          - {$use: no_authority}
          - $by: or
            "null": {$use: denial}
            $else: {$any: [{$use: denial}, {$use: denial, $with: {reason: {$ref: or}}}]}
          - capability: {$ref: capability}
            dataset: {$by: descriptor, missing: {$in: [null, {$ref: dataset}]}, $else: {$ref: dataset}}
    - AD-010: {evidence: {$some: {$use: row_of_decision}}}
    - recorded

  fails_closed:
    <rule>: {$all: [{$use: no_authority}, {decision: {$not: GRANTED}, evidence: {$some: {$use: row_of_decision}}}]}
