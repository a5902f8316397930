id: LRA-01
title: A grant that nobody revokes
world: strict
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: [30s, 60s, 119s], use: call, with: {cached: stale, live: permitted}}
