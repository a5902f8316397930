"""Equality, and the values of spec/matching.md compiled to functions of a scope."""

import math
from collections.abc import Callable
from typing import TypeAlias

from .errors import Unusable
from .ijson import MAX_DEPTH, MAX_SAFE_INTEGER, Json, Object, plain

Value: TypeAlias = Callable[[Object], Json]

NUMBER = (int, float)
VALUE_OPERATORS = ("$ref", "$concat", "$sum")


class _Absent:
    pass


ABSENT = _Absent()


def equal(left: Json, right: Json) -> bool:
    kind = type(left)
    if kind is dict:
        return (
            type(right) is dict
            and left.keys() == right.keys()
            and all(equal(item, right[key]) for key, item in left.items())
        )
    if kind is list:
        return type(right) is list and len(left) == len(right) and all(map(equal, left, right))
    return left == right and left is not ABSENT and (kind is bool) == (type(right) is bool)


def is_integer(value: Json) -> bool:
    return type(value) in NUMBER and value % 1 == 0


def is_operator(key: str) -> bool:
    return key[:1] == "$" and key[1:2] != "$"


def operator_of(node: Object) -> str | None:
    for key in node:
        if is_operator(key):
            if len(node) > 1:
                raise Unusable(f"the operator {key} stands beside another key")
            return key
    return None


def operands(operator: str, operand: Json) -> list[Json]:
    if type(operand) is not list:
        raise Unusable(f"{operator} takes an array")
    return operand


def compile_value(node: Json) -> Value:
    if type(node) not in (dict, list) or "$" not in repr(node):
        constant = plain(node, -MAX_DEPTH)  # a bundle may nest deeper than a line
        return lambda scope: constant
    if type(node) is list:
        return _gather(node, list)
    operator = operator_of(node)
    if operator is None:
        keys = [key.removeprefix("$") for key in node]
        return _gather(list(node.values()), lambda items: dict(zip(keys, items, strict=True)))
    if operator not in VALUE_OPERATORS:
        raise Unusable(f"{operator} is not an operator on values")
    parts = operands(operator, node[operator])
    if operator == "$ref":
        return _reference(parts)
    return _gather(parts, _concat if operator == "$concat" else _sum)


def _gather(nodes: list[Json], combine: Callable[[list[Json]], Json]) -> Value:
    parts = [compile_value(node) for node in nodes]

    def evaluate(scope: Object) -> Json:
        items = [part(scope) for part in parts]
        return ABSENT if ABSENT in items else combine(items)

    return evaluate


def _reference(path: list[Json]) -> Value:
    named = path and type(path[0]) is str
    if not named or not all(type(key) is str or (is_integer(key) and key >= 0) for key in path):
        raise Unusable("$ref takes a name, then strings and indices")
    keys = [key if type(key) is str else int(key) for key in path]

    def follow(found: Json) -> Json:
        for key in keys:
            if type(found) is dict:
                found = found.get(key, ABSENT)
            elif type(found) is list and type(key) is int and key < len(found):
                found = found[key]
            else:
                return ABSENT
        return found

    return follow


def _concat(items: list[Json]) -> Json:
    for item in items:
        if type(item) is not str and not (is_integer(item) and abs(item) <= MAX_SAFE_INTEGER):
            return ABSENT
    return "".join(item if type(item) is str else str(int(item)) for item in items)


def _sum(items: list[Json]) -> Json:
    total = 0.0
    for item in items:  # not sum(), which compensates for rounding since Python 3.12
        if type(item) not in NUMBER:
            return ABSENT
        total += item
    return plain(total) if math.isfinite(total) else ABSENT
