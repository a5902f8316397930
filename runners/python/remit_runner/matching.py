"""The patterns of spec/matching.md, compiled to closures."""

import string
from collections.abc import Callable, Sequence
from typing import TypeAlias

from .errors import Unusable
from .ijson import Json, Object, plain
from .values import (
    ABSENT,
    NUMBER,
    VALUE_OPERATORS,
    compile_value,
    equal,
    is_integer,
    operands,
    operator_of,
)

Captures: TypeAlias = list[tuple[str, Json]]
# (value, scope, captures). After a false result, the caller drops what was captured.
Matcher: TypeAlias = Callable[[Json, Object, Captures], bool]

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_TYPES: dict[str, Matcher] = {
    "null": lambda value, scope, captures: value is None,
    "boolean": lambda value, scope, captures: type(value) is bool,
    "number": lambda value, scope, captures: type(value) in NUMBER,
    "integer": lambda value, scope, captures: is_integer(value),
    "string": lambda value, scope, captures: type(value) is str,
    "array": lambda value, scope, captures: type(value) is list,
    "object": lambda value, scope, captures: type(value) is dict,
    "absent": lambda value, scope, captures: value is ABSENT,
}
_RELATIONS: dict[str, Callable[[Json, Json], bool]] = {
    "$eq": equal,
    "$lte": lambda value, other: type(value) in NUMBER and type(other) in NUMBER and value <= other,
    "$gte": lambda value, other: type(value) in NUMBER and type(other) in NUMBER and value >= other,
    "$in": lambda value, other: type(other) is list and any(equal(value, one) for one in other),
    "$contains": lambda value, other: type(value) is str and type(other) is str and other in value,
}


def matches(pattern: Json, value: Json, scope: Object | None = None) -> bool:
    return compile_pattern(pattern)(value, scope or {}, [])


def compile_pattern(node: Json, shared: Sequence[Matcher] = ()) -> Matcher:
    if type(node) is list:
        return _array([compile_pattern(item, shared) for item in node])
    if type(node) is not dict:
        return _scalar(plain(node))
    operator = operator_of(node)
    if operator is None:
        return _object([(k.removeprefix("$"), compile_pattern(p, shared)) for k, p in node.items()])
    operand = node[operator]
    if operator in VALUE_OPERATORS:
        operator, operand = "$eq", node
    if operator in _RELATIONS:
        relation, other = _RELATIONS[operator], compile_value(operand)
        return lambda value, scope, captures: relation(value, other(scope))
    if operator in ("$all", "$any", "$count"):
        parts = [compile_pattern(item, shared) for item in operands(operator, operand)]
        if operator != "$count":
            return _all(parts) if operator == "$all" else _any(parts)
        if len(parts) == 2:
            return _count(*parts)
    elif operator == "$not":
        inner = compile_pattern(operand, shared)
        return lambda value, scope, captures: not inner(value, scope, [])
    elif operator == "$lower":
        inner = compile_pattern(operand, shared)
        return lambda value, scope, captures: (
            type(value) is str and inner(value.translate(_LOWER), scope, captures)
        )
    elif operator == "$type" and type(operand) is str and operand in _TYPES:
        return _TYPES[operand]
    elif operator == "$bind" and type(operand) is str:
        return _capture(operand)
    elif operator == "$use" and is_integer(operand) and 0 <= operand < len(shared):
        return shared[int(operand)]
    raise Unusable(f"unknown operator or operand: {operator} {operand!r:.80}")


def _scalar(expected: Json) -> Matcher:
    if expected is None or type(expected) is bool:
        return lambda value, scope, captures: value is expected
    return lambda value, scope, captures: value == expected and type(value) is not bool


def _array(items: list[Matcher]) -> Matcher:
    return lambda value, scope, captures: (
        type(value) is list
        and len(value) == len(items)
        and all(item(one, scope, captures) for item, one in zip(items, value, strict=True))
    )


def _object(members: list[tuple[str, Matcher]]) -> Matcher:
    def match(value: Json, scope: Object, captures: Captures) -> bool:
        if type(value) is not dict:
            return False
        for key, member in members:
            if not member(value.get(key, ABSENT), scope, captures):
                return False
        return True

    return match


def _all(parts: list[Matcher]) -> Matcher:
    def match(value: Json, scope: Object, captures: Captures) -> bool:
        for part in parts:
            if not part(value, scope, captures):
                return False
        return True

    return match


def _any(branches: list[Matcher]) -> Matcher:
    def match(value: Json, scope: Object, captures: Captures) -> bool:
        kept = len(captures)
        for branch in branches:
            if branch(value, scope, captures):
                return True
            del captures[kept:]
        return False

    return match


def _count(item: Matcher, number: Matcher) -> Matcher:
    def match(value: Json, scope: Object, captures: Captures) -> bool:
        if type(value) is not list:
            return False
        count = 0
        for one in value:
            captured: Captures = []
            if item(one, scope, captured):
                count += 1
                if count == 1:
                    captures += captured
        return number(count, scope, captures)

    return match


def _capture(name: str) -> Matcher:
    def match(value: Json, scope: Object, captures: Captures) -> bool:
        captures.append((name, value))
        return value is not ABSENT

    return match
