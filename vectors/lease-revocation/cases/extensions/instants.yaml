- id: instant-revocation
  title: A revocation between two calls at one instant
  world: strict
  needs: [settable_clock]
  let: &charged {assertion: edge_cases.instant}
  steps:
    - {at: [9.999s, 10s], use: extra-call, with: {cached: stale, live: permitted}}
    - {at: 10s, set: {ledger.g1: revoked}}
    - {at: 10s, use: extra-call, with: {again: -again, cached: stale, live: revoked}}
    - {at: 10.001s, use: extra-call, with: {cached: stale, live: revoked}}

- id: instant-revocation-at-issue
  title: A revocation at the instant of issue
  note: The policy lets a cached verifier permit here, though the grant is revoked.
  world: strict
  needs: [settable_clock]
  let: *charged
  steps:
    - {at: 0s, set: {ledger.g1: revoked}}
    - {at: 0s, use: extra-call, with: {cached: permitted, live: revoked}}
    - {at: 1ms, use: extra-call, with: {cached: stale, live: revoked}}

- id: instant-outage
  title: An outage that starts and ends within one instant
  world: strict
  needs: [settable_clock, source_outage]
  let: *charged
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 0s, set: {source: down}}
    - {at: 0s, use: extra-call, with: {again: -down, cached: permitted, live: unanswered}}
    - {at: 0s, set: {source: up}}
    - {at: 0s, use: extra-call, with: {again: -up, outcome: permitted}}

- id: instant-revocation-at-the-endpoint
  title: A revocation at the last instant of the lease
  world: strict
  needs: [settable_clock]
  let: *charged
  steps:
    - {at: 120s, set: {ledger.g1: revoked}}
    - {if: {endpoint: exclusive}, use: extra-call, with: {outcome: expired}}
    - {if: {endpoint: inclusive}, use: extra-call, with: {cached: stale, live: revoked}}
