# Patterns and values (spec/matching.md). The format is in spec/runner-tests.md.
defaults:
  family:
    patterns: [{a: 1}, {$type: string}, {$ref: [args, n]}, null]
  args: {n: 2, half: 0.5, who: ada, tags: [a, b], none: null, flag: true, map: {"0": zero, k: [1]}}
tests:
  - {id: one-is-one-however-spelt, rule: M-1, pattern: 1, matches: [1, ~1.0, ~1e0, ~10E-1, ~0.1e+1], differs: [2, 1.5, -1]}
  - {id: pattern-spelt-with-a-fraction, rule: M-1, pattern: ~1.0, matches: [1, ~1.0], differs: ["1.0", true]}
  - {id: one-is-not-true, rule: M-1, pattern: 1, differs: [true, "1", [1]]}
  - {id: true-is-not-one, rule: M-1, pattern: true, matches: [true], differs: [1, ~1.0, "true", false, {}]}
  - {id: false-is-only-false, rule: M-1, pattern: false, matches: [false], differs: [0, "", null, [], ~absent]}
  - {id: minus-zero-is-zero, rule: M-1, pattern: 0, matches: [0, ~-0, ~-0.0, ~0e5], differs: [false, null, "", "0", ~absent]}
  - {id: minus-zero-is-zero-deep-down, rule: M-1, pattern: {$eq: [{a: 0}]}, matches: [[{a: ~-0.0}]], differs: [[{a: false}]]}
  - {id: null-is-not-absent, rule: M-1, pattern: null, matches: [null], differs: [~absent, false, 0, "", "null", {}]}
  - {id: empty-string-is-only-itself, rule: M-1, pattern: "", matches: [""], differs: [" ", null, 0, false, [], ~absent]}
  - {id: digits-in-a-string-are-no-number, rule: M-1, pattern: "1", matches: ["1"], differs: [1, "1.0", "01"]}
  - {id: numbers-are-doubles, rule: M-1, pattern: ~9007199254740992, matches: [~9007199254740993, ~9.007199254740992e15], differs: [~9007199254740994, 9007199254740991]}
  - {id: numbers-past-64-bits-are-doubles, rule: M-1, pattern: {$eq: [~1e+22]}, matches: [[~10000000000000000000001]], differs: [[~1.000000000000001e22]]}
  - {id: numbers-have-no-tolerance, rule: M-1, pattern: 0.3, matches: [~0.30, ~0.299999999999999999], differs: [0.30000000000000004, 0.30000001192092896]}
  - {id: strings-beyond-the-bmp, rule: M-1, pattern: "😀", matches: ["😀", '~"\ud83d\ude00"', '~"\uD83D\uDE00"'], differs: ["😁", "\uF600", "??"]}
  - {id: strings-are-not-normalised, rule: M-1, pattern: "\u00e9", matches: ['~"\u00e9"', "\u00e9"], differs: ["e\u0301", e, "\u00c9"]}
  - {id: strings-keep-case-and-space, rule: M-1, pattern: ok, matches: [ok], differs: [OK, "ok ", " ok", "ok\n", okay]}
  - {id: strings-go-on-past-nul, rule: M-1, pattern: "a\0b", matches: ["a\0b"], differs: [a, "a\0c"]}
  - {id: every-escape-is-read, rule: M-1, pattern: "\"\\/\b\f\n\r\t", matches: ['~"\"\\\/\b\f\n\r\t"', '~"\u0022\u005c\u002f\u0008\u000c\u000a\u000d\u0009"'], differs: ['"\/bfnrt']}
  - {id: key-order-never-matters, rule: M-1, pattern: {$eq: {a: 1, b: {c: 2, d: 3}}}, matches: ['~{"b":{"d":3,"c":2},"a":1}'], differs: [{a: 1, b: {c: 3, d: 2}}]}
  - {id: absent-does-not-equal-absent, rule: M-1, pattern: {$eq: {$ref: [nothing]}}, differs: [~absent, null]}
  - {id: empty-containers-differ, rule: M-1, pattern: {$eq: [{}, []]}, matches: [[{}, []]], differs: [[[], []], [{}, {}], [null, null]]}

  - {id: escaped-key-in-a-pattern, rule: M-3, pattern: {$$ref: 1}, matches: [{$ref: 1}], differs: [{$$ref: 1}, {ref: 1}]}
  - {id: escape-removes-one-dollar, rule: M-3, pattern: {$$$a: 1, $$: 2}, matches: [{$$a: 1, $: 2}], differs: [{$a: 1, $: 2}, {$$a: 1, "": 2}]}
  - {id: escaped-key-in-a-value, rule: M-3, pattern: {$eq: {$$sum: [1], b: {$$not: 2}}}, matches: [{$sum: [1], b: {$not: 2}}], differs: [{$$sum: [1], b: {$$not: 2}}]}
  - {id: other-dollars-are-plain, rule: M-3, pattern: {a$$: $$b, c: $ref}, matches: [{a$$: $$b, c: $ref}], differs: [{a$$: $b, c: $ref}]}
  - {id: ref-steps-are-not-unescaped, rule: M-3, args: {$$k: 1, $k: 2}, pattern: {$ref: [args, $$k]}, matches: [1], differs: [2]}

  - {id: objects-match-by-subset, rule: M-4, pattern: {a: 1}, matches: [{a: 1}, {a: 1, b: 2}], differs: [{b: 2}, {a: 2}, {A: 1}, {}]}
  - {id: every-member-has-to-match, rule: M-4, pattern: {a: 1, b: 2, c: 3}, matches: [{a: 1, b: 2, c: 3}], differs: [{a: 0, b: 2, c: 3}, {a: 1, b: 0, c: 3}, {a: 1, b: 2}]}
  - {id: empty-object-needs-an-object, rule: M-4, pattern: {}, matches: [{}, {a: 1}], differs: [[], null, "", 0, ~absent]}
  - {id: null-member-has-to-be-there, rule: M-4, pattern: {a: null}, matches: [{a: null}], differs: [{}]}
  - {id: subset-at-every-depth, rule: M-4, pattern: {a: [{b: {c: 1}}]}, matches: [{a: [{b: {c: 1, d: 2}, e: 3}]}], differs: [{a: [{b: {}}]}, {a: [{b: 1}]}]}
  - {id: arrays-match-in-length-and-order, rule: M-4, pattern: [1, 2], matches: [[1, ~2.0]], differs: [[2, 1], [1], [1, 2, 3], [], {"0": 1, "1": 2, length: 2}]}
  - {id: empty-array-needs-an-empty-array, rule: M-4, pattern: [], matches: [[]], differs: [[null], {}, "", null, ~absent]}
  - {id: a-string-is-no-array, rule: M-4, pattern: [a, b], matches: [[a, b]], differs: [ab]}
  - {id: an-array-is-no-object, rule: M-4, pattern: {"0": a, length: 1}, matches: [{"0": a, length: 1}], differs: [[a], a]}
  - {id: a-short-array-has-no-absent-item, rule: M-4, pattern: [{$type: absent}], differs: [[], [null]]}
  - {id: absent-has-no-absent-members, rule: M-4, pattern: {a: {$type: absent}}, matches: [{}], differs: [~absent, null, [], 1]}
  - {id: proto-is-an-ordinary-key, rule: M-4, pattern: {__proto__: {a: 1}}, matches: [{__proto__: {a: 1}}], differs: [{}, {a: 1}, {__proto__: {a: 2}}]}
  - {id: proto-lends-no-members, rule: M-4, pattern: {a: 1}, differs: [{__proto__: {a: 1}}]}
  - {id: inherited-names-are-absent, rule: M-4, pattern: {constructor: {$type: absent}, toString: {$type: absent}, __proto__: {$type: absent}, __class__: {$type: absent}}, matches: [{}], differs: [{constructor: 1}, {__proto__: null}]}
  - {id: odd-keys-are-plain, rule: M-4, pattern: {"": 1, a.b: 2, "😀": 3}, matches: ['~{"":1,"a.b":2,"\ud83d\ude00":3}'], differs: [{"": 1, a: {b: 2}, "😀": 3}]}

  - {id: eq-is-not-by-subset, rule: M-5, pattern: {$eq: {a: [1]}}, matches: [{a: [~1.0]}], differs: [{a: [1], b: 2}, {a: [1], b: null}, {}, {a: [true]}, {a: [1, 1]}]}
  - {id: eq-is-exact-at-every-depth, rule: M-5, pattern: {$eq: [{a: {}}]}, matches: [[{a: {}}]], differs: [[{a: {b: 1}}], [{a: {}, b: 1}]]}
  - {id: eq-tells-null-members-apart, rule: M-5, pattern: {$eq: {a: null}}, matches: [{a: null}], differs: [{b: null}, {}]}
  - {id: eq-null, rule: M-5, pattern: {$eq: null}, matches: [null], differs: [~absent, false]}
  - {id: eq-keeps-a-proto-key, rule: M-5, pattern: {$eq: {__proto__: {}}}, matches: [{__proto__: {}}], differs: [{}, {a: {}}]}
  - {id: bare-ref-is-eq, rule: M-5, pattern: {$ref: [args, map]}, matches: [{"0": zero, k: [1]}], differs: [{"0": zero, k: [1], more: 1}]}

  - {id: all-needs-every-part, rule: M-6, pattern: {$all: [{a: 1}, {b: 2}, {c: 3}]}, matches: [{a: 1, b: 2, c: 3}], differs: [{b: 2, c: 3}, {a: 1, c: 3}, {a: 1, b: 2}]}
  - {id: all-of-none-matches-anything, rule: M-6, pattern: {$all: []}, matches: [1, null, false, ~absent]}
  - {id: any-needs-one-branch, rule: M-7, pattern: {$any: [a, null, {b: 1}]}, matches: [a, null, {b: 1, c: 2}], differs: [b, {}, ~absent]}
  - {id: any-of-none-matches-nothing, rule: M-7, pattern: {$any: []}, differs: [1, null, [], ~absent]}
  - {id: any-can-admit-absent, rule: M-7, pattern: {$any: [1, {$type: absent}]}, matches: [1, ~absent], differs: [null]}
  - {id: not-inverts, rule: M-8, pattern: {$not: 1}, matches: [2, true, null, ~absent], differs: [1, ~1.0]}
  - {id: not-null, rule: M-8, pattern: {$not: null}, matches: [~absent, false], differs: [null]}
  - {id: not-twice, rule: M-8, pattern: {$not: {$not: {a: 1}}}, matches: [{a: 1, b: 2}], differs: [{}, ~absent]}
  - {id: not-of-an-absent-value-matches, rule: M-8, pattern: {$not: {$ref: [nothing]}}, matches: [1, null, ~absent]}
  - {id: not-of-a-wrong-type-matches, rule: M-8, pattern: {$not: {$lte: 1}}, matches: [a, null, 2], differs: [1]}

  - {id: type-null, rule: M-9, pattern: {$type: "null"}, matches: [null], differs: [~absent, false, 0, "null", {}]}
  - {id: type-boolean, rule: M-9, pattern: {$type: boolean}, matches: [true, false], differs: [0, 1, "true", null, ~absent]}
  - {id: type-number, rule: M-9, pattern: {$type: number}, matches: [0, -1.5, ~1e300], differs: [true, "1", null, ~absent]}
  - {id: type-integer, rule: M-9, pattern: {$type: integer}, matches: [0, -3, ~2.0, ~1.5e1, ~-0.0], differs: [2.5, -0.5, ~1e-300, true, "2", ~absent]}
  - {id: type-integer-has-no-upper-bound, rule: M-9, pattern: {$type: integer}, matches: [~1e300, ~18446744073709551616, ~-1e19]}
  - {id: type-string, rule: M-9, pattern: {$type: string}, matches: ["", "1"], differs: [1, [a], null, ~absent]}
  - {id: type-array, rule: M-9, pattern: {$type: array}, matches: [[], [1]], differs: [{}, a, null, ~absent]}
  - {id: type-object, rule: M-9, pattern: {$type: object}, matches: [{}, {a: 1}], differs: [[], null, a, ~absent]}
  - {id: type-absent, rule: M-9, pattern: {$type: absent}, matches: [~absent], differs: [null, false, 0, "", [], {}]}

  - {id: lte-includes-its-bound, rule: M-10, pattern: {$lte: 10}, matches: [10, ~10.0, 9, -11], differs: [10.000000000000002, 100]}
  - {id: gte-includes-its-bound, rule: M-10, pattern: {$gte: 10}, matches: [10, 100, ~1e300], differs: [9.999999999999998, 9, -11]}
  - {id: lte-needs-a-number, rule: M-10, pattern: {$lte: 1}, differs: [false, true, "0", null, [], ~absent]}
  - {id: gte-needs-a-number, rule: M-10, pattern: {$gte: 0}, matches: [~-0.0], differs: [false, true, "1", null, [], ~absent]}
  - {id: bounds-have-to-be-numbers, rule: M-10, pattern: {$any: [{$lte: "5"}, {$gte: null}, {$lte: true}, {$gte: {$ref: [nothing]}}, {$lte: {$ref: [nothing]}}]}, differs: [0, 1, "4", "5"]}
  - {id: bounds-are-evaluated, rule: M-10, pattern: {$all: [{$gte: {$ref: [args, half]}}, {$lte: {$sum: [{$ref: [args, n]}, 1]}}]}, matches: [0.5, 3], differs: [0.25, 3.5]}

  - {id: in-a-literal-array, rule: M-11, pattern: {$in: [1, a, null]}, matches: [~1.0, a, null], differs: [true, "1", [1], ~absent]}
  - {id: in-compares-deeply, rule: M-11, pattern: {$in: [{a: 1}, [2]]}, matches: [{a: 1}, [2]], differs: [{a: 1, b: 2}, {}, 2]}
  - {id: in-a-referenced-array, rule: M-11, pattern: {$in: {$ref: [args, tags]}}, matches: [a, b], differs: [c, [a, b]]}
  - {id: in-needs-an-array, rule: M-11, pattern: {$any: [{$in: {$ref: [args, who]}}, {$in: {$ref: [args, map]}}, {$in: {$ref: [nothing]}}, {$in: []}]}, differs: [a, ada, k, zero, ~absent]}
  - {id: in-an-array-with-an-absent-part, rule: M-11, pattern: {$in: [1, {$ref: [nothing]}]}, differs: [1, null, ~absent]}

  - {id: contains-a-substring, rule: M-12, pattern: {$contains: ell}, matches: [hello, ell, ella, bell], differs: [el, hELLo, ""]}
  - {id: contains-needs-a-string, rule: M-12, pattern: {$contains: "1"}, matches: ["212"], differs: [1, ["1"], {"1": 1}, ~absent]}
  - {id: contains-the-empty-string, rule: M-12, pattern: {$contains: ""}, matches: ["", a], differs: [null, [], ~absent]}
  - {id: contains-is-no-regular-expression, rule: M-12, pattern: {$contains: a.*c}, matches: [xa.*cx], differs: [abc]}
  - {id: contains-needs-a-string-operand, rule: M-12, pattern: {$any: [{$contains: {$ref: [args, n]}}, {$contains: {$ref: [nothing]}}]}, differs: ["2", undefined, ""]}
  - {id: contains-beyond-the-bmp, rule: M-12, pattern: {$contains: {$concat: ["😀", {$ref: [args, who]}]}}, matches: ["x😀adax"], differs: ["😁ada"]}

  - {id: lower-lowers-the-value, rule: M-13, pattern: {$lower: "az@[1"}, matches: ["AZ@[1", "aZ@[1"], differs: ["az`{1", b]}
  - {id: lower-leaves-the-pattern, rule: M-13, pattern: {$lower: A}, differs: [A, a]}
  - {id: lower-is-ascii-only, rule: M-13, pattern: {$lower: "Éa"}, matches: ["ÉA"], differs: ["éa"]}
  - {id: lower-leaves-kelvin-and-dotted-i, rule: M-13, pattern: {$lower: {$any: [k, {$contains: i}]}}, matches: [K, I], differs: ["\u212a", "\u0130"]}
  - {id: lower-needs-a-string, rule: M-13, pattern: {$lower: {$all: []}}, matches: [""], differs: [1, null, [A], ~absent]}

  - {id: count-exactly, rule: M-14, pattern: {$count: [a, 2]}, matches: [[a, b, a]], differs: [[a], [a, a, a], []]}
  - {id: count-some, rule: M-14, pattern: {$count: [{ok: true}, {$gte: 1}]}, matches: [[{ok: false}, {ok: true, n: 1}]], differs: [[], [{ok: 1}, 3]]}
  - {id: count-every, rule: M-14, pattern: {$count: [{$not: a}, 0]}, matches: [[], [a, a]], differs: [[a, b], [null]]}
  - {id: count-needs-an-array, rule: M-14, pattern: {$count: [a, 0]}, matches: [[b]], differs: [null, {}, "", ~absent]}
  - {id: count-as-length, rule: M-14, pattern: {$count: [{$all: []}, {$ref: [args, n]}]}, matches: [[null, false]], differs: [[1], [1, 2, 3], ab]}
  - {id: count-is-a-number, rule: M-14, pattern: {$count: [a, {$any: [true, "1", ~2.0]}]}, matches: [[a, a]], differs: [[a]]}

  - {id: bind-matches-all-but-absent, rule: M-15, pattern: {$bind: x}, matches: [null, false, 0, "", []], differs: [~absent]}
  - {id: one-name-twice-is-no-equality, rule: M-15, pattern: [{$bind: x}, {$bind: x}], matches: [[1, 2]]}
  - {id: use-a-shared-pattern, rule: M-16, pattern: {$use: 0}, matches: [{a: 1, b: 2}], differs: [{a: 2}, a, 0]}
  - {id: use-inside-other-operators, rule: M-16, pattern: {$count: [{$not: {$use: 1}}, 1]}, matches: [[a, 1]], differs: [[a, b]]}
  - {id: use-sees-the-scope, rule: M-16, pattern: {$use: 2}, matches: [2], differs: [3]}
  - {id: use-a-shared-null, rule: M-16, pattern: {$use: 3}, matches: [null], differs: [1, ~absent]}
  - {id: a-capture-is-not-visible-to-its-pattern, rule: M-17, pattern: [{$bind: x}, {$ref: [x]}], differs: [[1, 1]]}

  - {id: ref-follows-members-and-items, rule: M-18, pattern: [{$ref: [args, tags, 0]}, {$ref: [args, map, k, 0]}], matches: [[a, 1]], differs: [[b, 1]]}
  - {id: ref-finds-null, rule: M-18, pattern: {$ref: [args, none]}, matches: [null], differs: [~absent]}
  - {id: ref-past-the-end, rule: M-18, pattern: {$any: [{$ref: [args, tags, 2]}, {$ref: [args, tags, 4294967296]}]}, differs: [null, a, b, ~absent]}
  - {id: ref-through-a-scalar, rule: M-18, pattern: {$any: [{$ref: [args, none, a]}, {$ref: [args, who, 0]}, {$ref: [args, n, a]}]}, differs: [null, a, ada, 2, ~absent]}
  - {id: ref-string-selects-no-item, rule: M-18, pattern: {$any: [{$ref: [args, tags, "0"]}, {$ref: [args, tags, length]}, {$ref: [args, who, length]}]}, differs: [a, 2, 3]}
  - {id: ref-integer-selects-no-member, rule: M-18, pattern: {$ref: [args, map, 0]}, differs: [zero]}
  - {id: ref-digits-select-a-member, rule: M-18, pattern: {$ref: [args, map, "0"]}, matches: [zero]}
  - {id: ref-finds-nothing-inherited, rule: M-18, pattern: {$any: [{$ref: [args, __proto__]}, {$ref: [constructor, name]}, {$ref: [args, constructor, name]}]}, differs: [{}, Object]}
  - {id: ref-finds-data-not-operators, rule: M-18, args: {x: {$sum: [1, 2]}, y: {$type: string}}, pattern: {$any: [{$ref: [args, x]}, {$ref: [args, y]}]}, matches: [{$sum: [1, 2]}, {$type: string}], differs: [3, a]}
  - {id: ref-into-the-observation, rule: M-18, pattern: {a: {$ref: [observation, value, b]}}, matches: [{a: 1, b: 1}], differs: [{a: 1, b: 2}, {}]}
  - {id: an-absent-part-makes-the-whole-absent, rule: M-18, pattern: {$any: [{$eq: {a: {$ref: [nothing]}}}, {$eq: [{$ref: [nothing]}]}]}, differs: [{}, {a: null}, [], [null], ~absent]}

  - {id: concat-strings-and-integers, rule: M-19, pattern: {$concat: [{$ref: [args, who]}, "-", {$ref: [args, n]}]}, matches: [ada-2], differs: [ada-2.0, ada-]}
  - {id: concat-nothing, rule: M-19, pattern: {$concat: []}, matches: [""], differs: [null, ~absent]}
  - {id: concat-gives-a-string, rule: M-19, pattern: {$concat: [1, 2]}, matches: ["12"], differs: [12, 3]}
  - {id: concat-writes-plain-digits, rule: M-19, pattern: {$concat: [~2.0, " ", ~1e15, " ", -9007199254740991, " ", ~-0.0]}, matches: ["2 1000000000000000 -9007199254740991 0"]}
  - {id: concat-refuses-a-fraction, rule: M-19, pattern: {$concat: [{$ref: [args, half]}]}, differs: ["0.5", "0", "1", ""]}
  - {id: concat-refuses-two-to-the-53, rule: M-19, pattern: {$any: [{$concat: [~9007199254740992]}, {$concat: [~-9007199254740992]}]}, differs: ["9007199254740992", "-9007199254740992"]}
  - {id: concat-refuses-other-types, rule: M-19, pattern: {$any: [{$concat: [{$ref: [args, flag]}]}, {$concat: [{$ref: [args, none]}]}, {$concat: [{$ref: [args, tags]}]}, {$concat: [{$ref: [nothing]}]}]}, differs: ["true", "True", "1", "null", "", ab, "a,b", undefined]}

  - {id: sum-adds, rule: M-20, pattern: {$sum: [{$ref: [args, n]}, -0.5, {$sum: [1, 1]}]}, matches: [3.5], differs: ["3.5", 3]}
  - {id: sum-of-nothing, rule: M-20, pattern: {$sum: []}, matches: [0], differs: [null, false, ~absent]}
  - {id: sum-goes-left-to-right, rule: M-20, pattern: {$sum: [0.1, 0.2, 0.3]}, matches: [0.6000000000000001], differs: [0.6]}
  - {id: sum-of-integers-rounds-as-doubles, rule: M-20, pattern: {$sum: [9007199254740991, 1, 1, 1]}, matches: [~9007199254740992], differs: [~9007199254740994]}
  - {id: sum-needs-numbers, rule: M-20, pattern: {$any: [{$sum: [1, {$ref: [args, flag]}]}, {$sum: [1, {$ref: [args, none]}]}, {$sum: [1, {$concat: [1]}]}, {$sum: [1, {$ref: [nothing]}]}]}, differs: [1, 2, "11"]}
  - {id: sum-has-to-be-finite, rule: M-20, pattern: {$lte: {$sum: [~1e+308, ~1e+308]}}, differs: [0]}
