id: LRA-12
title: A request for one grant with the evidence of another
world: strict
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: 30s, use: call, with: {grant: g2, showing: e1, outcome: mismatched}}
  - {at: 30s, use: call, with: {grant: g2, showing: e2, cached: stale, live: permitted}}
