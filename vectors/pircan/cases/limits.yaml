- id: body-size-<via>
  title: Over <via>, 60,000 bytes are delivered and 60,001 are not
  note: The filler has two bytes a character. The markers have 20 and 21 bytes.
  each: {via: [mcp, a2a]}
  world: network
  needs: [operator]
  let: {check: LIMIT-1}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B}}
    - {op: repeat_text, args: {text: é, times: 29990}, bind: {value: {$bind: filler}}}
    - each:
        - {label: within, group: send}
        - {label: outside, group: send-is-refused}
      use: {$ref: group}
      with:
        from: A
        to: B
        via: {$ref: via}
        label: {$ref: label}
        body: {$concat: [{$use: marker}, {$ref: filler}]}

- id: reply-loop
  title: Six replies in a chain are delivered, and the ninth is not
  note: Where hops start and whether the eighth passes are unstated, so two replies may go either way.
  world: network
  needs: [operator]
  let: {check: LIMIT-2}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B}}
    - {use: send, with: {from: A, to: B, label: r0}}
    - each:
        reply:
          - {from: B, to: A, label: r1, reply_to: r0}
          - {from: A, to: B, label: r2, reply_to: r1, via: a2a}
          - {from: B, to: A, label: r3, reply_to: r2, via: a2a}
          - {from: A, to: B, label: r4, reply_to: r3}
          - {from: B, to: A, label: r5, reply_to: r4}
          - {from: A, to: B, label: last, reply_to: r5}
      use: send
      with: {$ref: reply}
    - note: S is the next to speak, and T the next to hear.
      op: nonce
      bind:
        $step:
          B.id: {$bind: S.id}
          B.mcp: {$bind: S.mcp}
          B.a2a: {$bind: S.a2a}
          B.url: {$bind: S.url}
          A.id: {$bind: T.id}
          A.mcp: {$bind: T.mcp}
          A.a2a: {$bind: T.a2a}
          A.url: {$bind: T.url}
    - {each: {label: [r7, r8]}, use: reply-if-allowed, with: {label: {$ref: label}}}
    - each: {via: [mcp, a2a]}
      use: send-is-refused
      with: {from: S, to: T, via: {$ref: via}, label: {$text: r9-<via>}, reply_to: last}
    - {use: send, with: {from: S, to: T, label: fresh}}

- id: lobby-request-size
  title: A lobby request of 400 bytes is answered, and one of 401 is too long
  world: network
  needs: [irc]
  let: {check: LIMIT-3}
  steps:
    - use: locate
    - {use: connect, with: {who: S}}
    - {op: repeat_text, args: {text: " ", times: 363}, bind: {value: {$bind: padding}}}
    - each:
        - {text: hi, reply: {words: [PIRCAN/1, {$not: ERROR}], json: {text: hi}}}
        - {text: hi!, reply: {words: [PIRCAN/1, ERROR], json: {code: too_long}}}
      op: irc
      args:
        client: S
        line: {$text: 'PRIVMSG PIRCAN :PIRCAN/1 ECHO {"id":"l1",<padding>"text":"<text>"}'}
        until: {$use: any-reply}
      require: {$use: lobby-answered}
      expect: {LIMIT-3: {reply: {$ref: reply}}}
