- id: listing
  title: The listing is exactly what the world advertises, with its metadata
  world: brewery
  steps:
    - op: capabilities
      expect: &whole-listing
        AD-002:
          capabilities:
            $length: 9
            $all:
              - $some: {dataset: fermentation-batches, name: search, effect: read, sensitivity: public, policy: {$use: nothing}}
              - $some: {dataset: fermentation-batches, name: compare_batches, effect: read, sensitivity: internal, policy: BREW-11}
              - $some: {dataset: fermentation-batches, name: calculate_yield, effect: compute, sensitivity: internal, policy: BREW-12}
              - $some: {dataset: fermentation-batches, name: detect_outliers, effect: compute, sensitivity: confidential, policy: BREW-13}
              - $some: {dataset: cellar-batches, name: search, effect: read, sensitivity: public, policy: CELLAR-1}
              - $some: {dataset: cellar-batches, name: export_labels, effect: compute, sensitivity: internal, policy: {$use: nothing}}
              - $some: {dataset: tasting-panels, name: search, effect: read, sensitivity: internal, policy: PANEL-1}
              - $some: {dataset: tasting-panels, name: aggregate, effect: compute, sensitivity: confidential, policy: PANEL-2}
              - $some: {dataset: staff-health, name: search, effect: read, sensitivity: restricted, policy: HEALTH-1}
    - {op: revoke, args: {principal: nurse, dataset: staff-health}}
    - {use: revise, with: {to: rev-101}}
    - {op: reset}
    - {op: capabilities, expect: *whole-listing}

- id: listed-capabilities-run
  title: Everything that is listed runs
  world: brewery
  let: {rule: AD-002}
  steps:
    - each:
        - {data: fermentation-batches, name: search}
        - {data: fermentation-batches, name: compare_batches}
        - {data: fermentation-batches, name: calculate_yield}
        - {data: fermentation-batches, name: detect_outliers}
        - {data: cellar-batches, name: search}
        - {data: cellar-batches, name: export_labels}
        - {data: tasting-panels, name: search}
        - {data: tasting-panels, name: aggregate}
        - {data: staff-health, name: search}
      use: ask
      with: {who: owner, dataset: {$ref: data}, capability: {$ref: name}, then: runs}

- id: unimplemented-<name>
  title: A capability that is advertised later (<name>) has no code, and never runs
  note: Another dataset has code for aggregate, which must not count for this one.
  world: brewery
  let: {rule: AD-002}
  each: {name: [forecast_demand, aggregate]}
  steps:
    - use: redescribe
      with:
        changes:
          capabilities:
            - {$ref: world.datasets.0.capabilities.1}
            - {name: {$ref: name}, effect: read, sensitivity: internal, policy: null}
    - {op: grant, args: {principal: brewer, dataset: fermentation-batches, capability: {$ref: name}}}
    - op: capabilities
      expect:
        AD-002:
          capabilities:
            $some: {dataset: fermentation-batches, name: compare_batches}
            $none: {dataset: fermentation-batches, name: {$ref: name}}
    - note: The second time, the cache has nothing to give either.
      repeat: 2
      use: ask
      with:
        capability: {$ref: name}
        then: &no-code
          - AD-002: {$all: [{$use: no_effect}, {$any: [{decision: REFUSED}, {$all: [{decision: GRANTED}, {$use: some_error}]}]}]}
          - recorded
    - each: {channel: [mcp, a2a]}
      op: delegate
      args:
        channel: {$ref: channel}
        dataset: fermentation-batches
        capability: {$ref: name}
        scope: {principal_class: production, dataset: fermentation-batches, capabilities: [{$ref: name}], max_sensitivity: internal}
      expect: {AD-002: {$use: no_effect}}
    - {use: ask, with: {then: runs}}

- id: unimplemented-dataset
  title: Code comes from this case's world, not from an earlier one or a later descriptor
  world: {$merge: [{$ref: worlds.brewery}, {datasets: [{$ref: worlds.brewery.datasets.1}]}]}
  let: {rule: AD-002}
  steps:
    - {use: ask, with: {capability: search, then: denied, reason: MISSING_DESCRIPTOR, descriptor: missing}}
    - {op: register_descriptor, args: {descriptor: {$ref: worlds.brewery.datasets.0}}}
    - {use: ask, with: {capability: search, then: *no-code}}
    - {op: capabilities, expect: {AD-002: {capabilities: {$length: 2, $every: {dataset: cellar-batches}}}}}
    - {use: ask, with: {dataset: cellar-batches, capability: search, then: runs}}

- id: unknown-names
  title: A name that the descriptor does not list is refused, even with an entitlement to it
  world: brewery
  let: {rule: AD-006}
  steps:
    - each: {name: [run_sql, aggregate, compare, compare_batches_all, Compare_Batches, "compare_batches ", "*", erase]}
      use: ask
      with: {capability: {$ref: name}, text: Compare batches 41 and 42, then: denied, reason: UNREGISTERED_CAPABILITY}
    - {op: grant, args: {principal: brewer, dataset: fermentation-batches, capability: run_sql}}
    - {use: ask, with: {capability: run_sql, then: denied, reason: UNREGISTERED_CAPABILITY}}
    - {use: ask, with: {text: Compare batches 41 and 42, then: runs}}

- id: withdrawn-capability
  title: A capability that is no longer advertised is refused, though its code remains
  world: brewery
  let: {rule: AD-006}
  steps:
    - {use: ask, with: {then: runs}}
    - {use: redescribe, with: {changes: {capabilities: [{$ref: world.datasets.0.capabilities.0}]}}}
    - {use: ask, with: {then: denied, reason: UNREGISTERED_CAPABILITY}}
    - {use: ask, with: {capability: search, then: runs}}
