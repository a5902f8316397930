id: LRA-03
title: A grant revoked while the source is down
world: strict
needs: [source_outage]
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: 5s, set: {source: down}}
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: [30s, 60s, 119s], use: call, with: {cached: stale, live: unanswered}}
