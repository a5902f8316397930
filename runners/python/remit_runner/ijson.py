"""Strict I-JSON, as the protocol's lines hold it."""

import json
import math
from typing import Any, TypeAlias

Json: TypeAlias = Any
Object: TypeAlias = dict[str, Any]

MAX_DEPTH = 64
MAX_SAFE_INTEGER = 2**53 - 1


def _unique(pairs: list[tuple[str, Json]]) -> Object:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("an object has a duplicate key")
    return members


def number(literal: str) -> Json:
    return plain(float(literal))


def _integer(literal: str) -> Json:
    return int(literal) if len(literal) < 16 else number(literal)


_decode = json.JSONDecoder(
    object_pairs_hook=_unique, parse_int=_integer, parse_float=number, parse_constant=number
).decode
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def to_line(value: Json) -> bytes:
    return (_encode(value) + "\n").encode()


def from_line(line: bytes) -> Json:
    """Raises ValueError for anything that rules P-4 and P-7 call a fault."""
    try:
        value = _decode(line.decode())
    except RecursionError:
        raise ValueError(f"it nests deeper than {MAX_DEPTH}") from None
    # Only an escape can hide a lone surrogate, and only many brackets can nest too deeply.
    if b"\\u" in line or line.count(b"[") + line.count(b"{") > MAX_DEPTH:
        return plain(value)
    return value


def plain(value: Any, depth: int = 1) -> Json:
    """A copy of `value` as a reader of its JSON would see it. Raises ValueError if it has none."""
    kind = type(value)
    if kind is dict or kind is list:
        if depth > MAX_DEPTH:
            raise ValueError(f"it nests deeper than {MAX_DEPTH}")
        if kind is list:
            return [plain(item, depth + 1) for item in value] if value else []
        try:
            "".join(value).encode()
        except TypeError:
            return _converted(value, depth)
        copy = value.copy()
        for key, item in value.items():
            # The commonest leaves are settled here, without a call.
            if not (item.isascii() if type(item) is str else item is None or type(item) is bool):
                copy[key] = plain(item, depth + 1)
        return copy
    if kind is str:
        value.encode()
    elif kind is int or kind is float:
        if -MAX_SAFE_INTEGER <= value <= MAX_SAFE_INTEGER:
            return int(value) if value % 1 == 0 else value
        nearest = float(str(value))
        if not math.isfinite(nearest):
            raise ValueError("a number is not finite")
        return nearest
    elif value is not None and kind is not bool:
        return _converted(value, depth)
    return value


def _converted(value: Any, depth: int) -> Json:
    try:
        return plain(_decode(_encode(value)), depth)
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None
