"""The shipped models against subjects. docs/generators.md has the full-size measurements."""

import pytest

from remit_generators.drawing import draw_scripts
from remit_generators.models.lease_revocation import LeaseModel
from support import ROOT, remit

OFFLINE = ("agentic-dataset", "lease-revocation")
TOY = ("--subject", "agentic_dataset_conformance.toy:ToyImplementation")


@pytest.mark.parametrize("family", OFFLINE)
def test_no_false_alarm_on_the_reference(family, tmp_path):
    remit("fuzz", family, "--steps", 1200, "--seed", 1, cwd=tmp_path)


@pytest.mark.parametrize(
    "claims",
    [
        ("evidence_freshness", "authority_validity"),
        ("action_authorization=another-policy", "evidence_freshness"),
    ],
)
def test_no_false_alarm_on_a_verifier_that_claims_less(claims, tmp_path):
    options = [word for claim in claims for word in ("--claim", claim)]
    remit("fuzz", "lease-revocation", *options, "--steps", 150, "--seed", 1, cwd=tmp_path)


def test_upstreams_toy_meets_the_contract_but_not_the_hardening(tmp_path):
    pytest.importorskip("agentic_dataset_conformance")
    common = ("fuzz", "agentic-dataset", *TOY, "--steps", 800, "--seed", 1)
    remit(*common, "--claim", "core", "--claim", "detail", cwd=tmp_path)
    done = remit(*common, "--claim", "ADX-002", cwd=tmp_path, status=1)
    assert "shrunk to 3 steps" in done.stdout


@pytest.mark.parametrize(
    ("family", "mutant", "steps"),
    [
        ("agentic-dataset", "cache-ignores-revision", "3 steps"),
        ("lease-revocation", "sticky-unavailable", "2 steps"),
        ("lease-revocation", "unmapped-but-dispatches", "1 step"),
    ],
)
def test_a_mutant_is_found_and_shrunk(family, mutant, steps, tmp_path):
    options = ("--mutant", mutant, "--steps", 20_000, "--seed", 1)
    assert f"shrunk to {steps}" in remit("fuzz", family, *options, cwd=tmp_path, status=1).stdout


def test_no_model_imports_a_subject():
    for path in (ROOT / "generators").rglob("*.py"):
        assert "remit_subjects" not in path.read_text(encoding="utf-8"), path


def test_pircan_sequences_pass_the_reference_network(tmp_path):
    pytest.importorskip("mcp")
    done = remit("fuzz", "pircan", "--steps", 100, "--seed", 1, cwd=tmp_path)
    assert "nothing found" in done.stdout


def test_a_disclaimed_assertion_has_cases_of_its_own():
    """Otherwise its inputs would reach a subject that only claims their neighbours."""
    live = {"mode": "live_standing_read", "endpoint": "exclusive"}
    cases = [script.case for script in draw_scripts(LeaseModel, [live], 3000, 1)]
    assert all(len(case.get("about", ())) <= 1 for case in cases)
    windows = [case for case in cases if case.get("about") == ["bounded_age.window"]]
    calls = [step["args"] for case in windows for step in case["steps"] if "args" in step]
    assert {(call["grant"] == call["evidence"]["grant"], call["operation"]) for call in calls} == {
        (True, "read")
    }
