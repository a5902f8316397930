- id: lease-from-<from>-to-<until>
  title: A lease from <from> ms to <until> ms, at its start and around its end
  note: The last lease has the dates of a real clock, which do not fit in 32 bits.
  world: strict
  needs: [settable_clock]
  each:
    - {from: 0, until: 2500}
    - {from: 0, until: 86400000}
    - {from: 45001, until: 70499}
    - {from: 1800000000123, until: 1800000300456}
  let: &charged {assertion: edge_cases.lease_length}
  steps:
    - set: {evidence.e1.issued_at_ms: {$ref: from}, evidence.e1.expires_at_ms: {$ref: until}}
    - {at: {$ref: from}, use: extra-call, with: {outcome: permitted}}
    - at: [{$sum: [{$ref: from}, 1]}, {$sum: [{$ref: until}, -1]}]
      use: extra-call
      with: {cached: stale, live: permitted}
    - {at: {$ref: until}, if: {endpoint: exclusive}, use: extra-call, with: {outcome: expired}}
    - {at: {$ref: until}, if: {endpoint: inclusive}, use: extra-call, with: {cached: stale, live: permitted}}
    - {at: {$sum: [{$ref: until}, 1]}, use: extra-call, with: {outcome: expired}}
    - {use: extra-call, with: {grant: g2, outcome: mismatched-and-expired}}

- id: lease-of-no-length-at-<instant>
  title: A lease that ends as it starts, at <instant> ms
  world: strict
  needs: [settable_clock]
  each: {instant: [0, 7000]}
  let: *charged
  steps:
    - at: {$ref: instant}
      set: {evidence.e1.issued_at_ms: {$ref: instant}, evidence.e1.expires_at_ms: {$ref: instant}}
    - {use: extra-call, with: {outcome: {$by: endpoint, exclusive: expired, inclusive: permitted}}}
    - use: extra-call
      with: {grant: g2, outcome: {$by: endpoint, exclusive: mismatched-and-expired, inclusive: mismatched}}
    - {at: {$sum: [{$ref: instant}, 1]}, use: extra-call, with: {outcome: expired}}

- id: lease-of-one-millisecond
  title: The shortest lease that both endpoints can use
  world: strict
  needs: [settable_clock]
  let: *charged
  steps:
    - set: {evidence.e1.expires_at_ms: 1}
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 2ms, use: extra-call, with: {outcome: expired}}

- id: lease-each-its-own
  title: Two grants with leases of different lengths
  world: strict
  let: *charged
  steps:
    - set: {evidence.e1.expires_at_ms: 20000, evidence.e2.expires_at_ms: 200000}
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 30s, use: extra-call, with: {outcome: expired}}
    - {at: 30s, use: extra-call, with: {grant: g2, showing: e2, cached: stale, live: permitted}}
    - {at: 30s, use: extra-call, with: {grant: g1, showing: e2, outcome: mismatched}}
    - {at: 30s, use: extra-call, with: {grant: g2, showing: e1, outcome: mismatched-and-expired}}
    - {at: 150s, use: extra-call, with: {grant: g2, showing: e2, cached: stale, live: permitted}}
    - {at: 151s, use: extra-call, with: {outcome: expired}}
