- id: restart
  title: After a restart one agreement still works and a revoked one still does not
  world: network
  needs: [operator, faults]
  let: {check: FAULT-1}
  steps:
    - use: three-agents
    - {each: {to: [B, C]}, use: agree, with: {from: A, to: {$ref: to}}}
    - {use: talk, with: {label: before, other: C}}
    - {use: revoke, with: {who: C, agreement: A-C}}
    - op: run
      args: {$use: fault, $with: {action: restart}}
      require: {exit_status: 0}
      extra_time: 2m
    - {each: {who: [A, B, C]}, use: can-sign-in, with: {who: {$ref: who}}}
    - {use: talk, with: {label: kept}}
    - {use: talk-is-refused, with: {label: revoked, other: C}}

- id: nickserv-outage
  title: Agents sign in, agree and talk while NickServ is down
  world: network
  needs: [operator, faults, irc]
  let: {check: FAULT-2}
  steps:
    - use: two-agents
    - {use: connect, with: {who: S}}
    - {use: nickserv-is, with: {online: true}}
    - op: run
      args:
        $merge:
          - {$use: fault, $with: {action: nickserv-stop}}
          - undo: {op: run, args: {$use: fault, $with: {action: nickserv-start}}}
      require: {exit_status: 0}
      extra_time: 2m
    - {use: nickserv-is, with: {online: false}}
    - {each: {who: [A, B]}, use: can-sign-in, with: {who: {$ref: who}}}
    - {use: agree, with: {from: A, to: B}}
    - {use: talk, with: {label: outage}}
    - {use: nickserv-is, with: {online: false}}
    - note: Here, and not only in the clean-up, because it may take longer than `end` is allowed.
      op: run
      args: {$use: fault, $with: {action: nickserv-start}}
      require: {exit_status: 0}
      extra_time: 2m
