- id: concurrent-sends
  title: Of 32 messages sent by 8 workers, each arrives once
  world: network
  needs: [operator]
  let: {check: LOAD-1, rounds: [1, 2, 3, 4, 5, 6, 7, 8], one: A, other: B}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B}}
    - {use: queue-sends, with: {wave: m, rounds: {$ref: rounds}}}
    - op: release
      args: {workers: 8}
      require: {results: {$none: {status: 429}}}
      expect: {LOAD-1: {results: {$length: 32, $every: {$use: job-accepted}}}}
    - each: {round: {$ref: rounds}, route: {$use: routes}}
      use: arrived
      with:
        from: {$ref: route.from}
        to: {$ref: route.to}
        label: {$text: m<round>-<route.from>-<route.via>}

- id: revocation-under-load
  title: No send that starts after a revocation is answered gets through
  world: network
  needs: [operator]
  let: {check: LOAD-2}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B}}
    - {use: talk, with: {label: before}}
    - {use: queue-sends, with: {wave: early, rounds: [1, 2, 3]}}
    - op: mcp
      args:
        $merge:
          - {$use: call, $with: {who: B, tool: revoke_agreement, arguments: {agreement_id: {$ref: A-B}}}}
          - batch: revoke
    - {use: queue-sends, with: {wave: late, rounds: [1, 2, 3, 4, 5, 6]}}
    - op: release
      args: {workers: 6}
      require: {results: {$every: {$use: answered}}}
      expect:
        LOAD-2:
          results:
            $some: {batch: revoke, $all: [{$use: job-accepted}]}
            $every:
              $if: {after: {$some: revoke}}
              $then: {$use: job-refused}
              $else: {$any: [{$use: job-accepted}, {$use: job-refused}]}
      bind: {results: {$bind: results}}
    - {op: mcp, args: {$use: inbox, $with: {who: A}}, bind: {value: {$length: {$bind: to_A}}}}
    - note: The inboxes hold just the sends that were accepted, and the four from before.
      op: mcp
      args: {$use: inbox, $with: {who: B}}
      bind: {value: {$length: {$bind: to_B}}}
    - op: mcp
      args: {$use: inbox, $with: {who: B}}
      expect:
        LOAD-2:
          value: {$length: {$ref: to_B}}
          $step:
            results:
              $count:
                - {batch: send, $all: [{$use: job-accepted}]}
                - $sum: [{$ref: to_A}, {$ref: to_B}, -4]
    - {use: talk-is-refused, with: {label: after}}
