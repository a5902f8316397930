"""Small helpers for the expectations and the shrinking that models write."""

from collections.abc import Iterable, Iterator

from remit_runner.ijson import Json, Object


def any_of(patterns: Iterable[Json]) -> Json:
    """Where the contract allows several answers."""
    distinct: list[Json] = []
    for pattern in patterns:
        if pattern not in distinct:
            distinct.append(pattern)
    return distinct[0] if len(distinct) == 1 else {"$any": distinct}


def without(members: Object, *keys: str) -> Object:
    return {key: member for key, member in members.items() if key not in keys}


def each_left_out(items: list[Json]) -> Iterator[list[Json]]:
    for index in range(len(items)):
        yield items[:index] + items[index + 1 :]
