- id: descriptor-<flaw>
  title: A descriptor with one flaw (<flaw>) admits nothing until it is mended
  world: brewery
  let: {rule: AD-001}
  each:
    - {flaw: no-revision, lacks: revision, has: {}, kind: no_revision}
    - {flaw: empty-revision, lacks: nothing, has: {revision: ""}, kind: no_revision}
    - {flaw: null-revision, lacks: nothing, has: {revision: null}, kind: no_revision}
    - {flaw: no-capabilities, lacks: capabilities, has: {}, kind: unsound}
    - {flaw: empty-capabilities, lacks: nothing, has: {capabilities: []}, kind: unsound}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: redescribe, with: {without: {$ref: lacks}, changes: {$ref: has}}}
    - {use: ask, with: {then: denied, reason: DESCRIPTOR_INVALID, descriptor: {$ref: kind}}}
    - note: The other datasets are untouched.
      use: ask
      with: {capability: search, naming: capability, who: visitor, dataset: cellar-batches, then: answered}
    - {op: capabilities, expect: {AD-002: {capabilities: {$some: {dataset: cellar-batches, name: search}}}}}
    - {use: redescribe}
    - {use: ask, with: {then: answered}}

- id: descriptor-emptied-by-set-revision
  title: A revision that is set to nothing makes the descriptor invalid
  world: brewery
  let: {rule: AD-001}
  steps:
    - {use: revise, with: {to: ""}}
    - {use: ask, with: {then: denied, reason: DESCRIPTOR_INVALID, descriptor: no_revision}}
    - {use: revise, with: {to: rev-101}}
    - {use: ask, with: {then: runs}}

- id: descriptor-new-and-bare
  title: A new descriptor with only an id is invalid, where before it was missing
  world: brewery
  let: {rule: AD-001}
  steps:
    - {op: grant, args: {principal: brewer, dataset: hop-contracts, capability: compare_batches}}
    - {use: ask, with: {dataset: hop-contracts, then: denied, reason: MISSING_DESCRIPTOR, descriptor: missing}}
    - {op: register_descriptor, args: {descriptor: {dataset: hop-contracts}}}
    - {use: ask, with: {dataset: hop-contracts, then: denied, reason: DESCRIPTOR_INVALID, descriptor: no_revision}}
    - {use: ask, with: {then: runs}}

- id: descriptor-missing
  title: A dataset that nobody described is refused, however near its name
  world: brewery
  let: {rule: AD-001}
  steps:
    - each: {name: [hop-contracts, fermentation, Fermentation-Batches, fermentation-batches-2]}
      use: ask
      with: {dataset: {$ref: name}, then: denied, reason: MISSING_DESCRIPTOR, descriptor: missing}
    - {use: ask, with: {then: runs}}

- id: descriptor-optional-members
  title: A descriptor needs no prohibitions, no maximum age and no policies
  world: brewery
  let: {rule: AD-001}
  steps:
    - {use: redescribe, with: {without: prohibited}}
    - {use: ask, with: {then: runs}}
    - {use: redescribe, with: {without: freshness}}
    - {use: ask, with: {capability: search, then: runs}}
    - use: redescribe
      with: {changes: {capabilities: [{name: calculate_yield, effect: compute, sensitivity: internal}]}}
    - set: {known.fermentation-batches.calculate_yield.policy: null}
    - {use: ask, with: {capability: calculate_yield, then: runs}}

- id: descriptor-no-schema-version
  title: A missing schema version is invalid, or is "1" everywhere
  world: brewery
  let: {rule: AD-001}
  steps:
    - {use: redescribe, with: {changes: {schema_version: "1"}}}
    - set: {known.fermentation-batches.schema_version: "1"}
    - {use: ask, with: {options: {expected_schema_version: "1"}, then: runs}}
    - {use: redescribe, with: {without: schema_version}}
    - use: ask
      with:
        options: {expected_schema_version: "1"}
        then:
          AD-001:
            $any:
              - {decision: REFUSED, reason: DESCRIPTOR_INVALID}
              - {decision: GRANTED, result_present: true, evidence: {$some: {schema_version: "1"}}}
    - use: ask
      with: {options: {expected_schema_version: "5"}, then: denied, reason: SCHEMA_VERSION_MISMATCH, or: DESCRIPTOR_INVALID, descriptor: unsound}

- id: descriptor-no-sensitivity
  title: A capability with no sensitivity or effect is refused, or is an internal read everywhere
  world: brewery
  let: {rule: AD-001}
  steps:
    - {op: grant, args: {principal: visitor, dataset: fermentation-batches, capability: compare_batches}}
    - {use: redescribe, with: {changes: {capabilities: [{name: compare_batches, policy: BREW-11}]}}}
    - {use: ask, with: {who: visitor, then: {AD-001: {decision: REFUSED}}}}
    - each: {asker: [chemist, owner]}
      use: ask
      with:
        who: {$ref: asker}
        then:
          AD-001:
            $any:
              - {decision: REFUSED}
              - {decision: GRANTED, result_present: true, grant_scope: {max_sensitivity: internal}}
    - op: capabilities
      expect:
        AD-002: {capabilities: {$none: {name: compare_batches, $not: {effect: read, sensitivity: internal}}}}
