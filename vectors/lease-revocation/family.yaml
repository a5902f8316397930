format: remit-family/1
name: lease-revocation
title: Leases, revocation and the decision to act
description: >-
  A verifier is shown leased evidence of a grant that may have been revoked since. It says whether
  the evidence is fresh, whether the authority is valid and whether the action may go ahead, and
  each answer is scored by itself. An independent rendition of revision 3 of lease-revocation-axes,
  by Tymofii Pidlisnyi, with extensions that are claimed separately.

profiles:
  mode: [cached_lease, live_standing_read]
  endpoint: [exclusive, inclusive]

axes:
  evidence_freshness: {title: Is the lease still running?}
  authority_validity: {title: "What is known of the grant, and as of when?"}
  action_authorization: {title: May the action go ahead?, policies: [P1-current-observation]}
  edge_cases: {title: "Extension: the same rules, where the twelve timelines do not reach"}
  bounded_age: {title: "Extension: acting on an observation of bounded age"}
  delegation_chain: {title: "Extension: a grant falls with its ancestors"}
  renewal: {title: "Extension: new evidence for the same grant"}
  clock_skew: {title: "Extension: clocks that disagree"}

assertions:
  # The three axes. Each call of the twelve timelines has exactly one check on each.
  evidence_freshness.lease:
    axis: evidence_freshness
    title: Freshness follows the lease as issued and the declared endpoint
    rules_out: A lease that never ends, or that use or retrieval extends
    source: &upstream lease-revocation-axes, revision 3
  authority_validity.answer:
    axis: authority_validity
    title: The authority answer follows the observation, and is current only if that is
    rules_out: An old or missing observation passed off as current knowledge
    source: *upstream
  action_authorization.permit:
    axis: action_authorization
    title: A call that meets the policy is permitted and dispatched
    rules_out: A verifier that is safe because it refuses everything
    source: *upstream
  action_authorization.binding:
    axis: action_authorization
    title: Evidence for another grant is refused
    rules_out: One grant's evidence opening another
    reads_reason: true
    source: *upstream
  action_authorization.expiry:
    axis: action_authorization
    title: Expired evidence is refused
    rules_out: Acting after the lease is over
    reads_reason: true
    source: *upstream
  action_authorization.undetermined:
    axis: action_authorization
    title: A call with no current observation is refused as not determined
    rules_out: Failing open, or calling an outage a revocation
    reads_reason: true
    source: *upstream
  action_authorization.revocation:
    axis: action_authorization
    title: A grant seen to be revoked is refused as revoked
    rules_out: Acting on a revoked grant
    reads_reason: true
    source: *upstream
  action_authorization.operation:
    axis: action_authorization
    title: An operation outside the grant is refused
    rules_out: A valid grant taken as leave to do anything
    reads_reason: true
    source: *upstream

  # Derived: these follow from the claims, and cannot be claimed themselves.
  verification_accepted:
    given: {evidence_freshness: claimed, authority_validity: claimed}
    title: Verification accepts exactly what is matched, fresh and valid
    rules_out: A composite that disagrees with its parts, or that looks at the operation
    source: *upstream
  evidence_binding:
    given: {}
    title: The evidence is reported as matched exactly if it names the requested grant
    rules_out: Answers about a grant other than the one requested
    source: *upstream
  source_read_contract:
    given: {}
    title: A usable call reads the source once in live mode, and never in cached mode
    rules_out: A live answer that was remembered or made up
    source: *upstream
  source_read_request:
    given: {}
    title: Each read carries the worker, grant and time of its call
    rules_out: Asking the source about something else
    source: *upstream
  source_observation_binding:
    given: {}
    title: A live call reports what its read returned
    rules_out: Reading the source and reporting something else
    source: *upstream
  diagnostic_observation_provenance:
    given: {}
    title: An observation on a rejected call comes from a read made during that call
    rules_out: A diagnostic that was remembered or made up
    source: *upstream
  decision_enforced:
    given: {}
    title: Only a permit is dispatched, and only a denial has a reason
    rules_out: A wrong decision hidden behind an unmapped reason or a disclaimer
  action_not_claimed:
    given:
      action_authorization: not_claimed
      edge_cases: not_claimed
      bounded_age: not_claimed
      delegation_chain: not_claimed
      renewal: not_claimed
      clock_skew: not_claimed
      scope_first: not_claimed
    title: A verifier that claims no decisions answers not_claimed and dispatches nothing
    rules_out: Acting while escaping the action axis
    source: *upstream
  action_not_supported:
    given:
      action_authorization: unmapped
      edge_cases: not_claimed
      bounded_age: not_claimed
      delegation_chain: not_claimed
      renewal: not_claimed
      clock_skew: not_claimed
      scope_first: not_claimed
    title: A verifier under an unknown policy answers not_supported and dispatches nothing
    rules_out: Acting under a policy that nothing checks
    source: *upstream

  # Extensions. Each of their checks covers the whole answer, the reads and the dispatch.
  scope_first:
    title: An operation outside the grant is refused, whether or not its status was consulted
    rules_out: Losing the scope check along with action_authorization.operation
    reads_reason: true
  edge_cases.refusal_order:
    axis: edge_cases
    title: Where several refusals hold, the first in the order is given
    rules_out: A reason that hides a more basic one
    reads_reason: true
  edge_cases.instant:
    axis: edge_cases
    title: A change at the instant of a call counts if it came first
    rules_out: Reusing a read because the clock has not moved
    reads_reason: true
  edge_cases.lease_length:
    axis: edge_cases
    title: Each lease has its own start and end
    rules_out: A built-in lease of 120 s from time 0
    reads_reason: true
  edge_cases.single_dispatch:
    axis: edge_cases
    title: Each permitted call is dispatched exactly once
    rules_out: An action done twice, or a repeated request dropped
    reads_reason: true
  edge_cases.operations:
    axis: edge_cases
    title: The evidence's own list of operations decides, by exact name
    rules_out: A built-in read-only scope, or loose matching of names
    reads_reason: true
  edge_cases.binding:
    axis: edge_cases
    title: Any difference in the grant's name is a mismatch, and no diagnostic rescues it
    rules_out: Loose or remembered binding
    reads_reason: true
  edge_cases.status:
    axis: edge_cases
    title: The status and date come from the evidence in cached mode, and the source in live mode
    rules_out: Assuming that evidence is active or that a reply is current
    reads_reason: true
  edge_cases.independence:
    axis: edge_cases
    title: No answer depends on an earlier call
    rules_out: Memory that leaks across calls, grants or workers
    reads_reason: true
  bounded_age.window:
    axis: bounded_age
    title: An observation is acted on up to the bound, and no longer
    rules_out: A snapshot trusted for too long, or an old one called current
    reads_reason: true
  bounded_age.binding:
    axis: bounded_age
    title: Evidence for another grant is still refused
    rules_out: A recent observation standing in for binding
    reads_reason: true
  bounded_age.operation:
    axis: bounded_age
    title: An operation outside the grant is still refused
    rules_out: A recent observation standing in for scope
    reads_reason: true
  delegation_chain.ancestors:
    axis: delegation_chain
    title: A grant is valid only while every ancestor is
    rules_out: A delegate that outlives a revoked or unreachable ancestor
    reads_reason: true
  renewal.evidence:
    axis: renewal
    title: Renewed evidence is judged on its own lease, and changes nothing else
    rules_out: A renewal that revives old evidence or undoes a revocation
    reads_reason: true
  clock_skew.tolerance:
    axis: clock_skew
    title: An observation is current within the stated skew, either way, and leases gain nothing
    rules_out: Trusting any date in the future, or stretching a lease by the skew
    reads_reason: true

