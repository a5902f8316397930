"""The patterns of spec/matching.md, compiled to closures."""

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

_LOWER = {capital: capital + 32 for capital in range(ord("A"), ord("Z") + 1)}
_CLASSES: dict[str, tuple[type, ...]] = {
    "null": (type(None),),
    "boolean": (bool,),
    "number": NUMBER,
    "integer": (int,),  # and some floats
    "string": (str,),
    "array": (list,),
    "object": (dict,),
    "absent": (type(ABSENT),),
}
_RELATIONS: dict[str, Callable[[Json, Json], bool]] = {
    "$eq": equal,
    "$lte": lambda value, other: type(value) in NUMBER and type(other) in NUMBER and value <= other,
    "$gte": lambda value, other: type(value) in NUMBER and type(other) in NUMBER and value >= other,
    "$in": lambda value, other: (
        type(other) is list
        and (value in other if type(value) is str else any(equal(value, one) for one in other))
    ),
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
        return _object(
            [(k.removeprefix("$"), compile_pattern(p, shared), _enough(p)) for k, p in node.items()]
        )
    operand = node[operator]
    if operator in VALUE_OPERATORS:
        operator, operand = "$eq", node
    if operator == "$in" and type(operand) is list and all(type(one) is str for one in operand):
        return lambda value, scope, captures: value in operand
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
    elif operator == "$type" and operand == "integer":
        return lambda value, scope, captures: is_integer(value)
    elif operator == "$type" and type(operand) is str and operand in _CLASSES:
        classes = _CLASSES[operand]
        return lambda value, scope, captures: type(value) in classes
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
    if not items:
        return lambda value, scope, captures: value == []
    return lambda value, scope, captures: (
        type(value) is list
        and len(value) == len(items)
        and all(item(one, scope, captures) for item, one in zip(items, value, strict=True))
    )


def _enough(node: Json) -> tuple[type, ...]:
    """Types whose every value matches. An object's members are mostly settled so, with no call."""
    if type(node) is not dict:
        return _CLASSES["null"] if node is None else ()
    if "$any" in node:
        return tuple(kind for branch in node["$any"] for kind in _enough(branch))
    return _CLASSES[node["$type"]] if "$type" in node else ()


def _object(members: list[tuple[str, Matcher, tuple[type, ...]]]) -> Matcher:
    if len(members) == 1:
        ((only, inner, _),) = members
        return lambda value, scope, captures: (
            type(value) is dict and inner(value.get(only, ABSENT), scope, captures)
        )

    def match(value: Json, scope: Object, captures: Captures) -> bool:
        if type(value) is not dict:
            return False
        for key, member, enough in members:
            found = value.get(key, ABSENT)
            if type(found) not in enough and not member(found, scope, captures):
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
            if captures:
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
