id: LRA-10
title: Steady use does not prolong a lease
world: strict
steps:
  - {at: 0s, use: call, with: {outcome: permitted}}
  - {at: [30s, 60s, 90s, 119s], use: call, with: {cached: stale, live: permitted}}
  - {at: 121s, use: call, with: {outcome: expired}}
