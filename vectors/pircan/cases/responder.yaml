- id: responder-accepts
  title: The responder accepts a pending request
  note: A later network grants the first two scopes by itself, so there the request has a third.
  world: network
  needs: [operator, responder]
  let:
    check: X-01
    scopes:
      $by: grants
      manual: [message, "task:uppercase"]
      automatic: [message, "task:uppercase", "resource:read"]
    awaited: {$by: grants, manual: "task:uppercase", automatic: "resource:read"}
  steps:
    - use: responder-and-peer
    - op: mcp
      args: {$use: contact-request, $with: {from: A, to: R, purpose: A conformance test}}
      require: {$use: tool-ok}
    - use: has-agreements
      with: {who: A, items: {$use: lacks-scope, $with: {scope: {$ref: awaited}}}}
    - use: start-responder
    - note: Waits until the responder has decided, whichever way.
      op: mcp
      args: {$use: call, $with: {who: R, tool: list_contact_requests, arguments: {direction: incoming}}}
      require: {$use: tool-ok}
      poll: {for: 30s, until: {value: {items: []}}}
    - each: {scope: {$ref: scopes}}
      use: has-agreements
      with: {who: A, items: {$use: holds-scope}}

- id: responder-replies
  title: The responder replies to each message once
  world: network
  needs: [operator, responder]
  let: {check: X-02}
  steps:
    - use: responder-and-peer
    - {use: agree, with: {from: A, to: R}}
    - {use: send, with: {from: A, to: R, label: first}}
    - use: start-responder
    - op: mcp
      args: {$use: inbox, $with: {who: A}}
      expect: {X-02: {value: [{$use: reply-from-R, $with: {label: first}}]}}
      poll: {for: 30s, until: {value: {$length: {$gte: 1}}}}
    - note: By the time that a second message is answered, a repeated reply would have come.
      use: send
      with: {from: A, to: R, label: second}
    - op: mcp
      args: {$use: inbox, $with: {who: A}}
      expect:
        X-02:
          value:
            $length: 2
            $all:
              - $some: {$use: reply-from-R, $with: {label: first}}
              - $some: {$use: reply-from-R, $with: {label: second}}
      poll: {for: 30s, until: {value: {$length: {$gte: 2}}}}

- id: responder-works
  title: The responder completes an uppercase task
  world: network
  needs: [operator, responder]
  let: {check: X-03}
  steps:
    - use: responder-and-peer
    - {use: agree, with: {from: A, to: R, scopes: ["task:uppercase"]}}
    - {op: nonce, bind: {value: {$bind: lower}, upper: {$bind: upper}}}
    - {use: send-task, with: {from: A, to: R, skill: uppercase, label: task, body: {$ref: lower}}}
    - use: start-responder
    - op: a2a
      args: {$use: get-task, $with: {who: A, id: {$ref: task}}}
      expect: {X-03: {$use: completed, $with: {text: {$ref: upper}}}}
      poll:
        for: 30s
        until: {result: {status: {state: {$not: {$in: [TASK_STATE_SUBMITTED, TASK_STATE_WORKING]}}}}}
