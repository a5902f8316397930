"""From what a runner did in a trial to the ways in which each test finds it wrong."""

import json
from collections.abc import Iterator

from remit_runner.ijson import Object

from ..authoring.validation import shipped
from .conversation import conversation_differences
from .difference import Difference, Words, differ
from .launch import Observed
from .reporting import profile_differences, run_differences
from .trial import Trial


class NoReport(Exception):
    """There is no usable report, so nothing can be said about any one test of the trial."""

    def __init__(self, difference: Difference) -> None:
        self.difference = difference


def differences_by_test(trial: Trial, observed: Observed) -> list[list[Difference]]:
    if "refused" in trial.first:
        return [list(_refusal(trial.first["refused"], observed))]
    report = _report(observed)
    shared = list(run_differences(trial, report, observed.status))
    if observed.left_a_process:
        none, some = Words("none"), Words("one or more")
        shared.append(Difference("processes left after the run", none, some, "R-6", lenient=True))
    return [[*_own(trial, test, observed, report), *shared] for test in trial.tests]


def _own(trial: Trial, test: Object, observed: Observed, report: Object) -> Iterator[Difference]:
    for profile in trial.profiles[test["id"]]:
        yield from profile_differences(test, profile, report)
    heard = [one for one in observed.heard if one.script == trial.script_name(test)]
    yield from conversation_differences(trial.lives[test["id"]], heard)


def _report(observed: Observed) -> Object:
    if observed.report is None:
        how = Words(f"none, and exit status {observed.status}. {observed.output}".strip())
        raise NoReport(Difference("the report", Words("one is written"), how))
    try:
        report: Object = json.loads(observed.report.decode())
        errors = shipped("report").errors(report)
        problem = next((f"{error.json_path}: {error.message}" for error in errors), "")
    except (ValueError, RecursionError) as error:
        problem = str(error)
    if problem:
        valid = Words("JSON that schemas/report.schema.json accepts")
        raise NoReport(Difference("the report's form (R-19)", valid, Words(problem)))
    return report


def _refusal(refused: bool, observed: Observed) -> Iterator[Difference]:
    status = 2 if refused else 1  # if it is not refused, its subject exits at once
    if observed.status != status:
        how = Words(f"{observed.status}. {observed.output}".strip())
        yield Difference("the exit status", status, how)
        return
    started, written = observed.started_a_subject, observed.report is not None
    yield from differ("whether a subject was started", not refused, started, "R-18")
    yield from differ("whether a report was written", not refused, written, "R-18")
    if refused and not observed.output:
        yield Difference("the refusal", Words("a message"), Words("no output"), "R-18")
