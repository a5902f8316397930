import shlex
import shutil

import pytest
import yaml

from support import REMIT, remit

SUBJECTS = """
from subject import Door

class Forgetful(Door):
    def step(self, step, port):
        answer = super().step(step, port)
        self.last_known = {step["args"]["badge"]: self.last_known[step["args"]["badge"]]}
        return answer

class OnlyClosed(Forgetful):
    def hello(self, hello):
        declines = hello["profile"]["outage"] != "fail_closed"
        return {"decline": "no memory"} if declines else super().hello(hello)

class Raises(Door):
    def step(self, step, port):
        raise ValueError("always")

class ClaimsNothing(Door):
    claims = ()

class Declines(Door):
    def hello(self, hello):
        return {"decline": "no"}

class Tires(Door):
    cases = 0
    def begin(self, world):
        super().begin(world)
        self.cases += 1
    def step(self, step, port):
        return {"opened": super().step(step, port)["opened"] != (self.cases > 1)}
"""


@pytest.fixture
def fuzz(family):
    (family / "others.py").write_text(SUBJECTS)

    def call(subject, *options, status):
        chosen = ("--subject", f"others:{subject}") if subject else ()
        common = ("--steps", 400, "--seed", 1, "-o", "finds")
        return remit("fuzz", ".", *chosen, *common, *options, status=status, cwd=family).stdout

    return call


def test_a_find_is_smallest_and_joins_the_family(family, fuzz):
    assert "shrunk to 3 steps" in fuzz("Forgetful", status=1)
    (found,) = (family / "finds").iterdir()
    case = yaml.safe_load(found.read_text())
    assert (len(case["steps"]), case["if"]) == (4, {"outage": "last_known"})
    forgetful = ("run", ".", "--subject", "others:Forgetful")
    remit(*forgetful, cwd=family)
    shutil.copytree(family / "finds", family / "generated")
    remit(*forgetful, cwd=family, status=1)
    remit("run", family)


def test_the_reference_is_clean_without_any_shipped_case(family, fuzz):
    shutil.rmtree(family / "cases")
    assert "nothing found in 4" in fuzz(None, status=0)
    assert not (family / "finds").exists()


def test_a_command_is_fuzzed(family, fuzz):
    line = shlex.join([REMIT, "subject", ".", "--mutant", "never-opens"])
    assert "FAIL D-1" in fuzz(None, "--cmd", line, status=1)


@pytest.mark.parametrize(
    "chosen",
    [
        ("OnlyClosed",),
        ("Forgetful", "--profile", "outage=fail_closed"),
        ("Forgetful", "--claim", "D-2"),
    ],
)
def test_what_is_not_claimed_or_supported_is_not_held_against_a_subject(fuzz, chosen):
    assert "nothing found" in fuzz(*chosen, status=0)


@pytest.mark.parametrize(
    ("chosen", "says"),
    [
        (("Raises",), "ValueError: always"),
        (("ClaimsNothing",), "claims nothing"),
        (("Declines",), "declines every profile"),
        ((None, "--cmd", "exit 0"), "could not be tested"),
        (("Tires",), "Alone, this case passes"),
    ],
)
def test_a_subject_that_shows_nothing_good_is_never_clean(fuzz, chosen, says):
    output = fuzz(*chosen, status=1)
    assert says in output
    assert "nothing found" not in output


def test_a_time_budget_ends_the_hunt(family):
    assert "nothing found" in remit("fuzz", family, "--seconds", 0.2).stdout
    remit("fuzz", family, "--seconds", "nan", status=2)
