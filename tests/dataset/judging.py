"""Running subjects without the command's start-up cost."""

from remit_runner.inprocess import in_process
from remit_runner.run import Options, run
from remit_subjects.agentic_dataset import adapt

TOY = "agentic_dataset_conformance.toy:ToyImplementation"
FIFTEEN = {f"AD-{number:03}" for number in range(1, 16)}


def judge(bundle, make, **options):
    return run(bundle, in_process(make), Options(timeout=120, **options))


def judge_four_methods(bundle, make, profiles=(), **options):
    return judge(bundle, lambda: adapt(make(), profiles), profiles=profiles, **options)


def assertions(report):
    (profile,) = report["profiles"]
    return {one["id"]: one for one in profile["assertions"]}


def with_verdict(report, *verdicts):
    return {name for name, one in assertions(report).items() if one["verdict"] in verdicts}


def is_small(case):
    """False for the cases that hold the 576 prohibited attempts."""
    return len(case["steps"]) < 100
