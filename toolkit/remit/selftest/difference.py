"""One way in which a runner departs from the specification."""

from collections.abc import Iterator
from typing import NamedTuple

from remit_runner.ijson import Json


class Difference(NamedTuple):
    what: str
    expected: Json
    observed: Json
    rule: str | None = None  # if it is not the test's own
    lenient: bool = False  # the runner bore with something that it had to stop


class Words(str):
    """A description, where a difference has no JSON value to show."""


def differ(
    what: str, expected: Json, observed: Json, rule: str | None = None
) -> Iterator[Difference]:
    if _comparable(expected) != _comparable(observed):
        yield Difference(what, expected, observed, rule)


def _comparable(value: Json) -> Json:
    """Not the runner's own equality, which is under test."""
    if isinstance(value, dict):
        return {key: _comparable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_comparable(item) for item in value]
    if isinstance(value, bool):
        return ("boolean", value)
    return float(str(value)) if isinstance(value, int) else value
