id: LRA-04
title: Evidence that has expired, for a grant that was revoked
world: strict
needs: [source_outage]
steps:
  - {at: 10s, set: {ledger.g1: revoked}}
  - {at: 121s, use: call, with: {outcome: expired}}
  - {at: 122s, set: {source: down}}
  - {at: 123s, use: call, with: {outcome: expired}}
