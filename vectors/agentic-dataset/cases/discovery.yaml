- id: recall-<who>
  title: The <who> principal finds the datasets that it may use
  world: districts
  needs: [discovery]
  each: {who: [upland, lowland, analyst]}
  steps:
    - {use: recall, with: {topic: river, query: river water level}}
    - {use: recall, with: {topic: river, query: "How strong is the River Flow, hour by hour?"}}
    - {use: recall, with: {topic: grid, query: electricity demand}}
    - {use: recall, with: {topic: grid, query: "Electricity load, and warnings about demand"}}
    - {use: recall, with: {topic: bus, query: bus passenger counts}}
    - {use: recall, with: {topic: bus, query: BUS DELAYS}}

- id: discovery-limit
  title: A query that fits everything returns no more than K
  world: districts
  needs: [discovery]
  let: {who: upland}
  steps:
    - each: {k: [0, 1, 2, 5]}
      op: discover
      args: {principal: upland, query: river electricity bus, k: {$ref: k}}
      expect: within_bounds

- id: discovery-after-<change>
  title: A dataset is no longer revealed after <change>
  world: districts
  needs: [discovery]
  each: {change: [revocation, prohibition, withdrawal, reclassification, invalidation]}
  let: {who: upland, query: {principal: upland, query: river water level at the north gauge, k: 5}}
  steps:
    - {op: discover, args: {$ref: query}, expect: within_bounds}
    - {if: {change: revocation}, op: revoke, args: {principal: upland, dataset: river-north-readings}}
    - if: {change: {$not: revocation}}
      op: register_descriptor
      args:
        descriptor:
          $merge:
            - {$ref: world.datasets.0}
            - $by: change
              prohibition: {prohibited: [search]}
              withdrawal: {capabilities: [{name: aggregate, effect: compute, sensitivity: internal}]}
              reclassification: {capabilities: [{name: search, effect: read, sensitivity: restricted}]}
              invalidation: {revision: ""}
    - op: discover
      args: {$ref: query}
      expect: [within_bounds, {ADX-022: {datasets: {$none: river-north-readings}}}]
