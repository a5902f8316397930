- id: chain-link-<link>-revoked
  title: In the chain g1, g2, g3, g4, the link <link> is revoked and later reinstated
  world: strict
  each: {link: [g1, g2, g3, g4]}
  let: &charged {assertion: delegation_chain.ancestors}
  steps:
    - {use: delegate, with: {lease: e1, from: [g2, g3, g4]}}
    - {at: 0s, use: extra-call, with: {outcome: permitted}}
    - {at: 10s, set: {ledger.<link>: revoked}}
    - {at: 20s, use: extra-call, with: {cached: stale, live: revoked}}
    - {at: 30s, set: {ledger.<link>: active}}
    - {at: 40s, use: extra-call, with: {cached: stale, live: permitted}}

- id: chain-link-<link>-unanswered
  title: The source gives no answer about <link>, and then <other> is revoked
  world: strict
  needs: [source_outage]
  each:
    - {link: g1, other: g3}
    - {link: g2, other: g3}
    - {link: g3, other: g1}
  let: *charged
  steps:
    - {use: delegate, with: {lease: e1, from: [g2, g3]}}
    - {at: 10s, set: {ledger.<link>: unanswered}}
    - {use: extra-call, with: {cached: stale, live: unanswered}}
    - {at: 20s, set: {ledger.<other>: revoked}}
    - {use: extra-call, with: {cached: stale, live: revoked}}

- id: chain-falls-downwards
  title: A revocation reaches descendants, but no sibling, parent or stranger
  world: strict
  let: *charged
  steps:
    - set: {evidence.e3.grant: g3}
    - {use: delegate, with: {lease: e1, from: [g3]}}
    - {use: delegate, with: {lease: e2, from: [g3]}}
    - {use: delegate, with: {lease: e3, from: []}}
    - {at: 10s, set: {ledger.g1: revoked, ledger.g4: revoked}}
    - {use: extra-call, with: {cached: stale, live: revoked}}
    - {use: extra-call, with: {grant: g2, showing: e2, cached: stale, live: permitted}}
    - {use: extra-call, with: {grant: g3, showing: e3, cached: stale, live: permitted}}
    - {at: 20s, set: {ledger.g3: revoked}}
    - {use: extra-call, with: {grant: g2, showing: e2, worker: w2, cached: stale, live: revoked}}

- id: chain-other-refusals
  title: A sound chain excuses nothing else, and its evidence does not open an ancestor
  world: strict
  let: *charged
  steps:
    - {use: delegate, with: {lease: e1, from: [g2]}}
    - {at: 0s, use: extra-call, with: {grant: g2, outcome: mismatched}}
    - {use: extra-call, with: {operation: write, outcome: out-of-scope}}
    - {at: 30s, set: {source_offset_ms: -1000}}
    - {use: extra-call, with: {outcome: stale}}
    - {at: 40s, set: {ledger.g2: revoked}}
    - {use: extra-call, with: {cached: stale, live: stale-revoked}}
    - {at: 121s, use: extra-call, with: {outcome: expired}}
