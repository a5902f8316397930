- id: task-round-trip
  title: A task is submitted, listed, completed and read back
  world: network
  needs: [operator]
  let: {check: T-01}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B, scopes: ["task:alpha"]}}
    - {use: send-task, with: {from: A, to: B, skill: alpha, label: task}}
    - {use: task-is-open, with: {who: A, label: task}}
    - {use: complete-task, with: {from: A, to: B, label: task}}

- id: task-privacy
  title: To a third party a task looks like one that does not exist
  world: network
  needs: [operator]
  let: {check: T-02}
  steps:
    - use: three-agents
    - {use: agree, with: {from: A, to: B, scopes: ["task:alpha"]}}
    - {use: hidden-text, with: {name: content}}
    - {use: send-task, with: {from: A, to: B, skill: alpha, label: task, body: {$ref: content}}}
    - {use: task-is-open, with: {who: A, label: task}}
    - op: a2a
      args: {$use: get-task, $with: {who: C, id: {$use: unknown-id}}}
      require: {$use: answered}
      bind: {status: {$bind: unknown_status}, error: {code: {$bind: not_found}}}
    - op: a2a
      args: {$use: get-task, $with: {who: C, id: {$ref: task}}}
      require: {$use: answered}
      expect:
        T-02:
          status: {$ref: unknown_status}
          error: {code: {$ref: not_found}}
          result: {$type: absent}
          disclosed: {$none: {$ref: content}}
