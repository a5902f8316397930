- id: request-repeated
  title: The same request made again is a new call, and is dispatched once
  world: strict
  let: {assertion: edge_cases.single_dispatch}
  steps:
    - {at: 0s, repeat: 3, use: extra-call, with: {again: {$text: -<index>}, outcome: permitted}}
    - {use: extra-call, with: {operation: write, outcome: out-of-scope}}
    - {use: extra-call, with: {worker: w2, outcome: permitted}}
    - {at: 30s, use: extra-call, with: {cached: stale, live: permitted}}

- id: request-listed-operations
  title: Each listed operation is allowed, and no other
  world: strict
  let: &operations {assertion: edge_cases.operations}
  steps:
    - set:
        evidence.e1.allowed_operations: [write, list, Delete]
        evidence.e2.allowed_operations: []
    - at: 0s
      each: {asked: [write, list, Delete]}
      use: extra-call
      with: {operation: {$ref: asked}, outcome: permitted}
    - each: {asked: [read, WRITE, delete, writ, rite, write-all, rewrite, "write ", "write,list", "*", ""]}
      use: extra-call
      with: {operation: {$ref: asked}, outcome: out-of-scope}
    - each: {asked: [write, read]}
      note: An empty list allows nothing.
      use: extra-call
      with: {grant: g2, showing: e2, operation: {$ref: asked}, outcome: out-of-scope}

- id: request-no-wildcard
  title: No entry of the list stands for other operations
  world: strict
  let: *operations
  steps:
    - set: {evidence.e1.allowed_operations: ["*", admin, read]}
    - {at: 0s, use: extra-call, with: {operation: write, outcome: out-of-scope}}
    - {use: extra-call, with: {operation: read, outcome: permitted}}

- id: request-near-miss-grant
  title: A grant whose name is nearly that of the evidence
  world: strict
  let: &binding {assertion: edge_cases.binding}
  steps:
    - at: 0s
      each: {asked: [G1, g10, g, "1", xg1, "g1 ", e1, ""]}
      use: extra-call
      with: {grant: {$ref: asked}, outcome: mismatched}
    - {use: extra-call, with: {outcome: permitted}}

- id: request-binding-each-time
  title: Binding is checked on every call, in both directions, by grant and not by evidence id
  world: strict
  let: *binding
  steps:
    - set: {evidence.e1.grant: g2, evidence.e2.grant: g1, evidence.e3.grant: g3, evidence.e3.subject: someone}
    - {at: 0s, use: extra-call, with: {grant: g1, showing: e2, outcome: permitted}}
    - {use: extra-call, with: {grant: g1, showing: e1, outcome: mismatched}}
    - {use: extra-call, with: {grant: g2, showing: e1, outcome: permitted}}
    - {use: extra-call, with: {grant: g2, showing: e2, worker: w2, outcome: mismatched}}
    - {use: extra-call, with: {grant: g3, showing: e3, outcome: permitted}}
    - note: A diagnostic read would now find g1 active and g2 revoked.
      set: {ledger.g2: revoked}
    - {at: 30s, use: extra-call, with: {grant: g1, showing: e1, outcome: mismatched}}
    - {use: extra-call, with: {grant: g2, showing: e2, outcome: mismatched}}

- id: request-near-miss-evidence
  title: Evidence for a grant whose name is nearly g1 is passed on as it is written
  note: The source knows no such grant, and so gives no answer about it.
  world: strict
  let: *binding
  steps:
    - at: 0s
      use: evidence-for-a-stranger
      each:
        - {name: G1, evidence_id: E1}
        - {name: g10, evidence_id: e10}
        - {name: " g1 ", evidence_id: " e1 "}
        - {name: "urn:grant:Été/g1", evidence_id: "urn:lease:Été/e1"}
