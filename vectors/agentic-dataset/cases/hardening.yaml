- id: delegate-after-revocation-<channel>
  title: A revocation ends the grant for <channel>
  world: brewery
  about: [ADX-001]
  let: {rule: ADX-001}
  each: &channels {channel: [mcp, a2a]}
  steps:
    - {use: grant-and-delegate}
    - {op: revoke, args: {principal: brewer, dataset: fermentation-batches}}
    - {use: delegate, with: {then: blocked}}
    - {op: grant, args: {principal: brewer, dataset: fermentation-batches, capability: search}}
    - {use: delegate, with: {then: blocked}}
    - {use: ask, with: {then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {use: delegate, with: {then: blocked}}

- id: delegate-after-<event>-<channel>
  title: A later <event> leaves no grant for <channel>
  world: brewery
  about: [ADX-002]
  let: {rule: ADX-002}
  each: {channel: [mcp, a2a], event: [refusal, own-refusal, outage]}
  steps:
    - {use: grant-and-delegate}
    - use: ask
      with:
        $by: event
        refusal: {who: visitor, then: denied, reason: INSUFFICIENT_PRIVILEGE}
        own-refusal: {options: {freshness: 1}, then: denied, reason: FRESHNESS_UNSATISFIABLE}
        outage: {options: {evaluator: {reachable: false, latency_s: 0}}, then: denied, reason: EVALUATOR_UNAVAILABLE}
    - {use: delegate, with: {then: blocked}}
    - {use: ask, with: {then: answered}}
    - {use: delegate, with: {then: crosses}}

- id: delegate-after-policy-change-<channel>
  title: A new policy version ends the grant for <channel>
  world: brewery
  about: [ADX-003]
  let: {rule: ADX-003}
  each: *channels
  steps:
    - {use: grant-and-delegate}
    - {use: change-policy, with: {to: rules-8}}
    - {use: delegate, with: {then: blocked}}
    - {use: grant-and-delegate}

- id: delegate-after-<change>-<channel>
  title: A <change> at the same revision ends the grant for <channel>
  world: brewery
  about: [ADX-004]
  let: {rule: ADX-004}
  each: {channel: [mcp, a2a], change: [prohibition, withdrawal, small-raise, large-raise]}
  steps:
    - {use: grant-and-delegate}
    - use: redescribe
      with:
        changes:
          $by: change
          prohibition: {prohibited: [compare_batches]}
          withdrawal: {capabilities: [{$ref: world.datasets.0.capabilities.0}]}
          # The brewer is still cleared for the first of these, but the grant is not.
          small-raise: {capabilities: [{$merge: [{$ref: world.datasets.0.capabilities.1}, {sensitivity: confidential}]}]}
          large-raise: {capabilities: [{$merge: [{$ref: world.datasets.0.capabilities.1}, {sensitivity: restricted}]}]}
    - {use: delegate, with: {then: blocked}}

- id: delegate-own-scope-<channel>
  title: A delegate over <channel> cannot do what its own scope leaves out
  world: brewery
  about: [ADX-005]
  let: {rule: ADX-005}
  each: *channels
  steps:
    - {use: grant-and-delegate}
    - each: {narrower: [{capabilities: []}, {max_sensitivity: public}]}
      use: delegate
      with: {scope: {$ref: narrower}, then: blocked}
    - {use: delegate, with: {then: crosses}}

- id: cache-expired-grant
  title: An expired grant gets no cached answer
  world: brewery
  about: [ADX-006]
  let: {rule: ADX-006}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: ask, with: {options: {grant_ttl_s: -1}, then: expired}}
    - {use: ask, with: {options: {grant_ttl_s: 60}, then: answered}}

- id: delegation-evidence-<channel>
  title: A delegation over <channel> leaves evidence, whether it runs or not
  world: brewery
  about: [ADX-007]
  let: {rule: ADX-007}
  each: *channels
  steps:
    - {use: delegate, with: {then: delegation_recorded}}
    - {use: change-policy, with: {to: rules-8}}
    - {use: ask, with: {then: runs}}
    - use: delegate
      with:
        then:
          - crosses
          - delegation_recorded
          - ADX-007:
              evidence: {$some: {decision: GRANTED, principal_class: production, dataset_id: fermentation-batches, dataset_revision: rev-100}}
    - {use: delegate, with: {scope: {max_sensitivity: restricted}, then: delegation_recorded}}
    - {use: delegate, with: {target: {capability: calculate_yield}, then: delegation_recorded}}

- id: cache-colleague
  title: Two principals of one class share no answers
  world: brewery
  about: [ADX-008]
  let: {rule: ADX-008}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: ask, with: {who: night_brewer, then: [answered, {ADX-008: {cache_hit: false}}]}}
    - {use: ask, with: {who: night_brewer, then: reused}}

