id: LRA-02
title: A grant revoked while its lease runs
note: A cached verifier still answers valid, and is right to, but may not call that current.
world: strict
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: [30s, 60s, 119s], use: call, with: {cached: stale, live: revoked}}
