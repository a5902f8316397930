"""Runs the trials, several at a time, and gives each test its result."""

import json
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import NamedTuple

from remit_runner.ijson import Object

from ..authoring.validation import shipped
from .conversation import conversation_differences
from .difference import Difference, Words, differ
from .launch import Launcher, Observed
from .reporting import profile_differences, run_differences
from .trial import Trial, trials_for

# A timed test that fails is tried again at a slower pace, since the machine may only be busy.
_UNITS_SECONDS = (0.5, 2.0, 6.0)
_MOST_WAITING = 16


class Result(NamedTuple):
    test: Object
    differences: list[Difference]
    folder: Path


class NoReport(Exception):
    def __init__(self, difference: Difference) -> None:
        self.difference = difference


class Examiner:
    def __init__(self, runner: str, folder: Path, patience: float) -> None:
        self._launcher, self._folder = Launcher(runner, patience), folder
        self._numbers = count(1)
        self._cores = threading.Semaphore((os.cpu_count() or 1) + 1)

    def examine(self, tests: list[Object]) -> list[Result]:
        """The results in the tests' order. After a runner hangs, the tests left have none."""
        with ThreadPoolExecutor(_MOST_WAITING + (os.cpu_count() or 1)) as pool:
            try:
                found = [one for some in pool.map(self._try, trials_for(tests)) for one in some]
            except BaseException:
                self._launcher.cancelled.set()
                raise
        by_id = {result.test["id"]: result for result in found}
        return [by_id[test["id"]] for test in tests if test["id"] in by_id]

    def _try(self, trial: Trial) -> list[Result]:
        if "timed" not in trial.first:
            with self._cores:
                return self._attempt(trial, _UNITS_SECONDS[0])
        results: list[Result] = []
        for unit in _UNITS_SECONDS:
            results = self._attempt(trial, unit) or results
            if not any(result.differences for result in results):
                break
        return results

    def _attempt(self, trial: Trial, unit: float) -> list[Result]:
        cancelled = self._launcher.cancelled
        if cancelled.is_set():
            return []
        folder = self._folder / f"{next(self._numbers)} {trial.first['id']}"
        observed = self._launcher.launch(trial, folder, unit)
        if observed.status is None:
            if cancelled.is_set():
                return []
            cancelled.set()
            late = Words(f"it was cut off after {self._launcher.patience:g} seconds")
            hung = [Difference("the runner", Words("it exits"), late)]
            return [
                Result(trial.tests[min(_reached(observed), len(trial.tests)) - 1], hung, folder)
            ]
        if "refused" in trial.first:
            return [Result(trial.first, list(_refusal(trial.first, observed)), folder)]
        try:
            report = _report(observed)
        except NoReport as missing:
            if len(trial.tests) > 1:  # find which of the tests it cannot bear
                halves = trial.tests[: len(trial.tests) // 2], trial.tests[len(trial.tests) // 2 :]
                return [one for half in halves for one in self._attempt(Trial(half), unit)]
            return [Result(trial.first, [missing.difference], folder)]
        shared = list(run_differences(trial, report, observed.status))
        if observed.left_a_process:
            still = Words("a process of a subject's is still running")
            shared.append(Difference("after the run", Words("nothing is left"), still, "R-6"))
        return [
            Result(test, [*_own_differences(trial, test, observed, report), *shared], folder)
            for test in trial.tests
        ]


def _reached(observed: Observed) -> int:
    """How many of a pack's tests the runner began, or 1."""
    return len({heard.script for heard in observed.heard}) or 1


def _own_differences(
    trial: Trial, test: Object, observed: Observed, report: Object
) -> Iterator[Difference]:
    for profile in trial.profiles[test["id"]]:
        yield from profile_differences(test, profile, report)
    heard = [one for one in observed.heard if one.script == trial.script_name(test)]
    yield from conversation_differences(trial.lives[test["id"]], heard)


def _report(observed: Observed) -> Object:
    if observed.report is None:
        how = Words(f"none, and exit status {observed.status}: {observed.output}")
        raise NoReport(Difference("the report", Words("one is written"), how))
    try:
        report: Object = json.loads(observed.report.decode())
        problem = next(
            (f"{error.json_path}: {error.message}" for error in shipped("report").errors(report)),
            "",
        )
    except (ValueError, RecursionError) as error:
        problem = str(error)
    if problem:
        valid = Words("JSON that schemas/report.schema.json accepts")
        raise NoReport(Difference("the report", valid, Words(problem), "R-19"))
    return report


def _refusal(test: Object, observed: Observed) -> Iterator[Difference]:
    refused = test["refused"]
    if wrong := list(differ("the exit status", 2 if refused else 1, observed.status)):
        yield from wrong
        return
    yield from differ(
        "whether a subject was started", not refused, observed.started_a_subject, "R-18"
    )
    yield from differ(
        "whether a report was written", not refused, observed.report is not None, "R-18"
    )
    if refused and not observed.output:
        yield Difference("the refusal", Words("a message"), Words("no output"), "R-18")
