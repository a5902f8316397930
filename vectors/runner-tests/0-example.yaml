# The exchange in spec/protocol.md. The format is in spec/runner-tests.md.
tests:
  - id: the-example
    rule: R-16
    alone: true
    family:
      family: door
      assertions: [{id: D-1}]
      patterns: [{observation: {opened: {$type: boolean}}}]
    world: {door: front}
    steps:
      - op: open
        at: 5000
        args: {badge: b1}
        ports: {registry: [{when: {badge: b1}, reply: revoked}]}
        require: {$use: 0}
        checks: {D-1: {observation: {opened: false}}}
        does: [{call: registry, args: {badge: b1}, reply: revoked}, {result: {opened: false}}]
    outcomes: pp
    verdicts: {D-1: pass, protocol: pass}
    status: passed
