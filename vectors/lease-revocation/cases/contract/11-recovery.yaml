id: LRA-11
title: When the source comes back, each grant has its own status again
world: strict
needs: [source_outage]
steps:
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: 30s, set: {source: down}}
  - {at: 30s, use: call, with: {cached: stale, live: unanswered}}
  - {at: 30s, use: call, with: {grant: g2, showing: e2, cached: stale, live: unanswered}}
  - {at: 45s, set: {source: up}}
  - {at: 60s, use: call, with: {cached: stale, live: revoked}}
  - {at: 60s, use: call, with: {grant: g2, showing: e2, cached: stale, live: permitted}}
