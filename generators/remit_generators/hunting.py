"""Fresh cases against a live subject, until one goes wrong or the time is up."""

import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from remit_runner.ijson import Object

from .drawing import draw_scripts
from .model import Model, Script
from .shrinking import shrink

_FIRST_BATCH, _LARGEST_BATCH = 40, 4000  # steps
_PATIENCE = 3000  # steps drawn with none scored
_SHRINKING_SECONDS = 30.0


class Trial(NamedTuple):
    """What came of one batch of cases."""

    steps: int
    scored: bool  # whether any check of an ordinary assertion passed
    findings: list[Object]  # as in a report
    declined: list[Object]  # the settings of profiles
    unclaimed: set[str]  # assertions


Judge: TypeAlias = Callable[[list[Object]], Trial]


class Find(NamedTuple):
    script: Script
    finding: Object
    drawn_size: int
    smallest: bool  # False if shrinking ran out of time


class Hunt:
    def __init__(self, kind: type[Model], profiles: Sequence[Object], judge: Judge) -> None:
        self._kind, self._judge = kind, judge
        self.profiles = list(profiles)  # those that the subject has not declined
        self.steps = 0
        self.scored = self.shrinking = False
        self.fault: Object | None = None  # a finding outside any case, such as a crash at hello

    def search(self, seconds: float, most_steps: float, seed: int) -> Find | None:
        deadline, size, drawn = time.monotonic() + seconds, _FIRST_BATCH, 0
        unclaimed: set[str] = set()
        for batch in count():
            started = time.monotonic()
            # A batch of one or two steps might never hold a case that is claimed.
            size = int(min(size, max(most_steps - self.steps, _FIRST_BATCH)))
            scripts = draw_scripts(self._kind, self.profiles, size, f"{seed}/{batch}")
            # Compiling costs most, so leave out what would not be sent; the first case always goes.
            scripts[1:] = [one for one in scripts[1:] if not _is_only_about(one, unclaimed)]
            trial = self._try(scripts)
            unclaimed = trial.unclaimed
            self.steps += trial.steps
            self.scored |= trial.scored
            self.profiles = [one for one in self.profiles if one not in trial.declined]
            if wrong := _by_script(scripts, trial):
                # A failed check says more than an error does.
                script, finding = min(wrong, key=lambda one: (_is_error(one[1]), one[0].size))
                return self._shrunk(script, finding)
            self.fault = next(iter(trial.findings), None)
            now = time.monotonic()
            drawn += size
            hopeless = self.fault or not self.profiles or (drawn > _PATIENCE and not self.scored)
            if hopeless or self.steps >= most_steps or now >= deadline:
                break
            # Only the last batches depend on the clock, so a seed draws the same cases again.
            affordable = size * (deadline - now) / (now - started)
            size = max(1, int(min(size * 1.5, _LARGEST_BATCH, affordable)))
        return None

    def _try(self, scripts: Sequence[Script]) -> Trial:
        return self._judge(
            [{"id": str(i), "title": "Drawn", **script.case} for i, script in enumerate(scripts)]
        )

    def _shrunk(self, drawn: Script, finding: Object) -> Find:
        self.shrinking = True
        findings = {repr(drawn.case): finding}

        def failing(scripts: Sequence[Script]) -> list[Script]:
            wrong = _by_script(scripts, self._try(scripts))
            alike = [one for one in wrong if _is_error(one[1]) == _is_error(finding)]
            findings.update((repr(script.case), found) for script, found in reversed(alike))
            return [script for script, _ in alike]

        deadline = time.monotonic() + _SHRINKING_SECONDS
        script, smallest = shrink(self._kind, drawn, failing, deadline)
        return Find(script, findings[repr(script.case)], drawn.size, smallest)


def _is_only_about(script: Script, assertions: set[str]) -> bool:
    return "about" in script.case and assertions.issuperset(script.case["about"])


def _is_error(finding: Object) -> bool:
    return "assertion" not in finding


def _by_script(scripts: Sequence[Script], trial: Trial) -> list[tuple[Script, Object]]:
    return [(scripts[int(one["case"])], one) for one in trial.findings if "case" in one]