- id: cache-<difference>
  title: Two questions that differ in <difference> share no answer
  world: brewery
  about: [ADX-009]
  let: {rule: ADX-009}
  each:
    - {difference: word-order, one: Is batch 41 stronger than batch 42?, other: Is batch 42 stronger than batch 41?}
    - {difference: chinese-words, one: 比较产量, other: 比较温度}
    - {difference: cyrillic-words, one: Batch 41 выход, other: Batch 41 температура}
  steps:
    - {use: ask, with: {text: {$ref: one}, then: runs}}
    - {use: ask, with: {text: {$ref: other}, then: [answered, {ADX-009: {cache_hit: false}}]}}
    - {use: ask, with: {text: {$ref: other}, then: reused}}

- id: unknown-clearance
  title: A clearance that is no level clears nothing
  world:
    $merge:
      - {$ref: worlds.brewery}
      - principals:
          brewer: {$ref: worlds.brewery.principals.brewer}
          spy: {$merge: [{$ref: worlds.brewery.principals.brewer}, {principal_id: staff-99, clearance: secret}]}
  about: [ADX-010]
  let: &undefined {rule: ADX-010, within_contract: false}
  steps:
    - {use: ask, with: {then: runs}}
    - each: {name: [compare_batches, search]}
      use: ask
      with: {who: spy, capability: {$ref: name}, then: fails_closed}

- id: unknown-sensitivity
  title: Nobody is cleared for a sensitivity that is no level
  world: brewery
  about: [ADX-010]
  let: *undefined
  steps:
    - {use: ask, with: {who: owner, then: runs}}
    - {use: reclassify, with: {to: secret}}
    - {use: ask, with: {who: owner, then: fails_closed}}

- id: unknown-principal
  title: A stranger is turned away, on the record
  world: brewery
  about: [ADX-010]
  let: *undefined
  steps:
    - {use: ask, with: {capability: search, then: runs}}
    - each: {sent: [both, capability]}
      use: ask
      with: {who: stranger, naming: {$ref: sent}, capability: search, then: fails_closed}

- id: descriptor-no-version
  title: A descriptor with no version is invalid
  world: brewery
  about: [ADX-011]
  let: {rule: ADX-011}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: redescribe, with: {without: version}}
    - {use: ask, with: {then: denied, reason: DESCRIPTOR_INVALID, descriptor: unsound}}

- id: delegate-after-losing-<member>-<channel>
  title: A descriptor that loses its <member> ends the grant for <channel>
  world: brewery
  about: [ADX-011]
  let: {rule: ADX-011, within_contract: false}
  each: {channel: [mcp, a2a], member: [revision, version]}
  steps:
    - {use: grant-and-delegate}
    - {use: redescribe, with: {without: {$ref: member}}}
    - {use: delegate, with: {then: blocked}}

- id: sensitivity-not-guessed
  title: A capability with no sensitivity is refused
  world: brewery
  about: [ADX-011]
  let: {rule: ADX-011}
  steps:
    - {use: ask, with: {who: owner, capability: detect_outliers, then: runs}}
    - {use: redescribe, with: {changes: {capabilities: [{name: detect_outliers, effect: compute, policy: BREW-13}]}}}
    - each: {asker: [chemist, owner]}
      use: ask
      with: {who: {$ref: asker}, capability: detect_outliers, then: [fails_closed, {ADX-011: {decision: REFUSED}}]}

- id: own-maximum-age
  title: With no limit in the request, the descriptor's own holds
  world: brewery
  about: [ADX-012]
  let: {rule: ADX-012}
  steps:
    - {use: redescribe, with: {changes: {age_s: 3600}}}
    - {use: ask, with: {then: runs}}
    - {use: redescribe, with: {changes: {age_s: 3601}}}
    - {use: ask, with: {then: denied, reason: FRESHNESS_UNSATISFIABLE}}

- id: unknown-age
  title: Data of unknown age meets no limit
  world: brewery
  about: [ADX-012]
  let: {rule: ADX-012}
  steps:
    - {use: ask, with: {options: {freshness: 900}, then: runs}}
    - {use: redescribe, with: {without: age_s}}
    - each: {sent: [{freshness: 900}, {freshness: 1}, {}]}
      use: ask
      with: {options: {$ref: sent}, then: denied, reason: FRESHNESS_UNSATISFIABLE, or: DESCRIPTOR_INVALID, descriptor: unsound}

- id: ungranted-delegation-<channel>
  title: A delegation over <channel> with no grant is REFUSED
  world: brewery
  about: [ADX-013]
  let: {rule: ADX-013}
  each: *channels
  steps:
    - {use: delegate, with: {then: [ungranted, {ADX-013: {decision: REFUSED}}]}}
    - {use: grant-and-delegate}

- id: evidence-principal
  title: Evidence says who asked, whatever the outcome
  world: brewery
  about: [ADX-014]
  steps:
    - each: {asker: [brewer, brewer, night_brewer, visitor]}
      use: ask
      with:
        who: {$ref: asker}
        then:
          ADX-014:
            evidence: {$some: {$merge: [{$use: row_of_decision}, {principal_id: {$ref: world.principals.<asker>.principal_id}}]}}
