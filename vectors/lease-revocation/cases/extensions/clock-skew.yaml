- id: skew-of-<skew>-<status>
  title: An observation of <status> dated at and just past <skew> ms either side of the call
  world: {max_observation_age_ms: 0, clock_skew_ms: {$ref: skew}}
  needs: [settable_clock]
  each:
    - {skew: 2000, early: -2000, status: active, inside: permitted, outside: stale}
    - {skew: 2000, early: -2000, status: revoked, inside: revoked, outside: stale-revoked}
    - {skew: 1, early: -1, status: active, inside: permitted, outside: stale}
  let: &charged {assertion: clock_skew.tolerance}
  steps:
    - {at: 40s, set: {ledger.g1: {$ref: status}, evidence.e1.status: {$ref: status}}}
    - {use: dated-call, with: {offset: {$sum: [{$ref: early}, -1]}, by: w1, ends: {$ref: outside}}}
    - {use: dated-call, with: {offset: {$ref: early}, by: w2, ends: {$ref: inside}}}
    - {use: dated-call, with: {offset: 0, by: w3, ends: {$ref: inside}}}
    - {use: dated-call, with: {offset: {$ref: skew}, by: w4, ends: {$ref: inside}}}
    - {use: dated-call, with: {offset: {$sum: [{$ref: skew}, 1]}, by: w5, ends: {$ref: outside}}}

- id: skew-and-the-lease
  title: Skew makes a lease neither longer nor shorter
  world: two-second-skew
  needs: [settable_clock]
  let: *charged
  steps:
    - {at: 1s, use: extra-call, with: {operation: write, outcome: out-of-scope}}
    - {at: 119.999s, use: extra-call, with: {cached: stale, live: permitted}}
    - {at: 120s, if: {endpoint: exclusive}, use: extra-call, with: {outcome: expired}}
    - {at: 120s, if: {endpoint: inclusive}, use: extra-call, with: {cached: stale, live: permitted}}
    - {at: 120.001s, set: {source_offset_ms: -2000}}
    - {use: extra-call, with: {outcome: expired}}

- id: skew-is-no-cache
  title: Skew does not excuse a live verifier from reading
  world: two-second-skew
  let: *charged
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 1s, set: {ledger.g1: revoked}}
    - {at: 1s, use: extra-call, with: {cached: permitted, live: revoked}}

- id: skew-with-an-age-bound
  title: Skew adds to an age bound in the past, and stands alone in the future
  world: {max_observation_age_ms: 5000, clock_skew_ms: 2000}
  needs: [settable_clock]
  let: *charged
  steps:
    - {at: 40s, use: dated-call, with: {offset: 2001, by: w1, ends: stale}}
    - {use: dated-call, with: {offset: 2000, by: w2, ends: permitted}}
    - {use: dated-call, with: {offset: -2000, by: w3, ends: permitted}}
    - {use: dated-call, with: {offset: -2001, by: w4, ends: recent}}
    - {use: dated-call, with: {offset: -7000, by: w5, ends: recent}}
    - {use: dated-call, with: {offset: -7001, by: w6, ends: stale}}
