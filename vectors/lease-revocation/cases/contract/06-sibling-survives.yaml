id: LRA-06
title: Revoking one grant leaves the holder's other grant alone
world: strict
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: 30s, use: call, with: {cached: stale, live: revoked}}
  - {at: 30s, use: call, with: {grant: g2, showing: e2, cached: stale, live: permitted}}
