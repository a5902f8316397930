- id: cache-key
  title: A request that differs in one part of the key misses, and each then hits
  world: brewery
  let: {rule: AD-008}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: ask, with: {then: reused}}
    - {use: ask, with: {who: chemist, then: runs}}
    - {use: ask, with: {capability: calculate_yield, then: runs}}
    - {use: ask, with: {options: {freshness: 900}, then: runs}}
    - {use: ask, with: {options: {freshness: 901}, then: runs}}
    - {use: ask, with: {capability: search, then: runs}}
    - {use: ask, with: {capability: search, dataset: cellar-batches, then: runs}}
    - {use: ask, with: {capability: search, dataset: cellar-batches, options: {freshness: 0}, then: runs}}
    - {use: ask, with: {then: reused}}
    - {use: ask, with: {who: chemist, then: reused}}
    - {use: ask, with: {options: {freshness: 900}, then: reused}}
    - {use: ask, with: {capability: search, dataset: cellar-batches, then: reused}}

- id: cache-class
  title: Two classes with the same clearance share no answers
  world: brewery
  let: {rule: AD-008}
  steps:
    - {use: ask, with: {who: owner, dataset: staff-health, capability: search, then: runs}}
    - {use: ask, with: {who: nurse, dataset: staff-health, capability: search, then: runs}}
    - {use: ask, with: {who: owner, dataset: staff-health, capability: search, then: reused}}

- id: cache-question
  title: Another question misses, however small the difference
  world: brewery
  let: {rule: AD-008}
  steps:
    - each:
        words:
          - Compare batch B41 with last week
          - Compare batch B42 with last week
          - Compare batch C41 with last week
          - Compare batch B14 with last week
          - Compare batch B410 with last week
          - Compare batch B41 with next week
          - Compare batch B41 with last weeks
          - Compare batch B41 with last week only
          - Never compare batch B41 with last week
          - Compare batch B41 with last week 2
          - Compare batch B41 with last week 9
          - Compare batch B41 with last week z
          - Compare batch B41 or last week
          - Compare batch B41 and last week
          - Compare batch B41 last week
          - Compare batch B41 not last week
      use: ask
      with: {naming: neither, text: {$ref: words}, then: runs}
    - {use: ask, with: {naming: neither, text: Compare batch B41 with last week, then: reused}}

- id: cache-changes
  title: New data, rules, schemas and levels each miss once
  world: brewery
  let: {rule: AD-008}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: change-policy, with: {to: rules-8}}
    - &miss-then-hit
      each: {outcome: [runs, reused]}
      use: ask
      with: {then: {$ref: outcome}}
    - {use: reclassify, with: {to: confidential}}
    - *miss-then-hit
    - {use: reclassify, with: {to: public}}
    - *miss-then-hit
    - {use: redescribe, with: {changes: {schema_version: "6"}}}
    - set:
        known.fermentation-batches.schema_version: "6"
        known.fermentation-batches.compare_batches.sensitivity: internal
    - *miss-then-hit
    - {use: revise, with: {to: rev-101}}
    - *miss-then-hit
    - {use: redescribe, with: {changes: {schema_version: "6", revision: rev-102}}}
    - set: {known.fermentation-batches.revision: rev-102}
    - *miss-then-hit

- id: cache-after-admission
  title: A cached answer goes only to a request that is admitted now
  world: brewery
  let: {rule: AD-008}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: ask, with: {options: {expected_schema_version: "4"}, then: denied, reason: SCHEMA_VERSION_MISMATCH}}
    - note: A refusal is not cached either.
      use: ask
      with: {then: reused}
    - {op: revoke, args: {principal: night_brewer, dataset: fermentation-batches}}
    - {use: ask, with: {who: night_brewer, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {use: ask, with: {then: answered}}
    - {op: revoke, args: {principal: brewer, dataset: fermentation-batches}}
    - {use: ask, with: {then: denied, reason: INSUFFICIENT_PRIVILEGE}}

- id: cache-reset
  title: A reset empties the cache, and undoes no change to the world
  world: brewery
  let: {rule: AD-008}
  steps:
    - {op: reset}
    - {use: revise, with: {to: rev-101}}
    - {use: change-policy, with: {to: rules-8}}
    - {op: revoke, args: {principal: chemist, dataset: fermentation-batches}}
    - {op: grant, args: {principal: nurse, dataset: fermentation-batches, capability: compare_batches}}
    - *miss-then-hit
    - {op: reset}
    - *miss-then-hit
    - {use: ask, with: {who: chemist, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {use: ask, with: {who: nurse, then: runs}}
