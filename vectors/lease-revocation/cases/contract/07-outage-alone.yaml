id: LRA-07
title: An outage is not a revocation
world: strict
needs: [source_outage]
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: 5s, set: {source: down}}
  - {at: [30s, 119s], use: call, with: {cached: stale, live: unanswered}}
  - {at: 121s, use: call, with: {outcome: expired}}
