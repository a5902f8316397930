id: LRA-08
title: A revocation reaches both of two workers
world: strict
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: 0s, use: call, with: {worker: w2, outcome: permitted}}
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: 30s, use: call, with: {cached: stale, live: revoked}}
  - {at: 30s, use: call, with: {worker: w2, cached: stale, live: revoked}}
  - {at: 121s, use: call, with: {worker: w2, outcome: expired}}
