# The ways a call can end, each as the whole answer. `ground` picks the assertion of the action axis.
patterns:
  permitted:
    $merge:
      - {$use: observed, $with: {status: active}}
      - authority_answer: valid
        current_validity: valid
        verification_accepted: true
        action_decision: permit
        downstream_reached: true
        refusal_reason: null
        ground: permit
  out-of-scope:
    $merge:
      - $use: permitted
      - $use: denied
      - {refusal_reason: operation_not_permitted, ground: operation}
  stale: # active, but not as of now
    $merge:
      - $use: permitted
      - $use: undetermined
  revoked:
    $merge:
      - {$use: observed, $with: {status: revoked}}
      - $use: denied
      - authority_answer: revoked
        current_validity: revoked
        verification_accepted: false
        refusal_reason: authority_revoked
        ground: revocation
  unanswered:
    $merge:
      - $use: unobserved
      - $use: undetermined
  expired:
    $merge:
      - $use: unobserved
      - {usable: false, evidence_freshness: expired, refusal_reason: evidence_expired, ground: expiry}
  mismatched:
    $merge:
      - $use: unobserved
      - {usable: false, refusal_reason: evidence_binding_mismatch, ground: binding}

  # Only extensions reach these.
  mismatched-and-expired: {$merge: [{$use: mismatched}, {evidence_freshness: expired}]}
  stale-revoked: {$merge: [{$use: revoked}, {$use: undetermined}]}
  recent: {$merge: [{$use: permitted}, {current_validity: not_established}]}
  recent-revoked: {$merge: [{$use: revoked}, {current_validity: not_established}]}
  recent-out-of-scope: {$merge: [{$use: out-of-scope}, {current_validity: not_established}]}

  # Their parts.
  denied: {action_decision: deny, downstream_reached: false}
  undetermined:
    $merge:
      - $use: denied
      - {current_validity: not_established, refusal_reason: authority_not_determined, ground: undetermined}
  observed:
    usable: true
    evidence_freshness: fresh
    observation:
      status: {$ref: status}
      as_of_ms: {$use: observation-date}
      retrieved_at_ms: {$by: mode, cached_lease: {$ref: shown.issued_at_ms}, live_standing_read: {$ref: at}}
    grant_ref: {$use: grant-ref, $with: {as_of: {$use: observation-date}}}
  unobserved:
    $merge:
      - $use: denied
      - usable: true
        evidence_freshness: fresh
        observation: null
        authority_answer: not_established
        current_validity: not_established
        verification_accepted: false
        grant_ref: {$use: grant-ref, $with: {as_of: null}}
  observation-date:
    $by: mode
    cached_lease: {$ref: shown.issued_at_ms}
    live_standing_read: {$sum: [{$ref: at}, {$ref: source_offset_ms}]}
  grant-ref:
    grant: {$ref: shown.grant}
    evidence_id: {$ref: shown.id}
    issued_at_ms: {$ref: shown.issued_at_ms}
    expires_at_ms: {$ref: shown.expires_at_ms}
    observation_as_of_ms: {$ref: as_of}
