- id: renewal-before-expiry
  title: Old and new evidence each run to their own end
  world: strict
  let: &charged {assertion: renewal.evidence}
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - &renew {at: 100s, set: {evidence.e3.issued_at_ms: 100000, evidence.e3.expires_at_ms: 220000}}
    - {at: 100s, use: extra-call, with: {showing: e3, outcome: permitted}}
    - {at: 110s, use: extra-call, with: {showing: e1, cached: stale, live: permitted}}
    - {at: 121s, use: extra-call, with: {showing: e1, outcome: expired}}
    - {at: [121s, 219s], use: extra-call, with: {showing: e3, cached: stale, live: permitted}}
    - {at: 221s, use: extra-call, with: {showing: e3, outcome: expired}}

- id: renewal-after-expiry
  title: A grant whose lease ran out is renewed, and no other grant with it
  world: strict
  let: *charged
  steps:
    - {at: 130s, use: extra-call, with: {outcome: expired}}
    - {at: 140s, set: {evidence.e3.issued_at_ms: 140000, evidence.e3.expires_at_ms: 150000}}
    - {use: extra-call, with: {showing: e3, outcome: permitted}}
    - {use: extra-call, with: {showing: e1, outcome: expired}}
    - {use: extra-call, with: {grant: g2, showing: e2, outcome: expired}}
    - {use: extra-call, with: {grant: g2, showing: e3, outcome: mismatched}}

- id: renewal-after-revocation
  title: New evidence does not undo a revocation
  note: A cached verifier has only the evidence to go on, so the issuer must not renew a revoked grant.
  world: strict
  let: *charged
  steps:
    - {at: 10s, set: {ledger.g1: revoked}}
    - {at: 20s, use: extra-call, with: {cached: stale, live: revoked}}
    - *renew
    - {at: 100s, use: extra-call, with: {showing: e3, cached: permitted, live: revoked}}
    - {at: 130s, use: extra-call, with: {showing: e3, cached: stale, live: revoked}}

- id: renewal-on-other-terms
  title: A renewal with a shorter lease and other operations leaves the old evidence as it was
  world: strict
  let: *charged
  steps:
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - at: 10s
      set: {evidence.e3.issued_at_ms: 10000, evidence.e3.expires_at_ms: 30000, evidence.e3.allowed_operations: [write]}
    - {use: extra-call, with: {showing: e3, operation: write, outcome: permitted}}
    - {use: extra-call, with: {showing: e3, operation: read, outcome: out-of-scope}}
    - {use: extra-call, with: {showing: e1, operation: write, cached: stale, live: out-of-scope}}
    - {at: 40s, use: extra-call, with: {showing: e3, operation: write, outcome: expired}}
    - {use: extra-call, with: {showing: e1, cached: stale, live: permitted}}
