- id: lobby-stranger
  title: An unidentified client gets ECHO and HELP, and no identity
  world: network
  needs: [irc]
  let: {check: L-01}
  steps:
    - use: locate
    - {use: connect, with: {who: S}}
    - use: ask
      with:
        who: S
        verb: ECHO
        id: echo
        fields: {text: {$ref: tag}}
        answer: {text: {$ref: tag}, identified: false, account: null}
    - {use: ask, with: {who: S, verb: HELP, id: help, answer: {verbs: {$length: {$gte: 1}}}}}
    - {use: ask-is-refused, with: {who: S, verb: WHOAMI, id: whoami, code: not_identified}}
    - {use: stranger-says-hello, with: {who: S}}
    - {use: ask-is-refused, with: {who: S, verb: FROBNICATE, id: made-up, code: unknown_verb}}