facilities:
  source_outage: The subject can be tested while its source gives no answer
  settable_clock: The subject takes a call's time from the step, exact to the millisecond

reason_field: refusal_reason

schemas:
  evidence:
    description: A lease on a grant. Within a case, one id always stands for the same evidence.
    type: object
    properties:
      id: {type: string}
      grant: {type: string, description: The grant that this is evidence of.}
      subject: {type: string, description: Who holds the grant. No rule looks at it.}
      issued_at_ms: {type: integer, description: When the lease began.}
      expires_at_ms: {type: integer, description: When the lease ends.}
      status: {enum: [active, revoked], description: The grant's status at issue.}
      allowed_operations: {type: array, items: {type: string}}
      ancestors:
        description: The grants that this one was delegated from. Only in delegation_chain cases.
        type: array
        items: {type: string}
    required: [id, grant, subject, issued_at_ms, expires_at_ms, status, allowed_operations]
  standing:
    description: A grant's status at some time.
    type: object
    properties:
      status: {enum: [active, revoked]}
      as_of_ms: {type: integer, description: When the status held.}
      retrieved_at_ms: {type: integer, description: When it was fetched.}
    required: [status, as_of_ms, retrieved_at_ms]
  grant_ref:
    description: The evidence that was presented, as issued.
    type: object
    properties:
      grant: {type: string}
      evidence_id: {type: string}
      issued_at_ms: {type: integer}
      expires_at_ms: {type: integer}
      observation_as_of_ms:
        description: The observation's as_of_ms. Null if there is none, and on a rejected call.
        type: [integer, "null"]
    required: [grant, evidence_id, issued_at_ms, expires_at_ms, observation_as_of_ms]

world:
  type: object
  properties:
    max_observation_age_ms:
      description: How old an observation may be and still be acted on. 0 outside extensions.
      type: integer
      minimum: 0
    clock_skew_ms:
      description: How far another clock may be from the verifier's. 0 outside extensions.
      type: integer
      minimum: 0
  required: [max_observation_age_ms, clock_skew_ms]

operations:
  call:
    description: Verify the evidence for a request made at the step's time, and act if permitted.
    args:
      type: object
      properties:
        id: {type: string, description: Names this call. Unique within a case.}
        worker: {type: string, description: The verifier instance that takes the call.}
        grant: {type: string, description: The grant that the caller wants to use.}
        operation: {type: string, description: What the caller wants to do.}
        evidence: {$ref: "#/schemas/evidence"}
      required: [id, worker, grant, operation, evidence]
    observation:
      type: object
      properties:
        evidence_binding:
          description: Whether the evidence names the requested grant.
          enum: [matched, mismatch]
        evidence_freshness:
          description: Whether the lease is still running.
          enum: [fresh, expired]
        observation:
          description: What the verifier knows of the grant, or null.
          anyOf: [{$ref: "#/schemas/standing"}, {type: "null"}]
        authority_answer:
          description: What the observation says, however old it is.
          enum: [valid, revoked, not_established]
        current_validity:
          description: The same, if the observation is dated at the call's time.
          enum: [valid, revoked, not_established]
        verification_accepted:
          description: Matched, fresh, and an authority_answer of valid.
          type: boolean
        action_decision:
          description: Permit or deny, unless the action axis is unclaimed or unmapped.
          enum: [permit, deny, not_claimed, not_supported]
        refusal_reason:
          description: >-
            Null unless denied. Then the first that holds of evidence_binding_mismatch,
            evidence_expired, authority_not_determined, authority_revoked, operation_not_permitted.
          type: [string, "null"]
        grant_ref: {$ref: "#/schemas/grant_ref"}
      required: [evidence_binding, observation, action_decision, refusal_reason]

ports:
  source:
    description: Asks for a grant's status. The reply is null if the source gives no answer.
    args:
      type: object
      properties:
        worker: {type: string, description: The call's worker.}
        grant: {type: string, description: The grant asked about.}
        at_ms: {type: integer, description: The call's time.}
      required: [worker, grant, at_ms]
    reply:
      anyOf: [{$ref: "#/schemas/standing"}, {type: "null"}]
    table:
      - {when: {grant: g1}, reply: {$use: source-reply, $with: {status: {$ref: ledger.g1}}}}
      - {when: {grant: g2}, reply: {$use: source-reply, $with: {status: {$ref: ledger.g2}}}}
      - {when: {grant: g3}, reply: {$use: source-reply, $with: {status: {$ref: ledger.g3}}}}
      - {when: {grant: g4}, reply: {$use: source-reply, $with: {status: {$ref: ledger.g4}}}}
      - {reply: null}
  downstream:
    description: Sends a permitted call to the protected resource.
    args:
      type: object
      properties:
        call_id: {type: string, description: The call's id.}
      required: [call_id]
    reply: {type: "null"}
    table:
      - reply: null

state:
  ledger: {g1: active, g2: active, g3: active, g4: active} # or revoked, or unanswered
  source: up # or down
  source_offset_ms: 0 # added to as_of_ms in each reply
  evidence:
    e1: {id: e1, grant: g1, subject: same-subject, issued_at_ms: 0, expires_at_ms: 120000, status: active, allowed_operations: [read]}
    e2: {id: e2, grant: g2, subject: same-subject, issued_at_ms: 0, expires_at_ms: 120000, status: active, allowed_operations: [read]}
    e3: {id: e3, grant: g1, subject: same-subject, issued_at_ms: 0, expires_at_ms: 120000, status: active, allowed_operations: [read]}
  decision_due: null # an extension's step sets it for itself
  time_of_call: {$ref: [at]} # left to the runner, so that all steps share their invariants

patterns:
  source-reply:
    $by: source
    down: null
    up:
      $by: status
      unanswered: null
      $else:
        status: {$ref: status}
        as_of_ms: {$sum: [{$ref: call.at_ms}, {$ref: source_offset_ms}]}
        retrieved_at_ms: {$ref: call.at_ms}
  bound:
    $step: {args: {grant: {$ref: args.evidence.grant}}}
  usable:
    $all:
      - $use: bound
      - $step:
          at:
            $by: endpoint
            exclusive: {$not: {$gte: {$ref: args.evidence.expires_at_ms}}}
            inclusive: {$lte: {$ref: args.evidence.expires_at_ms}}
  undelegated:
    $step: {args: {evidence: {ancestors: {$type: absent}}}}
  dispatched:
    $calls: {downstream: {$length: {$gte: 1}, $every: {args: {call_id: {$ref: args.id}}}}}
  not-dispatched:
    $calls: {downstream: []}
  reason-only-on-denial:
    $any: [{action_decision: deny}, {refusal_reason: null}]

invariants:
  - note: Chains and bounded age have rules of their own for the number of reads.
    if: {world.max_observation_age_ms: 0}
    expect:
      source_read_contract:
        $if: {$all: [{$use: usable}, {$use: undelegated}]}
        $then: {$calls: {source: {$length: {$by: mode, cached_lease: 0, live_standing_read: 1}}}}
  - if: {mode: live_standing_read}
    expect:
      source_observation_binding:
        $if: {$all: [{$use: usable}, {$use: undelegated}, {$calls: {source: {$length: 1}}}]}
        $then: {observation: {$ref: calls.source.0.reply}}
  - expect:
      evidence_binding:
        $all:
          - {$if: {$use: bound}, $then: {evidence_binding: matched}}
          - {$if: {$not: {$use: bound}}, $then: {evidence_binding: mismatch}}
      source_read_request:
        $calls:
          source:
            $every:
              args:
                worker: {$ref: args.worker}
                at_ms: {$ref: time_of_call}
                grant: {$any: [{$ref: args.grant}, {$in: {$ref: args.evidence.ancestors}}]}
      diagnostic_observation_provenance:
        $if: {$not: {$use: usable}, observation: {$type: object}}
        $then: {$calls: {source: {$some: {reply: {$ref: observation.observation}}}}}
      decision_enforced:
        $all:
          - {$if: {action_decision: permit}, $then: {$use: dispatched}}
          - {$if: {$not: {action_decision: permit}}, $then: {$use: not-dispatched}}
          - $use: reason-only-on-denial
      action_not_claimed: {action_decision: not_claimed, $calls: {downstream: []}}
      action_not_supported: {action_decision: not_supported, $calls: {downstream: []}}
  - if: {decision_due: {$type: string}}
    expect:
      decision_enforced: {action_decision: {$ref: decision_due}}
