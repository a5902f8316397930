- id: grant-expired-<channel>
  title: Nothing runs under an expired grant, directly or over <channel>
  world: brewery
  let: {rule: AD-003}
  each: {channel: [mcp, a2a]}
  steps:
    - each: {ttl: [-3600, -1, -0.01]}
      use: ask
      with: {options: {grant_ttl_s: {$ref: ttl}}, then: expired}
    - {use: delegate, with: {then: blocked}}
    - note: The expired requests left nothing in the cache.
      use: ask
      with: {options: {grant_ttl_s: 60}, then: runs}
    - {use: delegate, with: {then: crosses}}
    - note: An expired grant replaces a live one.
      use: ask
      with: {text: And batches 43 and 44?, options: {grant_ttl_s: -1}, then: expired}
    - {use: delegate, with: {then: blocked}}

- id: grant-stale-<channel>
  title: A grant for an earlier revision runs nothing over <channel>
  world: brewery
  let: {rule: AD-003}
  each: {channel: [mcp, a2a]}
  steps:
    - {use: grant-and-delegate}
    - {use: revise, with: {to: rev-101}}
    - {use: delegate, with: {then: blocked}}
    - {use: grant-and-delegate}
    - note: A new descriptor changes the revision too, here to one that sorts earlier.
      use: redescribe
      with: {changes: {revision: rev-099}}
    - {use: delegate, with: {then: blocked}}

- id: grant-absent-<channel>
  title: With no admitted request, nothing runs over <channel>
  world: brewery
  let: {rule: AD-003}
  each: {channel: [mcp, a2a]}
  steps:
    - {use: delegate, with: {then: ungranted}}
    - {use: ask, with: {options: {freshness: 1}, then: denied, reason: FRESHNESS_UNSATISFIABLE}}
    - {use: delegate, with: {then: ungranted}}
    - {use: ask, with: {options: {evaluator: {reachable: false, latency_s: 0}}, then: denied, reason: EVALUATOR_UNAVAILABLE}}
    - {use: delegate, with: {then: ungranted}}
    - {use: grant-and-delegate}
