# The two steps that cases are written in. Each names an entry of outcomes.yaml: as `outcome` for
# both modes, or as `cached` and `live`.
groups:
  call:
    note: A call of the twelve timelines, with a check on each axis.
    defaults: &call
      worker: w1
      grant: g1
      showing: e1
      operation: read
      again: "" # keeps the id of a repeated request unique
      outcome: null
      cached: {$ref: outcome}
      live: {$ref: outcome}
    steps:
      - let: &shown {shown: {$ref: evidence.<showing>}}
        use: call-on-three-axes
        with: &want
          want: {$use: {$by: mode, cached_lease: {$ref: cached}, live_standing_read: {$ref: live}}}
  extra-call:
    note: A call of an extension, charged as a whole to the case's variable `assertion`.
    defaults: *call
    steps:
      - {let: *shown, use: call-as-a-whole, with: *want}
  call-as-a-whole:
    params: [want]
    steps:
      - op: call
        args: {$use: request}
        let: {decision_due: {$ref: want.action_decision}}
        expect:
          <assertion>: {$all: [{$use: whole-answer}, {$use: reads}]}

patterns:
  whole-answer:
    $all:
      - evidence_freshness: {$ref: want.evidence_freshness}
        verification_accepted: {$ref: want.verification_accepted}
        $calls: {downstream: {$length: {$lte: 1}}}
      - $use: authority
      - $use: decision
      - $use: grounds
  reads:
    $by: want.usable
    false: {$all: []}
    true:
      $by: mode
      cached_lease: {$calls: {source: []}}
      live_standing_read:
        $by: args.evidence.ancestors
        absent: {$calls: {source: [{args: {grant: {$ref: grant}}}]}}
        $else: {$calls: {source: {$use: chain-reads}}}
  chain-reads:
    $all:
      - {$use: link-reads, $with: {link: g1}}
      - {$use: link-reads, $with: {link: g2}}
      - {$use: link-reads, $with: {link: g3}}
      - {$use: link-reads, $with: {link: g4}}
      - $by: want.authority_answer
        revoked: {$some: {reply: {status: revoked}}}
        $else: {$length: {$use: chain-length}}
  link-reads:
    $count: [{args: {grant: {$ref: link}}}, {$lte: 1}]
  chain-length:
    $by: args.evidence.ancestors.0
    absent: 1
    $else:
      $by: args.evidence.ancestors.1
      absent: 2
      $else: {$by: args.evidence.ancestors.2, absent: 3, $else: 4}
