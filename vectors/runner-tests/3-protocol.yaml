# Lines, declarations, faults and restarts (spec/protocol.md). The format is in spec/runner-tests.md.
parts:
  - &ok {observation: {ok: true}}
  - &passes {checks: {A: *ok}, answer: {ok: true}}
  - &unsent {checks: {A: *ok}}
  - &then-passes {steps: [*passes]}
  - &crashes {steps: [{checks: {A: *ok}, does: [{exit: 1}]}], fault: true}
  - &table {p: [{reply: r}]}
tests:
  # Lines. But for the one flaw, each bad line would be a good answer.
  - {id: crlf-ends-a-line, rule: P-4, accepts: ['{"seq":<seq>,"result":{"ok":true}}', {hex: 0d}]}
  - {id: white-space-and-any-member-order, rule: P-4, accepts: " \t{ \"result\" :\r{\"ok\": true} , \"seq\":<seq> } "}
  - {id: only-lf-ends-a-line, rule: P-4, accepts: ['{"seq":<seq>,"result":{"ok":true,"s":"', {hex: e280a8e280a9c285}, '"}}']}
  - {id: replacement-character-bom-and-del-are-text, rule: P-4, accepts: ['{"seq":<seq>,"result":{"ok":true,"s":"', {hex: efbfbdefbbbf7f}, '\ufffd\\ud800"}}']}
  - {id: one-key-in-two-objects, rule: P-4, accepts: '{"seq":<seq>,"result":{"ok":true,"a":[{"ok":1},{"ok":1}],"A":{"seq":1},"constructor":1}}'}
  - {id: extreme-numbers-are-rounded, rule: P-4, accepts: '{"seq":<seq>,"result":{"ok":true,"n":[1e-999,1.7976931348623157e308,123456789012345678901234567890]}}'}
  - {id: escaped-member-names, rule: P-4, accepts: '{"\u0073eq":<seq>,"resul\u0074":{"\u006fk":true}}'}
  - id: a-line-may-come-in-pieces
    rule: P-4
    steps:
      - checks: {A: {observation: {s: "😀"}}}
        does: [{write: ['{"seq":<seq>,"result":{"s":"', {hex: f09f}]}, {wait: 0.1}, {line: [{hex: "9880"}, '"}}']}]
    outcomes: pp
  - {id: plain-text, rule: P-4, rejects: "starting up\n{\"seq\":<seq>,\"result\":{\"ok\":true}}"}
  - {id: an-empty-line, rule: P-4, rejects: "\n{\"seq\":<seq>,\"result\":{\"ok\":true}}"}
  - {id: a-byte-order-mark, rule: P-4, rejects: [{hex: efbbbf}, '{"seq":<seq>,"result":{"ok":true}}']}
  - {id: trailing-text, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true}}}'}
  - {id: two-texts-on-a-line, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true}} {}'}
  - {id: one-text-on-two-lines, rule: P-4, rejects: "{\"seq\":<seq>,\n\"result\":{\"ok\":true}}"}
  - {id: form-feed-is-no-white-space, rule: P-4, rejects: ['{"seq":<seq>,"result":{"ok":true}}', {hex: 0c}]}
  - {id: nan, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"n":NaN}}'}
  - {id: infinity, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"n":-Infinity}}'}
  - {id: a-number-too-large, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"n":[-1e309]}}'}
  - {id: an-integer-too-large, rule: P-4, rejects: ['{"seq":<seq>,"result":{"ok":true,"n":1', {repeat: "0", times: 400}, "}}"]}
  - {id: a-leading-zero, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"n":01}}'}
  - {id: a-bare-decimal-point, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"n":1.}}'}
  - {id: a-trailing-comma, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,}}'}
  - {id: a-comment, rule: P-4, rejects: '{"seq":<seq>,/* a */"result":{"ok":true}}'}
  - {id: an-unknown-escape, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"s":"\q"}}'}
  - {id: a-raw-tab-in-a-string, rule: P-4, rejects: ['{"seq":<seq>,"result":{"ok":true,"s":"', {hex: "09"}, '"}}']}
  - {id: invalid-utf-8, rule: P-4, rejects: ['{"seq":<seq>,"result":{"ok":true,"s":"', {hex: ff}, '"}}']}
  - {id: overlong-utf-8, rule: P-4, rejects: ['{"seq":<seq>,"result":{"ok":true,"s":"', {hex: c0af}, '"}}']}
  - {id: a-surrogate-in-utf-8, rule: P-4, rejects: ['{"seq":<seq>,"result":{"ok":true,"s":"', {hex: eda0bdedb880}, '"}}']}
  - {id: a-lone-high-surrogate, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"s":["\ud83d\u0041"]}}'}
  - {id: a-lone-low-surrogate-in-a-key, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"\ude00":1}}'}
  - {id: a-duplicate-key, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":false},"result":{"ok":true}}'}
  - {id: a-duplicate-key-deep-down, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"a":[{"b":null,"b":null}]}}'}
  - {id: a-duplicate-key-by-escape, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"\u006fk":true}}'}
  - {id: a-duplicate-proto-key, rule: P-4, rejects: '{"seq":<seq>,"result":{"ok":true,"__proto__":1,"__proto__":1}}'}

  - {id: seq-with-a-fraction-of-zero, rule: P-5, accepts: '{"seq":<seq>.0,"result":{"ok":true}}'}
  - {id: an-array-for-a-line, rule: P-5, rejects: '[{"seq":<seq>,"result":{"ok":true}}]'}
  - {id: null-for-a-line, rule: P-5, rejects: "null"}
  - {id: no-seq, rule: P-5, rejects: '{"result":{"ok":true}}'}
  - {id: an-earlier-seq, rule: P-5, rejects: "{\"seq\":1,\"result\":{\"ok\":true}}\n{\"seq\":<seq>,\"result\":{\"ok\":true}}"}
  - {id: a-later-seq, rule: P-5, rejects: '{"seq":<seq>0,"result":{"ok":true}}'}
  - {id: a-string-for-seq, rule: P-5, rejects: '{"seq":"<seq>","result":{"ok":true}}'}
  - {id: a-fraction-for-seq, rule: P-5, rejects: '{"seq":<seq>.5,"result":{"ok":true}}'}
  - {id: seq-alone, rule: P-5, rejects: '{"seq":<seq>}'}
  - {id: a-member-too-many, rule: P-5, rejects: '{"seq":<seq>,"result":{"ok":true},"type":"step"}'}
  - {id: a-member-in-another-case, rule: P-5, rejects: '{"seq":<seq>,"Result":{"ok":true}}'}
  - {id: a-result-beside-a-null-error, rule: P-5, rejects: '{"seq":<seq>,"result":{"ok":true},"error":null}'}
  - {id: an-error-that-is-no-string, rule: P-5, rejects: '{"seq":<seq>,"error":{"message":"a"}}'}
  - {id: an-error-with-the-wrong-seq, rule: P-5, rejects: '{"seq":<seq>0,"error":"a"}'}
  - {id: a-call-without-args, rule: P-5, rejects: '{"seq":<seq>,"port":"p"}'}
  - {id: a-call-whose-args-are-no-object, rule: P-5, rejects: '{"seq":<seq>,"port":"p","args":[]}'}
  - {id: a-call-with-a-result, rule: P-5, rejects: '{"seq":<seq>,"port":"p","args":{},"result":{"ok":true}}'}
  - {id: a-call-with-the-wrong-seq, rule: P-5, rejects: '{"seq":<seq>0,"port":"p","args":{}}'}
  - {id: true-is-not-seq-one, rule: P-5, begin: [{line: '{"seq":true,"result":null}'}], steps: [*unsent], fault: true, outcomes: ee}
  - {id: begin-needs-a-result, rule: P-5, begin: [{line: '{"seq":<seq>}'}], steps: [*unsent], fault: true, outcomes: ee}
  - id: hello-needs-its-seq
    rule: P-5
    declares: null
    hello: [{line: '{"result":{"name":"a","version":"1","claims":["all"]}}'}]
    steps: [*unsent]
    outcomes: ee
  - id: a-second-answer-is-a-fault-in-the-next-exchange
    rule: P-5
    steps: [{checks: {A: *ok}, does: [{result: {ok: true}}, {result: {ok: true}}]}, {checks: {A: *ok}, does: []}]
    fault: true
    outcomes: pee

  # Limits
  - {id: a-line-of-8-mib, rule: P-7, accepts: ['{"seq":<seq>,"result":{"ok":true,"s":"', {repeat: x, until_bytes: 8388608}, '"}}']}
  - id: a-line-of-8-mib-and-a-byte
    rule: P-7
    note: the limit is in bytes, not characters
    rejects: ['{"seq":<seq>,"result":{"ok":true,"s":"', {repeat: é, until_bytes: 8388609}, '"}}']
  - {id: nesting-of-64, rule: P-7, accepts: ['{"seq":<seq>,"result":{"ok":true,"a":', {repeat: '[{"a":', times: 31}, "1", {repeat: "}]", times: 31}, "}}"]}
  - {id: arrays-nested-to-65, rule: P-7, rejects: ['{"seq":<seq>,"result":{"ok":true,"a":', {repeat: "[", times: 63}, {repeat: "]", times: 63}, "}}"]}
  - {id: objects-nested-to-65, rule: P-7, rejects: ['{"seq":<seq>,"result":{"ok":true,"a":', {repeat: '{"a":', times: 62}, "{}", {repeat: "}", times: 62}, "}}"]}
  - {id: nesting-that-would-overflow-a-stack, rule: P-7, rejects: ['{"seq":<seq>,"result":{"ok":true,"a":', {repeat: "[", times: 200000}, {repeat: "]", times: 200000}, "}}"]}
  - {id: brackets-in-strings-and-siblings-do-not-nest, rule: P-7, accepts: ['{"seq":<seq>,"result":{"ok":true,"a":["\"', {repeat: "[{", times: 99}, '"', {repeat: ",[]", times: 99}, "]}}"]}
  - id: a-thousand-calls-in-each-exchange
    rule: P-7
    steps:
      - ports: *table
        poll: {until: *ok, tries: 2, every_ms: 0}
        checks: {A: {calls: {p: {$count: [{}, 1000]}}}}
        exchanges:
          - [{call: p, reply: r}, {result: {}}]
          - [{times: 1000, each: [{call: p, reply: r}]}, {result: {}}]
    outcomes: pp
  - id: a-thousand-and-one-calls
    rule: P-7
    note: calls to all ports count together
    steps:
      - ports: {p: [{reply: r}], q: [{reply: r}]}
        checks: {A: *ok}
        does: [{times: 500, each: [{call: p, reply: r}, {call: q, reply: r}]}, {call: p}]
    fault: true
    outcomes: ee

  # Crashes
  - {id: exit-0-before-an-answer, rule: P-6, steps: [{checks: {A: {$not: *ok}}, does: [{exit: 0}]}], fault: true, outcomes: ee, status: failed}
  - {id: killed-before-an-answer, rule: P-6, steps: [{checks: {A: {$all: []}}, does: [{then: die}]}], fault: true, outcomes: ee}
  - {id: output-closed-before-an-answer, rule: P-6, steps: [{checks: {A: *ok}, does: [{then: close_output}]}], fault: true, outcomes: ee}
  - id: an-answer-without-its-lf
    rule: P-6
    steps: [{checks: {A: *ok}, does: [{write: '{"seq":<seq>,"result":{"ok":true}}'}, {exit: 0}]}]
    fault: true
    outcomes: ee
  - id: an-answer-just-before-an-exit-counts
    rule: P-6
    note: and writing to the closed pipe does not kill the runner
    steps: [{checks: {A: *ok}, does: [{result: {ok: true}}, {exit: 0}]}]
    fault: true
    outcomes: pe
  - id: a-failed-write-is-no-fault-in-itself
    rule: P-6
    steps:
      - does: [{then: close_input}, {result: {}}, {line: '{"seq":3,"result":{"ok":true}}'}, {exit: 0}]
      - {checks: {A: *ok}, unread: true}
    fault: true
    outcomes: pe
  - id: a-fault-keeps-earlier-outcomes-and-sends-no-end
    rule: R-7
    steps: [*passes, {checks: {A: *ok}, answer: {}}, {checks: {A: *ok, B: *ok}, does: [{line: oops}]}, *unsent]
    fault: true
    outcomes: pfeeee
    verdicts: {A: fail, B: error, protocol: error}
  - {id: a-fault-at-begin, rule: R-7, cases: [{begin: [{line: oops}], steps: [*unsent], fault: true}, *then-passes], outcomes: ee pp}
  - {id: a-fault-at-end, rule: R-7, cases: [{steps: [*passes], end: [{exit: 0}], fault: true}, *then-passes], outcomes: pe pp, status: failed}
  - id: a-fault-at-the-end-of-an-abandoned-case
    rule: R-7
    cases: [{steps: [{does: [{error: a}]}], end: [{line: oops}], fault: true}, *then-passes]
    outcomes: e pp

  # Restarts
  - {id: each-fault-brings-a-new-subject, rule: R-4, note: crashes are not timeouts, cases: [*crashes, *crashes, *crashes, *crashes, *then-passes], outcomes: ee ee ee ee pp}
  - id: no-new-subject-without-a-case-to-send
    rule: R-4
    declares: {claims: [A]}
    claimed: [A]
    cases: [*crashes, {steps: [{checks: {B: *ok}}]}]
    outcomes: ee cc
  - id: the-first-declaration-stays-in-force
    rule: R-4
    family: {reason_field: why}
    declares: {reasons: {mine: first}}
    cases: [*crashes, {needs: [clock], steps: [{checks: {A: {observation: {why: first}}}, answer: {why: mine}}]}]
    subjects:
      - cases: [1]
      - hello: [{result: {name: b, version: "2", claims: [], lacks: {clock: gone}, reasons: {mine: second}}}]
        cases: [2]
    outcomes: ee pp
  - id: a-failed-new-hello-costs-one-case
    rule: R-4
    cases: [*crashes, *then-passes, *then-passes, *then-passes, *then-passes, *then-passes]
    subjects:
      - cases: [1]
      - hello: [{exit: 1}]
      - hello: [{error: busy}]
      - hello: [{result: {decline: not now}}]
      - hello: [{result: {name: a}}]
      - cases: [6]
    outcomes: ee ee ee ee ee pp
  - id: output-after-the-last-answer-and-the-exit-status-are-ignored
    rule: R-6
    steps: [*passes]
    end: [{result: null}, {line: goodbye}]
    subjects: [{cases: [1], closing: [{line: [{hex: ff}]}, {exit: 3}]}]
    outcomes: pp
    status: passed
  - id: a-log-that-looks-like-an-answer-is-a-log
    rule: P-8
    steps: [{checks: {A: *ok}, does: [{log: ["{\"seq\":<seq>,\"result\":{}}\nerror\n", {hex: ff00}]}, {result: {ok: true}}]}]
    outcomes: pp
    status: passed
  - id: a-binary-log-does-not-spoil-the-report
    rule: P-8
    steps: [{checks: {A: *ok}, does: [{log: [{hex: ff001b22eda080f09f}]}, {exit: 1}]}]
    fault: true
    outcomes: ee

  # The first hello
  - id: a-failed-hello-is-scored-as-claiming-all
    rule: R-2
    declares: null
    hello: [{exit: 0}]
    cases: [{steps: [{checks: {A: *ok, B: *ok}}]}, {needs: [clock], steps: [*unsent]}]
    outcomes: eee ee
    status: failed
  - {id: an-error-line-for-hello-is-no-decline, rule: R-2, declares: null, hello: [{error: unsupported}], cases: [{steps: [*unsent]}, {steps: [*unsent]}], outcomes: ee ee, status: failed}
  - {id: a-declined-profile-has-no-results, rule: R-1, declines: "not \"mine\" 😀", steps: [*unsent]}
  - {id: an-empty-reason-still-declines, rule: R-1, declines: "", steps: [*unsent]}
  - id: a-full-declaration-is-copied-to-the-report
    rule: P-11
    declares: {name: "", version: "é\n😀", lacks: {}, reasons: {a: b, c: null}, details: {$ref: [1.5, null], __proto__: {a: 1}}}
    steps: [*passes]
    outcomes: pp
  - {id: a-declaration-that-is-no-object, rule: P-11, misdeclares: null}
  - {id: a-declaration-with-an-unknown-member, rule: P-11, misdeclares: {name: a, version: "1", claims: [all], constructor: {}}}
  - {id: a-declaration-without-a-name, rule: P-11, misdeclares: {version: "1", claims: [all]}}
  - {id: a-declaration-without-a-version, rule: P-11, misdeclares: {name: a, claims: [all]}}
  - {id: a-declaration-without-claims, rule: P-11, misdeclares: {name: a, version: "1"}}
  - {id: a-number-for-a-version, rule: P-11, misdeclares: {name: a, version: 1, claims: [all]}}
  - {id: a-string-for-claims, rule: P-11, misdeclares: {name: a, version: "1", claims: all}}
  - {id: null-among-the-claims, rule: P-11, misdeclares: {name: a, version: "1", claims: [all, null]}}
  - {id: null-for-lacks, rule: P-11, misdeclares: {name: a, version: "1", claims: [all], lacks: null}}
  - {id: a-lack-without-a-reason, rule: P-11, misdeclares: {name: a, version: "1", claims: [all], lacks: {clock: null}}}
  - {id: a-reason-mapped-to-a-number, rule: P-11, misdeclares: {name: a, version: "1", claims: [all], reasons: {a: 1}}}
  - {id: an-array-for-details, rule: P-11, misdeclares: {name: a, version: "1", claims: [all], details: []}}
  - {id: a-decline-that-is-no-string, rule: P-11, misdeclares: {decline: true}}
  - {id: a-decline-beside-a-declaration, rule: P-11, misdeclares: {decline: a, name: a, version: "1", claims: [all]}}
