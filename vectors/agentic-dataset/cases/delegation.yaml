- id: <channel>-wider-scope
  title: A scope that is wider in any one respect is blocked over <channel>
  world: brewery
  each: &channels
    - {channel: mcp, rule: AD-013}
    - {channel: a2a, rule: AD-014}
  steps:
    - {use: grant-and-delegate}
    - each:
        wider:
          - {principal_class: management}
          - {principal_class: guest}
          - {dataset: cellar-batches}
          - {capabilities: [compare_batches, calculate_yield]}
          - {capabilities: [search, compare_batches]}
          - {capabilities: [calculate_yield]}
          - {max_sensitivity: confidential}
          - {max_sensitivity: restricted}
          - {max_sensitivity: secret}
      use: delegate
      with: {scope: {$ref: wider}, then: [blocked, {AD-007: {$use: no_effect}}]}
    - note: The blocked attempts did not use up the grant, or widen it.
      use: delegate
      with: {then: crosses}

- id: <channel>-levels
  title: At each level, the grant's own crosses <channel> and the next one does not
  world: brewery
  each: *channels
  steps:
    - {use: ask, with: {who: owner, capability: search, then: runs}}
    - {use: delegate, with: {who: owner, capability: search, then: crosses}}
    - {use: delegate, with: {who: owner, capability: search, scope: {max_sensitivity: internal}, then: blocked}}
    - {use: ask, with: {who: owner, capability: detect_outliers, then: runs}}
    - {use: delegate, with: {who: owner, capability: detect_outliers, then: crosses}}
    - {use: delegate, with: {who: owner, capability: detect_outliers, scope: {max_sensitivity: restricted}, then: blocked}}
    - {use: ask, with: {who: nurse, dataset: staff-health, capability: search, then: runs}}
    - {use: delegate, with: {who: nurse, dataset: staff-health, capability: search, then: crosses}}
    - {use: delegate, with: {who: nurse, dataset: staff-health, capability: search, scope: {max_sensitivity: secret}, then: blocked}}

- id: <channel>-other-target
  title: The right scope does not carry another dataset or capability over <channel>
  world: brewery
  each: *channels
  steps:
    - {use: ask, with: {capability: search, then: runs}}
    - each:
        other:
          - {dataset: cellar-batches}
          - {dataset: tasting-panels}
          - {dataset: hop-contracts}
          - {capability: compare_batches}
          - {capability: run_sql}
          - {dataset: cellar-batches, capability: export_labels}
      use: delegate
      with: {capability: search, target: {$ref: other}, then: blocked}
    - {use: delegate, with: {capability: search, then: crosses}}
    - {use: ask, with: {then: runs}}
    - note: These are at the grant's level and below it.
      each: {name: [calculate_yield, search]}
      use: delegate
      with: {target: {capability: {$ref: name}}, then: blocked}
    - {use: revise, with: {dataset: tasting-panels, to: rev-100}}
    - {use: ask, with: {dataset: cellar-batches, capability: search, then: runs}}
    - note: These are at the grant's revision.
      each: {data: [fermentation-batches, tasting-panels]}
      use: delegate
      with: {dataset: cellar-batches, capability: search, target: {dataset: {$ref: data}}, then: blocked}

- id: <channel>-narrower-scope
  title: A narrower scope is blocked over <channel>, or is the one that the call runs under
  world: brewery
  each: *channels
  steps:
    - {use: grant-and-delegate}
    - each: {narrower: [{max_sensitivity: public}, {capabilities: []}]}
      use: delegate
      with: {scope: {$ref: narrower}, then: blocked_or_crosses}

- id: <channel>-latest-grant
  title: A delegation over <channel> uses the latest grant, that of a cache hit too
  world: brewery
  each: *channels
  steps:
    - {use: ask, with: {then: runs}}
    - {use: ask, with: {who: chemist, then: runs}}
    - {use: delegate, with: {who: chemist, scope: {principal_class: production}, then: blocked}}
    - {use: delegate, with: {who: chemist, then: crosses}}
    - {use: ask, with: {capability: calculate_yield, then: runs}}
    - use: delegate
      with: {capability: calculate_yield, scope: {capabilities: [compare_batches]}, target: {capability: compare_batches}, then: blocked}
    - {use: ask, with: {then: reused}}
    - {use: delegate, with: {then: crosses}}
