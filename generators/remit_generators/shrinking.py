"""From a failing scenario to a smallest one.

Hypothesis shrinks one example at a time. Here a trial starts a subject, perhaps a JVM, so
candidates are judged in batches, each with expectations that the model has worked out afresh.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice

from remit_runner.ijson import Object

from .model import Model, Scenario, Script, replay
from .patterns import without

_BATCH = 24
_EXHAUSTIVE_UP_TO = 7  # moves


def shrink(
    kind: type[Model],
    script: Script,
    failing: Callable[[Sequence[Script]], Sequence[Script]],
    deadline: float,
) -> tuple[Script, bool]:
    """The smallest script found, and whether the search ended before the deadline."""
    tried: set[str] = set()

    def untried(best: Script) -> Iterator[Script]:
        for scenario in _smaller(kind, best.scenario):
            candidate = replay(kind, scenario)
            if candidate and _cost(candidate) < _cost(best):
                key = repr(candidate.case)
                if key not in tried:
                    tried.add(key)
                    yield candidate

    candidates = untried(script)
    while batch := list(islice(candidates, _BATCH)):
        if time.monotonic() > deadline:
            return script, False
        if failed := failing(batch):
            script = min(failed, key=_cost)
            candidates = untried(script)
    return script, True


def narrowed(case: Object, assertion: str | None) -> Object | None:
    """The case with only what it expects of this assertion and of those that it is about."""
    wanted, steps = {assertion, *case.get("about", ())}, []
    for step in case["steps"]:
        expected = step.get("expect")
        if isinstance(expected, dict) and all(key[:1] != "$" for key in expected):
            kept = {name: pattern for name, pattern in expected.items() if name in wanted}
            step = without(step, "expect") | ({"expect": kept} if kept else {})
        steps.append(step)
    return case | {"steps": steps} if any("expect" in step for step in steps) else None


def _cost(script: Script) -> tuple[int, int, int]:
    return script.size, len(script.scenario.moves), len(repr(script.scenario))


def _smaller(kind: type[Model], scenario: Scenario) -> Iterator[Scenario]:
    moves, count = scenario.moves, len(scenario.moves)
    if count <= _EXHAUSTIVE_UP_TO:
        for length in range(1, count):
            for kept in combinations(moves, length):
                yield scenario._replace(moves=kept)
    else:
        for end in range(1, count):
            yield scenario._replace(moves=moves[:end])
        width = count
        while width := width // 2:
            for start in range(0, count, width):
                yield scenario._replace(moves=moves[:start] + moves[start + width :])
    for index, move in enumerate(moves):
        for simpler in kind.simpler_moves(move):
            yield scenario._replace(moves=(*moves[:index], simpler, *moves[index + 1 :]))
    for world in kind.simpler_worlds(scenario.world, moves):
        yield scenario._replace(world=world)
