# Cases, steps, captures and ports (spec/runner.md). The format is in spec/runner-tests.md.
parts:
  - &ok {observation: {ok: true}}
  - &passes {checks: {A: *ok}, answer: {ok: true}}
  - &fails {checks: {A: *ok}, answer: {ok: false}}
  - &unsent {checks: {A: *ok}}
  - &binds-x {bind: {observation: {x: {$bind: x}}}, answer: {x: 1}}
  - &table {p: [{reply: r}]}
  - &then-passes {steps: [*passes]}
tests:
  # What is sent
  - id: only-the-listed-members-are-sent
    rule: P-1
    note: no expectation, id, port table or other part of the step
    world: {secret: [1, {a: null}]}
    needs: [clock]
    steps:
      - op: open
        args: {a: 1}
        extra_ms: 5
        ports: {p: [{when: {a: 1}, reply: r}]}
        require: *ok
        bind: *ok
        poll: {until: *ok, tries: 2, every_ms: 0}
        checks: {A: *ok, B: *ok}
        answer: {ok: true}
    outcomes: ppp
  - id: at-is-sent-only-if-the-step-has-one
    rule: P-1
    note: and nobody waits for it
    steps: [{at: 0, answer: {}}, {answer: {}}, {at: 86400000000, answer: {}}, {at: 0.5, answer: {}}]
    outcomes: p
  - id: worlds-and-args-are-literal
    rule: P-1
    world: {$ref: [a], $$b: {$nope: 1}, __proto__: {a: 1}}
    steps: [{args: {$ref: [a], $$b: {$not: 1}, __proto__: {a: 1}, e: {}, f: [], g: null}, answer: {}}]
    outcomes: p
  - id: any-text-is-sent-on-one-line
    rule: P-1
    steps: [{op: "é \"op\"", args: {"k\n😀": "\r\n\0\x1f\x7f\u2028\\\"<&>\uffff😀"}, answer: {}}]
    outcomes: p
  - id: each-answer-is-awaited
    rule: P-1
    begin: [{wait: 0.1}, {result: null}]
    steps: [{does: [{wait: 0.1}, {result: {}}]}, {does: [{wait: 0.1}, {result: {}}]}]
    outcomes: p
  - id: begin-and-end-may-answer-anything
    rule: P-1
    cases:
      - {begin: [{result: false}], steps: [*passes], end: [{result: [1]}]}
      - {begin: [{result: {error: x, decline: y}}], steps: [*passes], end: [{result: bye}]}
    outcomes: pp pp
  - id: seq-runs-on-through-cases-polls-and-ports
    rule: P-2
    cases:
      - steps:
          - {when: {x: 1}}
          - ports: *table
            poll: {until: *ok, tries: 2, every_ms: 0}
            exchanges: [[{call: p, reply: r}, {result: {}}], [{call: p, reply: r}, {result: {}}]]
      - *then-passes
    outcomes: p pp
  - id: seq-starts-again-in-a-new-process
    rule: P-2
    cases: [{steps: [*passes, {does: [{exit: 1}]}], fault: true}, *then-passes]
    outcomes: pe pp
  - id: integers-are-written-plainly
    rule: P-3
    world: {n: [1000000, 1000000000000000, 9007199254740991, -9007199254740991]}
    steps: [{at: 3000000000, args: {a: ~2.0, b: [~1e3], c: ~1.5e10}, answer: {}}]
    outcomes: p
  - id: computed-integers-are-written-plainly
    rule: P-3
    steps:
      - {bind: {observation: {x: {$bind: x}}}, answer: {x: [~7.0, ~1e15]}}
      - template: {x: {$ref: [x]}, sum: {$sum: [0.5, 0.5, 4000000000]}}
        sent: {x: [7, 1000000000000000], sum: 4000000001}
        ports: {p: [{reply: {$ref: [call, n]}}]}
        does: [{call: p, args: {n: ~3.0}, reply: 3}, {result: {}}]
    outcomes: p
  - id: other-numbers-keep-their-value
    rule: P-3
    steps: [{args: {n: [0.1, -0.30000000000000004, ~1e-7, ~5e-324, ~1e+21, ~1.7976931348623157e+308, ~9223372036854776000]}, answer: {}}]
    outcomes: p

  # Checks
  - id: cases-are-played-in-bundle-order
    rule: R-3
    cases:
      - {world: {n: 3}, steps: [{op: c, answer: {}}]}
      - {world: {n: 1}, steps: [{op: a, answer: {}}, {op: c, answer: {}}]}
      - {world: {n: 3}, steps: [{op: c, answer: {}}]}
    outcomes: p p p
  - id: cases-that-are-not-sent-are-left-out
    rule: R-3
    declares: {claims: [A]}
    claimed: [A]
    cases: [*then-passes, {steps: [{checks: {B: *ok}}]}, *then-passes]
    outcomes: pp cc pp
  - {id: a-fail-does-not-abandon-the-case, rule: R-13, steps: [*fails, *passes, *fails], outcomes: fpfp, status: failed}
  - id: each-check-has-its-own-outcome
    rule: R-13
    steps:
      - {checks: {A: *ok, B: {observation: {n: 1}}}, answer: {ok: false, n: 1}}
      - {checks: {B: *ok, A: {observation: {n: 1}}}, answer: {ok: true, n: 2}}
    outcomes: fppfp
    verdicts: {A: fail, B: pass, protocol: pass}
  - id: the-scope-has-just-what-is-listed
    rule: R-13
    steps:
      - {at: 5, args: {a: 1}, checks: {A: {at: 5, args: {$eq: {a: 1}}, calls: {$eq: {}}, observation: {$eq: {b: 2}}}}, answer: {b: 2}}
      - {checks: {A: {at: {$type: absent}, call: {$type: absent}, world: {$type: absent}}}, answer: {}}
    outcomes: ppp
  - {id: a-null-pattern-is-a-pattern, rule: R-13, steps: [{checks: {A: null, B: false}, answer: {}}], outcomes: ffp}

  # Error lines
  - id: an-error-line-abandons-the-case-but-keeps-the-subject
    rule: R-8
    cases: [{steps: [*passes, *fails, {checks: {A: {$all: []}}, does: [{error: broken}]}, *unsent]}, *then-passes]
    outcomes: pfeee pp
  - {id: an-empty-error-is-an-error, rule: R-8, steps: [{checks: {A: {$not: *ok}}, does: [{error: ""}]}], outcomes: ee, status: failed}
  - id: an-observation-has-to-be-an-object
    rule: R-8
    cases:
      - steps: [{checks: {A: {$all: []}}, answer: null}, *unsent]
      - steps: [{checks: {A: {$all: []}}, answer: []}]
      - steps: [{checks: {A: {$all: []}}, answer: refused}]
      - steps: [{answer: true}]
    outcomes: eee ee ee e
  - {id: an-error-at-begin, rule: R-8, cases: [{begin: [{error: "no"}], steps: [*unsent]}, *then-passes], outcomes: ee pp}
  - id: an-error-at-end-fails-only-the-protocol-check
    rule: R-8
    cases: [{steps: [*passes], end: [{error: "no"}]}, *then-passes]
    outcomes: pe pp
    verdicts: {A: pass, protocol: error}
    status: failed
  - id: end-is-sent-once
    rule: R-8
    cases: [{steps: [{does: [{error: a}]}], end: [{error: b}]}, *then-passes]
    outcomes: e pp
  - id: an-error-leaves-unclaimed-checks-alone
    rule: R-8
    declares: {claims: [A]}
    claimed: [A]
    steps: [{checks: {A: *ok, B: *ok}, does: [{error: a}]}, {checks: {B: *ok}}]
    outcomes: ecce

  # when
  - id: when-decides-by-bound-values
    rule: R-9
    steps: [*binds-x, {op: a, when: {x: 2}}, {op: b, when: {x: 1}, answer: {}}, *passes]
    outcomes: pp
  - id: when-can-refer-to-bound-values
    rule: R-9
    steps: [*binds-x, {op: a, when: {x: {$ref: [x]}}, answer: {}}, {op: b, when: {x: {$ref: [y]}}}]
    outcomes: p
  - id: when-sees-only-bound-values
    rule: R-9
    steps:
      - *binds-x
      - {op: a, at: 1, when: {$any: [{args: {}}, {at: 1}, {observation: {}}, {calls: {}}]}}
      - {op: b, when: {$eq: {x: 1}}, answer: {}}
    outcomes: p
  - id: a-skipped-step-does-nothing
    rule: R-9
    steps: [{when: {x: 1}, template: {a: {$ref: [x]}}, require: false, bind: false}, *passes]
    outcomes: pp
  - {id: when-null-is-a-pattern, rule: R-9, steps: [{when: null}, {when: false}, *passes], outcomes: pp}

  # template
  - id: a-template-is-evaluated
    rule: R-10
    steps:
      - *binds-x
      - template: {a: [{$ref: [x]}], b: {$concat: [v, {$ref: [x]}]}, $$c: null, __proto__: {d: 1}}
        sent: {a: [1], b: v1, $c: null, __proto__: {d: 1}}
        checks: {A: {args: {b: v1}}}
        answer: {}
    outcomes: pp
  - id: a-template-may-be-one-operator
    rule: R-10
    steps:
      - {bind: {observation: {$bind: x}}, answer: {$ref: [y], $$z: 1}}
      - {template: {$ref: [x]}, sent: {$ref: [y], $$z: 1}, answer: {}}
    outcomes: p
  - id: a-template-with-an-absent-part-is-not-sent
    rule: R-10
    cases: [{steps: [*passes, {template: {a: [{$ref: [x]}]}, checks: {A: *ok}}, *unsent]}, *then-passes]
    outcomes: peee pp
  - {id: a-template-has-to-give-an-object, rule: R-10, steps: [*binds-x, {template: {$ref: [x]}}], outcomes: e}
  - id: a-template-sees-only-bound-values
    rule: R-10
    cases:
      - steps: [*passes, {template: {a: {$ref: [observation]}}}]
      - steps: [{at: 1, template: {a: {$ref: [at]}}}]
    outcomes: pe e

  # poll
  - id: polling-stops-at-a-match
    rule: R-11
    steps:
      - poll: {until: *ok, tries: 9, every_ms: 1}
        checks: {A: *ok}
        require: *ok
        exchanges: [[{result: {}}], [{result: {ok: false}}], [{result: {ok: true}}]]
    outcomes: pp
  - id: polling-does-not-wait-after-the-last-exchange
    rule: R-11
    steps:
      - {poll: {until: *ok, tries: 9, every_ms: 3600000}, answer: {ok: true}}
      - {poll: {until: *ok, tries: 1, every_ms: 3600000}, answer: {}}
    outcomes: p
  - id: running-out-of-tries-is-no-failure
    rule: R-11
    steps:
      - poll: {until: *ok, tries: 3, every_ms: 0}
        checks: {A: {observation: {n: 3}}, B: {observation: {n: 1}}}
        exchanges: [[{result: {n: 1}}], [{result: {n: 2}}], [{result: {n: 3}}]]
      - *passes
    outcomes: pfpp
  - id: polling-waits-between-tries
    rule: R-11
    steps: [{at: 7, args: {a: 1}, poll: {until: *ok, tries: 3, every_ms: 200}, exchanges: [[{result: {}}], [{result: {}}], [{result: {}}]]}]
    outcomes: p
  - id: only-the-last-exchange-has-calls-and-captures
    rule: R-11
    steps:
      - ports: *table
        poll: {until: {calls: {p: [{index: 0}]}}, tries: 3, every_ms: 0}
        checks: {A: {calls: {p: [{args: {n: 3}, index: 0}]}}}
        bind: {observation: {x: {$bind: x}}}
        exchanges:
          - [{call: p, reply: r}, {call: p, reply: r}, {result: {x: 1}}]
          - [{call: p, args: {n: 3}, reply: r}, {result: {x: 2}}]
      - {template: {x: {$ref: [x]}}, sent: {x: 2}, answer: {}}
    outcomes: pp
  - id: an-error-ends-polling
    rule: R-11
    steps: [{poll: {until: *ok, tries: 5, every_ms: 0}, checks: {A: {$all: []}}, exchanges: [[{result: {}}], [{error: a}]]}]
    outcomes: ee

  # require
  - {id: a-met-require-changes-nothing, rule: R-12, steps: [{require: {observation: {}}, checks: {A: *ok}, answer: {}}, *passes], outcomes: fpp}
  - id: an-unmet-require-leaves-the-steps-checks-as-errors
    rule: R-12
    cases:
      - steps: [*passes, {require: {observation: {n: 1}}, checks: {A: *ok, B: false}, answer: {ok: true}}, *unsent]
      - *then-passes
    outcomes: peeee pp
  - id: require-holds-whatever-is-claimed
    rule: R-12
    declares: {claims: [A]}
    claimed: [A]
    steps: [{require: *ok, checks: {B: *ok}, answer: {}}, *unsent]
    outcomes: cee
    status: failed
  - id: require-null-is-a-pattern
    rule: R-12
    cases: [{steps: [{require: null, answer: {}}]}, {steps: [{require: false, answer: {}}]}]
    outcomes: e e

  # bind
  - id: captures-last-for-the-rest-of-the-case
    rule: R-14
    steps:
      - *binds-x
      - {bind: {observation: {y: {$bind: y}}}, answer: {y: null}}
      - {checks: {A: {x: 1, y: null}, B: {observation: {n: {$ref: [x]}}}}, answer: {n: 1}}
    outcomes: ppp
  - id: captures-end-with-the-case
    rule: R-14
    cases: [{steps: [*binds-x]}, {steps: [{checks: {A: {x: {$type: absent}}}, answer: {}}]}]
    outcomes: p pp
  - id: a-capture-replaces-an-earlier-one-after-the-checks
    rule: R-14
    steps:
      - *binds-x
      - {bind: {observation: {x: {$bind: x}, old: {$ref: [x]}}}, checks: {A: {x: 1}}, answer: {x: 2, old: 1}}
      - {checks: {A: {x: 2}}, answer: {}}
    outcomes: ppp
  - id: an-unmatched-bind-abandons-but-keeps-outcomes
    rule: R-14
    cases:
      - steps: [{bind: {observation: {x: {$bind: x}}}, checks: {A: *ok, B: false}, answer: {ok: true}}, *unsent]
      - *then-passes
    outcomes: pfee pp
  - {id: bind-null-is-a-pattern, rule: R-14, steps: [{bind: null, answer: {}}], outcomes: e}
  - id: bind-follows-a-failed-check
    rule: R-14
    steps: [{bind: {observation: {x: {$bind: x}}}, checks: {A: *ok}, answer: {x: 1}}, {checks: {A: {x: 1}}, answer: {}}]
    outcomes: fpp
  - id: any-value-under-any-name-is-captured
    rule: M-15
    steps:
      - at: 4
        bind: {at: {$bind: __proto__}, observation: {a: {$bind: constructor}, b: {$bind: $b}}}
        answer: {a: {deep: [null]}, b: false}
      - template: {v: [{$ref: [__proto__]}, {$ref: [constructor]}, {$ref: [$b]}]}
        sent: {v: [4, {deep: [null]}, false]}
        answer: {}
    outcomes: p
  - id: every-part-captures
    rule: M-17
    steps:
      - bind: {observation: {a: [{$bind: w}, {$bind: x}], b: {$all: [{$bind: y}, {$lower: {$bind: z}}]}}}
        answer: {a: [1, 2], b: UP}
      - {checks: {A: {w: 1, x: 2, y: UP, z: up}}, answer: {}}
    outcomes: pp
  - id: only-the-first-matching-branch-captures
    rule: M-17
    steps:
      - bind: {observation: {a: {$any: [[{$bind: x}, 9], [1, {$bind: y}], {$bind: z}]}}}
        answer: {a: [1, 2]}
      - {checks: {A: {x: {$type: absent}, y: 2, z: {$type: absent}}}, answer: {}}
    outcomes: pp
  - id: a-failed-branch-overwrites-nothing
    rule: M-17
    steps:
      - bind: {observation: {a: [{$bind: x}, {$any: [{$all: [{$bind: x}, 9]}, 2]}]}}
        answer: {a: [1, 2]}
      - {checks: {A: {x: 1}}, answer: {}}
    outcomes: pp
  - id: only-the-first-matching-item-captures
    rule: M-17
    steps:
      - bind: {observation: {a: {$count: [[{$bind: x}, true], {$bind: n}]}}}
        answer: {a: [[a, false], [b, true], [c, true], [d, false]]}
      - {checks: {A: {x: b, n: 2}}, answer: {}}
    outcomes: pp
  - id: a-count-of-none-captures-no-item
    rule: M-17
    steps:
      - {bind: {observation: {a: {$count: [[{$bind: x}, true], 0]}}}, answer: {a: [[a, false]]}}
      - {checks: {A: {x: {$type: absent}}}, answer: {}}
    outcomes: pp
  - id: not-captures-nothing
    rule: M-17
    steps:
      - {bind: {observation: {a: {$not: [{$bind: x}, 9]}, b: {$not: {$not: {$bind: y}}}}}, answer: {a: [1, 2], b: 3}}
      - {checks: {A: {x: {$type: absent}, y: {$type: absent}}}, answer: {}}
    outcomes: pp
  - id: the-later-capture-wins
    rule: M-17
    steps:
      - bind: {observation: {a: [{$bind: x}, {$bind: x}], b: {$count: [{$bind: y}, {$bind: y}]}}}
        answer: {a: [1, 2], b: [item]}
      - {checks: {A: {x: 2, y: 1}}, answer: {}}
    outcomes: pp
  - id: only-bind-keeps-captures
    rule: M-17
    steps:
      - *binds-x
      - when: {x: {$bind: a}}
        ports: {p: [{when: {$bind: b}, reply: r}]}
        poll: {until: {args: {$bind: c}}, tries: 2, every_ms: 0}
        require: {args: {$bind: d}}
        bind: {}
        does: [{call: p, reply: r}, {result: {}}]
      - {checks: {A: {args: {$bind: e}}}, bind: {}, answer: {}}
      - {op: last, when: {$eq: {x: 1}}, answer: {}}
    outcomes: pp
  - id: a-shared-pattern-captures
    rule: M-16
    family: {patterns: [{x: {$bind: x}}]}
    steps: [{bind: {observation: {$use: 0}}, answer: {x: 1}}, {checks: {A: {x: 1}}, answer: {}}]
    outcomes: pp

  # Ports
  - id: the-first-matching-row-replies
    rule: P-9
    steps:
      - ports: {p: [{when: {k: a}, reply: 1}, {when: {k: {$type: string}}, reply: 2}, {reply: 3}, {reply: 4}]}
        does:
          - {call: p, args: {k: b}, reply: 2}
          - {call: p, args: {k: a, more: 1}, reply: 1}
          - {call: p, reply: 3}
          - {call: p, args: {k: a}, reply: 1}
          - {result: {}}
    outcomes: p
  - id: a-reply-may-be-null-or-false
    rule: P-9
    steps:
      - ports: {p: [{when: null, reply: 1}, {reply: null}], q: [{reply: false}]}
        checks: {A: {calls: {p: [{reply: null}], q: [{reply: false}]}}}
        does: [{call: p, reply: null}, {call: q, reply: false}, {result: {}}]
    outcomes: pp
  - id: a-row-sees-bound-values-args-at-and-call
    rule: P-9
    steps:
      - *binds-x
      - at: 7
        args: {a: 2}
        ports:
          p:
            - when: {x: {$ref: [x]}, a: {$ref: [args, a]}, at: {$ref: [at]}, c: {$ref: [call, x]}}
              reply: {$$v: [{$ref: [x]}, {$ref: [args, a]}, {$sum: [{$ref: [at]}, 1]}, {$ref: [call, d]}]}
        checks: {A: {call: {$type: absent}}}
        does: [{call: p, args: {x: 1, a: 2, at: 7, c: 1, d: {$ref: [x]}}, reply: {$v: [1, 2, 8, {$ref: [x]}]}}, {result: {}}]
    outcomes: pp
  - id: a-row-does-not-see-an-earlier-poll
    rule: P-9
    steps:
      - ports: {p: [{when: {n: {$ref: [observation, n]}}, reply: stale}, {reply: r}]}
        poll: {until: *ok, tries: 2, every_ms: 0}
        exchanges: [[{result: {n: 1}}], [{call: p, args: {n: 1}, reply: r}, {result: {}}]]
    outcomes: p
  - id: calls-are-logged-by-port-and-counted-together
    rule: P-9
    steps:
      - ports: {p: [{reply: r}], __proto__: [{reply: s}], $idle: []}
        checks:
          A:
            calls:
              $eq:
                p: [{args: {n: 1}, reply: r, index: 0}, {args: {}, reply: r, index: 2}]
                __proto__: [{args: {}, reply: s, index: 1}]
                $$idle: []
        does: [{call: p, args: {n: 1}, reply: r}, {call: __proto__, reply: s}, {call: p, reply: r}, {result: {}}]
      - {ports: *table, checks: {A: {calls: {$eq: {p: []}}}}, answer: {}}
    outcomes: ppp
  - id: calls-are-seen-not-self-reported
    rule: P-9
    steps:
      - {ports: *table, checks: {A: {calls: {p: []}}}, does: [{call: p, reply: r}, {result: {calls: {p: []}}}]}
      - {ports: *table, checks: {A: {calls: {p: [{}]}}}, answer: {calls: {p: [{}]}}}
    outcomes: ffp
  - id: a-call-during-begin
    rule: P-10
    cases: [{steps: [{ports: *table, answer: {}}]}, {begin: [{call: p}], steps: [{ports: *table, checks: {A: *ok}}], fault: true}]
    outcomes: p ee
  - id: a-call-during-end
    rule: P-10
    cases: [{steps: [{ports: *table, checks: {A: *ok}, answer: {ok: true}}], end: [{call: p}], fault: true}, *then-passes]
    outcomes: pe pp
  - {id: a-call-during-hello, rule: P-10, declares: null, hello: [{call: p}], steps: [*unsent], outcomes: ee}
  - id: a-call-with-no-table
    rule: P-10
    cases:
      - {steps: [{ports: *table, answer: {}}, {checks: {A: *ok}, does: [{call: p}]}], fault: true}
      - {steps: [{ports: *table, does: [{call: constructor}]}], fault: true}
    outcomes: ee e
  - id: a-call-with-no-matching-row
    rule: P-10
    cases: [{steps: [{ports: {p: [{when: {k: a}, reply: r}]}, does: [{call: p, args: {k: b}}]}], fault: true}, *then-passes]
    outcomes: e pp
  - id: a-reply-that-is-absent
    rule: P-10
    note: the next row is not tried
    cases: [{steps: [{ports: {p: [{reply: [{$ref: [call, k]}]}, {reply: r}]}, does: [{call: p}]}], fault: true}, *then-passes]
    outcomes: e pp
