"""Holds what the runner sent its subjects to what it had to send."""

import json
from collections.abc import Iterator
from itertools import zip_longest

from remit_runner.ijson import MAX_SAFE_INTEGER, Json

from .difference import Difference, Words, differ
from .launch import Heard
from .script import Life

_NOTHING = Words("no further message")
_CLOCK_SLACK = 0.9  # timers may be coarser than the subject's clock


def conversation_differences(lives: list[Life], heard: list[Heard]) -> Iterator[Difference]:
    for number, (life, record) in enumerate(zip(lives, heard, strict=False), 1):
        # After the first difference the script is out of step, and the rest says nothing.
        if found := next(_life_differences(f"subject {number}", life, record), None):
            yield found
            return
    yield from differ("how many subjects were greeted", len(lives), len(heard))


def _life_differences(name: str, life: Life, heard: Heard) -> Iterator[Difference]:
    if heard.early is not None:
        yield Difference(f"what {name} was sent before it answered", _NOTHING, _text(heard.early))
    previous = 0.0
    for number, (due, arrival) in enumerate(zip_longest(life.due, heard.lines), 1):
        what = f"message {number} to {name}"
        if arrival is None:
            if not due.optional:
                yield Difference(what, due.message, _NOTHING)
            return
        seconds, line = arrival
        fractions: list[str] = []
        try:
            message = _read(line, fractions)
        except (ValueError, RecursionError):
            yield Difference(what, Words("one JSON text in UTF-8"), _text(line), "P-1")
            return
        if due is None:
            yield Difference(what, _NOTHING, message)
            return
        if isinstance(message, dict):
            yield from differ(what, due.message, message | {"seq": due.message["seq"]})
        yield from differ(what, due.message, message, "P-2")
        for literal in fractions:
            if float(literal).is_integer() and abs(float(literal)) <= MAX_SAFE_INTEGER:
                yield Difference(f"a number in {what}", int(float(literal)), Words(literal), "P-3")
        waited_ms = (seconds - previous) * 1000
        if waited_ms < due.after_ms * _CLOCK_SLACK:
            yield Difference(f"the wait in ms before {what}", due.after_ms, int(waited_ms), "R-11")
        previous = seconds
    if ("then", "tidy_up") in life.closing and not heard.tidied:
        expected = Words("its stdin is closed, and it has time to exit")
        yield Difference(f"how {name} was stopped", expected, Words("it was killed first"), "R-6")


def _read(line: bytes, fractions: list[str]) -> Json:
    def number(literal: str) -> float:
        fractions.append(literal)
        return float(literal)

    return json.loads(line.decode(), parse_float=number)


def _text(line: bytes) -> Words:
    return Words(line[:1000].decode(errors="backslashreplace"))
