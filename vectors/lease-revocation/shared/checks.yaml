# From the answer that is due, `want`, to checks. `want` has the members of an answer, with
# `downstream_reached`, and `usable` (whether the evidence is matched and fresh).
patterns:
  request:
    id: {$text: "<worker>-<grant>-<shown.id>-<operation>-<at><again>"}
    worker: {$ref: worker}
    grant: {$ref: grant}
    operation: {$ref: operation}
    evidence: {$ref: shown}
  authority-as-due:
    observation: {$eq: {$ref: want.observation}}
    authority_answer: {$ref: want.authority_answer}
    current_validity: {$ref: want.current_validity}
  authority-as-diagnosed:
    $all:
      - $any:
          - {observation: {status: active}, authority_answer: valid}
          - {observation: {status: revoked}, authority_answer: revoked}
      - $if:
          observation: {as_of_ms: {$lte: {$sum: [{$ref: at}, {$ref: world.clock_skew_ms}]}}}
          $step:
            at: {$lte: {$sum: [{$ref: observation.observation.as_of_ms}, {$ref: world.clock_skew_ms}]}}
        $then: {current_validity: {$ref: observation.authority_answer}}
        $else: {current_validity: not_established}
  authority:
    $by: want.usable
    true: {$use: authority-as-due}
    false: {$any: [{$use: authority-as-due}, {$use: authority-as-diagnosed}]}
  decision:
    $all:
      - action_decision: {$ref: want.action_decision}
      - {$by: want.downstream_reached, true: {$use: dispatched}, false: {$use: not-dispatched}}
  grounds:
    refusal_reason: {$ref: want.refusal_reason}
    grant_ref: {$eq: {$ref: want.grant_ref}}
  also-expected:
    $by: want.ground
    operation:
      scope_first:
        $all:
          - $use: decision
          - refusal_reason: operation_not_permitted
            grant_ref:
              $any:
                - $eq: {$ref: want.grant_ref}
                - $eq: {$merge: [{$ref: want.grant_ref}, {observation_as_of_ms: null}]}
    $else: []

groups:
  call-on-three-axes:
    note: Reads `worker`, `grant`, `operation`, `again` and the evidence `shown` from its user.
    params: [want]
    steps:
      - op: call
        args: {$use: request}
        expect:
          - evidence_freshness.lease: {evidence_freshness: {$ref: want.evidence_freshness}}
            authority_validity.answer: {$use: authority}
            verification_accepted: {verification_accepted: {$ref: want.verification_accepted}}
            action_authorization.<want.ground>: {$all: [{$use: decision}, {$use: grounds}]}
          - $use: also-expected
