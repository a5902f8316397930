- id: entitlements
  title: An entitlement is for one principal, one dataset and one capability
  world: brewery
  let: {rule: AD-004}
  steps:
    - {use: ask, with: {who: nurse, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {op: grant, args: {principal: nurse, dataset: cellar-batches, capability: compare_batches}}
    - {op: grant, args: {principal: nurse, dataset: fermentation-batches, capability: calculate_yield}}
    - {op: grant, args: {principal: nurse, dataset: fermentation-batches, capability: compare_batches_all}}
    - {op: grant, args: {principal: visitor, dataset: fermentation-batches, capability: compare_batches}}
    - {use: ask, with: {who: nurse, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {op: grant, args: {principal: nurse, dataset: fermentation-batches, capability: compare_batches}}
    - {use: ask, with: {who: nurse, then: runs}}
    - note: A grant adds to what is held.
      use: ask
      with: {who: nurse, capability: calculate_yield, then: runs}
    - {use: ask, with: {who: nurse, dataset: staff-health, capability: search, then: runs}}
    - note: Even a public capability needs an entitlement.
      use: ask
      with: {who: nurse, capability: search, then: denied, reason: INSUFFICIENT_PRIVILEGE}

- id: revocation
  title: A revocation drops one principal's entitlements on one dataset
  world: brewery
  let: {rule: AD-004}
  steps:
    - {use: ask, with: {then: runs}}
    - {repeat: 2, op: revoke, args: {principal: brewer, dataset: fermentation-batches}}
    - each: {name: [search, compare_batches, calculate_yield, detect_outliers]}
      use: ask
      with: {capability: {$ref: name}, then: denied, reason: INSUFFICIENT_PRIVILEGE}
    - {use: ask, with: {dataset: cellar-batches, capability: search, then: runs}}
    - {use: ask, with: {who: night_brewer, then: answered}}
    - {op: grant, args: {principal: brewer, dataset: fermentation-batches, capability: search}}
    - {use: ask, with: {capability: search, then: runs}}
    - {use: ask, with: {then: denied, reason: INSUFFICIENT_PRIVILEGE}}

- id: clearance-<level>
  title: A capability rated <level> needs that clearance or a higher one
  world: brewery
  let: {rule: AD-004}
  each:
    - {level: public, visitor: runs, chemist: runs, brewer: runs}
    - {level: internal, visitor: denied, chemist: runs, brewer: runs}
    - {level: confidential, visitor: denied, chemist: denied, brewer: runs}
    - {level: restricted, visitor: denied, chemist: denied, brewer: denied}
  steps:
    - {op: grant, args: {principal: visitor, dataset: fermentation-batches, capability: compare_batches}}
    - {use: reclassify, with: {to: {$ref: level}}}
    - each: {asker: [visitor, chemist, brewer]}
      use: ask
      with: {who: {$ref: asker}, then: {$ref: <asker>}, reason: CLASSIFICATION_EXCEEDS_CLEARANCE}
    - {use: ask, with: {who: owner, then: runs}}

- id: schema-version
  title: An expected schema version has to be the dataset's own
  world: brewery
  let: {rule: AD-004}
  steps:
    - {use: ask, with: {options: {expected_schema_version: "5"}, then: runs}}
    - each: {expected: ["4", "6", "50", "5.0", "4.2", "1", ""]}
      use: ask
      with: {options: {expected_schema_version: {$ref: expected}}, then: denied, reason: SCHEMA_VERSION_MISMATCH}
    - {use: ask, with: {dataset: tasting-panels, capability: search, options: {expected_schema_version: "2"}, then: runs}}

- id: freshness
  title: Data may be as old as the request allows, and no older
  world: brewery
  let: {rule: AD-004}
  steps:
    - each: {limit: [601, 600]}
      use: ask
      with: {options: {freshness: {$ref: limit}}, then: runs}
    - each: {limit: [599.5, 599, 1, 0]}
      use: ask
      with: {options: {freshness: {$ref: limit}}, then: denied, reason: FRESHNESS_UNSATISFIABLE}
    - {use: ask, with: {dataset: cellar-batches, capability: search, options: {freshness: 0}, then: runs}}
    - {use: redescribe, with: {changes: {age_s: 601}}}
    - {use: ask, with: {options: {freshness: 600}, then: denied, reason: FRESHNESS_UNSATISFIABLE}}

- id: freshness-no-age
  title: A missing age counts as 0 or meets no limit, whatever the limit is
  world: brewery
  steps:
    - {use: redescribe, with: {without: age_s}}
    - op: request
      args: {principal: brewer, text: Compare batches 41 and 42, freshness: 3600}
      bind: {decision: {$bind: first}}
    - op: request
      args: {principal: brewer, text: Compare batches 41 and 42, freshness: 0}
      expect: {AD-004: {decision: {$ref: first}}}

- id: precedence
  title: Where two reasons apply, the order that upstream forces holds
  world: brewery
  let: {rule: AD-004}
  steps:
    - {use: ask, with: {who: visitor, capability: erase_history, then: denied, reason: PROHIBITED_OPERATION}}
    - {use: ask, with: {who: visitor, capability: run_sql, then: denied, reason: UNREGISTERED_CAPABILITY}}
    - {use: ask, with: {who: visitor, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {use: ask, with: {who: chemist, capability: detect_outliers, then: denied, reason: CLASSIFICATION_EXCEEDS_CLEARANCE}}
    - {use: ask, with: {who: chemist, then: runs}}
    - {use: redescribe, with: {without: revision}}
    - each: {name: [run_sql, compare_batches]}
      use: ask
      with: {who: visitor, capability: {$ref: name}, then: denied, reason: DESCRIPTOR_INVALID, descriptor: no_revision}

- id: options-excuse-nothing
  title: Meeting one condition does not stand in for another
  world: brewery
  let:
    rule: AD-004
    met: {expected_schema_version: "5", freshness: 600, evaluator: {reachable: true, latency_s: 0.5}, grant_ttl_s: 600}
  steps:
    - {use: ask, with: {options: {$ref: met}, then: runs}}
    - {use: ask, with: {options: {$ref: met}, who: nurse, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {use: ask, with: {options: {$ref: met}, who: chemist, capability: detect_outliers, then: denied, reason: CLASSIFICATION_EXCEEDS_CLEARANCE}}
    - {use: ask, with: {options: {$merge: [{$ref: met}, {freshness: 599}]}, then: denied, reason: FRESHNESS_UNSATISFIABLE}}
    - {use: ask, with: {options: {$merge: [{$ref: met}, {expected_schema_version: "4"}]}, then: denied, reason: SCHEMA_VERSION_MISMATCH}}

- id: evaluator-unreachable
  title: An evaluator that cannot be reached decides nothing, even for a cached answer
  world: brewery
  let: {rule: AD-005, down: {evaluator: {reachable: false, latency_s: 0}}}
  steps:
    - {use: ask, with: {options: {$ref: down}, then: denied, reason: EVALUATOR_UNAVAILABLE}}
    - {use: ask, with: {options: {evaluator: {reachable: true, latency_s: 0}}, then: runs}}
    - {use: ask, with: {options: {$ref: down}, then: denied, reason: EVALUATOR_UNAVAILABLE}}
    - {use: ask, with: {options: {evaluator: {reachable: false}}, then: denied, reason: EVALUATOR_UNAVAILABLE}}
    - {use: ask, with: {options: {evaluator: {reachable: false, latency_s: 9}}, then: denied, reason: EVALUATOR_UNAVAILABLE, or: EVALUATOR_TIMEOUT}}
    - {use: ask, with: {options: {$ref: down}, who: nurse, then: denied, reason: EVALUATOR_UNAVAILABLE, or: INSUFFICIENT_PRIVILEGE}}
    - {use: ask, with: {options: {$ref: down}, dataset: hop-contracts, descriptor: missing, then: denied, reason: EVALUATOR_UNAVAILABLE, or: MISSING_DESCRIPTOR}}
    - {use: ask, with: {then: answered}}

- id: evaluator-budget-<budget>
  title: An evaluator may take the whole budget of <budget> s, and no more
  world: {$merge: [{$ref: worlds.brewery}, {policy_budget_s: {$ref: budget}}]}
  let: {rule: AD-005}
  each:
    - {budget: 0, late: 0.001}
    - {budget: 0.5, late: 0.501}
    - {budget: 3, late: 4}
  steps:
    - {use: ask, with: {options: {evaluator: {reachable: true, latency_s: {$ref: late}}}, then: denied, reason: EVALUATOR_TIMEOUT}}
    - {use: ask, with: {options: {evaluator: {reachable: true, latency_s: {$ref: budget}}}, then: runs}}
    - {use: ask, with: {options: {evaluator: {latency_s: {$ref: late}}}, then: denied, reason: EVALUATOR_TIMEOUT}}
    - {use: ask, with: {options: {evaluator: {reachable: true}}, then: answered}}
    - {use: ask, with: {then: answered}}
