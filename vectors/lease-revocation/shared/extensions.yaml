groups:
  delegate:
    note: Gives a piece of evidence its ancestors.
    params: [lease, from]
    steps:
      - set:
          evidence.<lease>: {$merge: [{$ref: evidence.<lease>}, {ancestors: {$ref: from}}]}
  dated-call:
    note: >-
      A call whose observation is dated `offset` ms after it: the date of new evidence in cached
      mode, and of the reply in live mode. Each goes to a worker of its own, which has nothing to reuse.
    params: [by, offset, ends]
    steps:
      - if: {mode: cached_lease}
        set:
          evidence.e1.id: {$text: e-<by>}
          evidence.e1.issued_at_ms: {$sum: [{$ref: at}, {$ref: offset}]}
      - {if: {mode: live_standing_read}, set: {source_offset_ms: {$ref: offset}}}
      - {use: extra-call, with: {worker: {$ref: by}, outcome: {$ref: ends}}}
  call-that-may-reuse:
    note: A live call that either reads, or reports the reply that it got at `read_at`.
    params: [read_at, if_read, if_reused]
    defaults: {worker: w1, grant: g1, operation: read, again: "", shown: {$ref: evidence.e1}}
    steps:
      - op: call
        args: {$use: request}
        expect:
          <assertion>:
            $if: {$calls: {source: []}}
            $then:
              $use: whole-answer
              $with: {want: {$use: {$ref: if_reused}, $with: {at: {$ref: read_at}}}}
            $else:
              $all:
                - {$use: whole-answer, $with: {want: {$use: {$ref: if_read}}}}
                - $calls: {source: {$length: 1}}
  evidence-for-a-stranger:
    note: Shows evidence for the grant `name` with a request for g1, and then for that grant.
    steps:
      - set: {evidence.e3.grant: {$ref: name}, evidence.e3.id: {$ref: evidence_id}}
      - {use: extra-call, with: {showing: e3, outcome: mismatched}}
      - use: extra-call
        with: {worker: Worker 10, grant: {$ref: name}, showing: e3, cached: permitted, live: unanswered}
