- id: status-in-the-evidence
  title: Evidence issued as revoked, for a grant that the source holds to be active
  world: strict
  let: &charged {assertion: edge_cases.status}
  steps:
    - set: {evidence.e1.status: revoked}
    - {at: 0s, use: extra-call, with: {cached: revoked, live: permitted}}
    - {at: 30s, use: extra-call, with: {cached: stale-revoked, live: permitted}}

- id: status-<status>-at-another-time
  title: A reply of <status>, fetched now, but dated earlier or later
  world: strict
  needs: [settable_clock]
  if: {mode: live_standing_read}
  each:
    - {status: active, dated_now: permitted, otherwise: stale}
    - {status: revoked, dated_now: revoked, otherwise: stale-revoked}
  let: *charged
  steps:
    - {at: 30s, set: {ledger.g1: {$ref: status}, source_offset_ms: -30000}}
    - {use: extra-call, with: {outcome: {$ref: otherwise}}}
    - {at: 40s, set: {source_offset_ms: -1}}
    - {use: extra-call, with: {outcome: {$ref: otherwise}}}
    - {at: 50s, set: {source_offset_ms: 0}}
    - {use: extra-call, with: {outcome: {$ref: dated_now}}}
    - {at: 60s, set: {source_offset_ms: 1}}
    - {use: extra-call, with: {outcome: {$ref: otherwise}}}
    - {at: 121s, use: extra-call, with: {outcome: expired}, note: A diagnostic is held to its date too.}
    - {at: 122s, set: {source_offset_ms: -1}}
    - {use: extra-call, with: {outcome: expired}}

- id: status-reinstated
  title: A revoked grant is made active again, and revoked again
  world: strict
  let: &independence {assertion: edge_cases.independence}
  steps:
    - {at: 10s, set: {ledger.g1: revoked}}
    - {at: 20s, use: extra-call, with: {cached: stale, live: revoked}}
    - {at: 30s, set: {ledger.g1: active}}
    - {at: 40s, use: extra-call, with: {cached: stale, live: permitted}}
    - {at: 50s, set: {ledger.g1: revoked}}
    - {at: 60s, use: extra-call, with: {cached: stale, live: revoked}}

- id: status-known-before-an-outage
  title: What was read before an outage is not used during it, by any worker
  world: strict
  needs: [source_outage]
  let: *independence
  steps:
    - {at: 10s, set: {ledger.g2: revoked}}
    - each: &workers {who: [w1, w2, w3]}
      use: extra-call
      with: {worker: {$ref: who}, grant: g2, showing: e2, cached: stale, live: revoked}
    - {at: 20s, set: {source: down}}
    - each: *workers
      use: extra-call
      with: {worker: {$ref: who}, grant: g2, showing: e2, cached: stale, live: unanswered}
    - {at: 30s, set: {source: up, ledger.g2: unanswered}}
    - {use: extra-call, with: {grant: g2, showing: e2, cached: stale, live: unanswered}}
    - {each: *workers, use: extra-call, with: {worker: {$ref: who}, cached: stale, live: permitted}}

- id: status-after-each-refusal
  title: No kind of refusal affects the next call, nor does a long run of permits
  world: strict
  let: *independence
  steps:
    - set: {evidence.e2.expires_at_ms: 5000, evidence.e1.issued_at_ms: 10000}
    - {at: 10s, use: extra-call, with: {grant: g2, showing: e2, outcome: expired}}
    - {use: extra-call, with: {again: -a, outcome: permitted}}
    - {use: extra-call, with: {grant: g2, outcome: mismatched}}
    - {use: extra-call, with: {again: -b, outcome: permitted}}
    - {use: extra-call, with: {operation: write, outcome: out-of-scope}}
    - {repeat: 10, use: extra-call, with: {again: {$text: -<index>}, outcome: permitted}}
    - {at: 20s, set: {ledger.g1: revoked}}
    - {use: extra-call, with: {cached: stale, live: revoked}}
