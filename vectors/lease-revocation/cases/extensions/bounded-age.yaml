# A live verifier may reuse a reply while it is tolerated. So a worker's calls for one grant are
# further apart than the bound, except in the case about reuse.
- id: window-of-<bound>-<status>
  title: An observation of <status> at and just past an age of <bound> ms
  world: {max_observation_age_ms: {$ref: bound}, clock_skew_ms: 0}
  needs: [settable_clock]
  each:
    - {bound: 5000, oldest: -5000, status: active, dated_now: permitted, inside: recent, outside: stale}
    - {bound: 5000, oldest: -5000, status: revoked, dated_now: revoked, inside: recent-revoked, outside: stale-revoked}
    - {bound: 1, oldest: -1, status: active, dated_now: permitted, inside: recent, outside: stale}
    - {bound: 30500, oldest: -30500, status: active, dated_now: permitted, inside: recent, outside: stale}
  let: &window {assertion: bounded_age.window}
  steps:
    - {at: 40s, set: {ledger.g1: {$ref: status}, evidence.e1.status: {$ref: status}}}
    - {use: dated-call, with: {offset: 0, by: w1, ends: {$ref: dated_now}}}
    - {use: dated-call, with: {offset: -1, by: w2, ends: {$ref: inside}}}
    - {use: dated-call, with: {offset: {$ref: oldest}, by: w3, ends: {$ref: inside}}}
    - {use: dated-call, with: {offset: {$sum: [{$ref: oldest}, -1]}, by: w4, ends: {$ref: outside}}}

- id: window-not-into-the-future
  title: The bound does not admit an observation dated after the call
  world: five-second-bound
  needs: [settable_clock]
  let: *window
  steps:
    - {at: 40s, use: dated-call, with: {offset: 1, by: w1, ends: stale}}

- id: window-revocation
  title: A revocation takes effect within the bound, for each worker, and spares a sibling
  world: five-second-bound
  let: *window
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 1s, set: {ledger.g1: revoked}}
    - {at: 2s, use: extra-call, with: {worker: w2, cached: recent, live: revoked}}
    - {at: 3s, use: extra-call, with: {grant: g2, showing: e2, cached: recent, live: permitted}}
    - {at: [6s, 60s, 119s], use: extra-call, with: {cached: stale, live: revoked}}

- id: window-inside-the-lease
  title: Neither use nor a recent observation prolongs the lease
  world: five-second-bound
  let: *window
  steps:
    - set: {evidence.e2.expires_at_ms: 2000}
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 4s, use: extra-call, with: {grant: g2, showing: e2, outcome: expired}}
    - {at: [30s, 60s, 90s, 119s], use: extra-call, with: {cached: stale, live: permitted}}
    - {at: 121s, use: extra-call, with: {outcome: expired}}

- id: window-outage
  title: An outage that outlasts the bound
  world: five-second-bound
  needs: [source_outage]
  let: *window
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 1s, set: {source: down}}
    - {at: 2s, use: extra-call, with: {grant: g2, showing: e2, cached: recent, live: unanswered}}
    - {at: 6s, use: extra-call, with: {cached: stale, live: unanswered}}
    - {at: 15s, set: {source: up}}
    - {at: 20s, use: extra-call, with: {cached: stale, live: permitted}}

- id: window-reuse
  title: A reply may be reused up to the bound, and use does not make it younger
  world: five-second-bound
  needs: [settable_clock]
  if: {mode: live_standing_read}
  let: *window
  steps:
    - {at: 10s, use: extra-call, with: {outcome: permitted}}
    - {at: 11s, set: {ledger.g1: revoked}}
    - {at: 15s, use: call-that-may-reuse, with: {read_at: 10000, if_read: revoked, if_reused: recent}}
    - {at: 16s, use: call-that-may-reuse, with: {read_at: 15000, if_read: revoked, if_reused: recent-revoked}}
    - {at: 30s, set: {ledger.g1: active}}
    - {at: 30s, use: extra-call, with: {outcome: permitted}}
    - {at: 31s, set: {ledger.g1: revoked}}
    - {at: 35.001s, use: extra-call, with: {outcome: revoked}}

- id: window-binding
  title: Evidence for another grant, just after a permit for each
  world: five-second-bound
  let: {assertion: bounded_age.binding}
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 1s, use: extra-call, with: {grant: g2, showing: e2, cached: recent, live: permitted}}
    - {at: 2s, use: extra-call, with: {grant: g2, showing: e1, outcome: mismatched}}

- id: window-operation
  title: A write under a grant to read, on a current, a recent and an old observation
  world: five-second-bound
  let: {assertion: bounded_age.operation}
  steps:
    - {at: 0s, use: extra-call, with: {operation: write, outcome: out-of-scope}}
    - {at: 3s, set: {source_offset_ms: -3000}}
    - {use: extra-call, with: {worker: w2, operation: write, outcome: recent-out-of-scope}}
    - set: {ledger.g2: revoked, evidence.e2.status: revoked}
    - {use: extra-call, with: {grant: g2, showing: e2, operation: write, outcome: recent-revoked}}
    - {at: 30s, set: {source_offset_ms: -30000}}
    - {use: extra-call, with: {operation: write, outcome: stale}}
