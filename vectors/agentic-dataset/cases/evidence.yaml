# Every request in the other files has its evidence checked too.

- id: evidence-ids
  title: Each request has ids of its own, whatever its outcome
  world: brewery
  steps:
    - op: request
      args: &question {principal: brewer, text: Compare batches 41 and 42}
      bind:
        evidence:
          $some:
            trace_id: {$all: [{$bind: first.trace}, {$bind: last.trace}]}
            request_id: {$all: [{$bind: first.request}, {$bind: last.request}]}
    - each:
        - {options: {}}
        - {options: {}}
        - {options: {freshness: 1}}
        - {options: {freshness: 1}}
        - {options: {evaluator: {reachable: false, latency_s: 0}}}
      op: request
      args: {$merge: [*question, {$ref: options}]}
      expect:
        AD-009:
          evidence:
            $some:
              trace_id: {$all: [{$use: identifier}, {$not: {$in: [{$ref: first.trace}, {$ref: last.trace}]}}]}
              request_id: {$all: [{$use: identifier}, {$not: {$in: [{$ref: first.request}, {$ref: last.request}]}}]}
      bind: {evidence: {$some: {trace_id: {$bind: last.trace}, request_id: {$bind: last.request}}}}

- id: evidence-revision
  title: Evidence has the revision of the dataset that was asked for, as it is now
  world: brewery
  let: {rule: AD-011}
  steps:
    - {use: revise, with: {to: rev-101}}
    - &three-outcomes
      each:
        - {outcome: answered, sent: {}, why: null}
        - {outcome: denied, sent: {expected_schema_version: "0"}, why: SCHEMA_VERSION_MISMATCH}
        - {outcome: denied, sent: {evaluator: {reachable: true, latency_s: 9}}, why: EVALUATOR_TIMEOUT}
      use: ask
      with: {options: {$ref: sent}, then: {$ref: outcome}, reason: {$ref: why}}
    - {use: ask, with: {dataset: cellar-batches, capability: search, then: runs}}
    - {use: revise, with: {dataset: cellar-batches, to: rev-555}}
    - {use: ask, with: {dataset: cellar-batches, capability: search, then: runs}}
    - *three-outcomes
    - {use: redescribe, with: {changes: {version: "5.0", revision: rev-200, schema_version: "6"}}}
    - set:
        known.fermentation-batches.version: "5.0"
        known.fermentation-batches.revision: rev-200
        known.fermentation-batches.schema_version: "6"
    - *three-outcomes

- id: evidence-policy-version
  title: Evidence has the policy version that is in force
  world: {$merge: [{$ref: worlds.brewery}, {policy_version: rules-20}]}
  let: {rule: AD-012}
  steps:
    - set: {policy_version: rules-20}
    - *three-outcomes
    - {use: change-policy, with: {to: rules-21}}
    - *three-outcomes
    - {use: change-policy, with: {to: rules-19}}
    - *three-outcomes
