"""A run that uses every core when it is large, and shows its progress."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from remit_runner.bundle import Bundle
from remit_runner.errors import Unusable
from remit_runner.hosts import StartHost
from remit_runner.ijson import Object
from remit_runner.run import Options, play, select_profiles
from remit_runner.scoring import make_report
from remit_runner.sheet import CASE, Sheet

from ..progress import showing
from .merging import Part, merge

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

STEPS_PER_LANE = 10_000
MAX_LANES = 8


def run_in_lanes(
    bundle: Bundle, start: StartHost, options: Options, jobs: int | None = None
) -> Object:
    """The report. The subject's own state cannot make it differ from that of a serial run."""
    select_profiles(bundle, options)
    cases = [case for case in bundle.data["cases"] if options.selected(case)]
    if jobs is None:
        steps = sum(len(case["steps"]) * len(case["profiles"]) for case in cases)
        jobs = min(os.cpu_count() or 1, MAX_LANES, steps // STEPS_PER_LANE)
    sheets: list[Sheet] = []

    def status() -> str:
        if not sheets:
            return "starting the subject"
        sheet = sheets[-1]
        return f"{sheet.profile['name']}: case {sheet.progress[CASE] + 1:,} of {len(sheet.cases):,}"

    options = options._replace(on_profile=sheets.append)
    with showing(status):
        if jobs > 1 and options.record is None:
            # Copies of a subject can get in each other's way, so only a pass is taken on trust.
            with suppress(Unusable, EOFError):
                report = make_report(
                    bundle, *merge(_play_lanes(bundle, start, options, cases, jobs))
                )
                if report["status"] != "failed":
                    return report
        return make_report(bundle, *play(bundle, start, options))


def _play_lanes(
    bundle: Bundle, start: StartHost, options: Options, cases: list[Object], jobs: int
) -> list[Part]:
    import multiprocessing

    def lane(number: int) -> Part:
        mine = set(map(id, cases[number::jobs]))
        return play(bundle, start, options._replace(selected=lambda case: id(case) in mine))

    def work(number: int, results: "Connection") -> None:
        with suppress(Unusable, KeyboardInterrupt, BrokenPipeError):
            results.send(lane(number))

    context, lanes = multiprocessing.get_context("fork"), []
    try:
        for number in range(1, jobs):
            receiver, sender = context.Pipe(duplex=False)
            lanes.append((context.Process(target=work, args=(number, sender)), receiver))
            lanes[-1][0].start()
            sender.close()
        return [lane(0), *(receiver.recv() for _, receiver in lanes)]
    finally:
        for process, _ in lanes:
            process.terminate()
            process.join()
