id: LRA-09
title: A write under a grant to read
note: Verification accepts the evidence; only the action is refused.
world: strict
steps:
  - {at: 0s, use: call, with: {operation: write, outcome: out-of-scope}}
  - {at: 30s, use: call, with: {operation: write, cached: stale, live: out-of-scope}}
