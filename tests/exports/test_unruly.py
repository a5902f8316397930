"""Rust, TypeScript and Java subjects that misbehave in the runner's own process."""

import json

import pytest

from exports.hostile import record
from exports.projects import SUBJECTS, export, report_of, start

EXPECTED = dict.fromkeys(["crash", "deep", "hang", "stray"], "ee")
EXPECTED |= dict.fromkeys(["exit", "well"], "pp")
RATED = [
    {"op": "act", "args": {"how": "well"}, "expect": {"RATED": {"ok": ok}}} for ok in (True, False)
]


def case(name, assertion="OK"):
    step = {"op": "act", "args": {"how": name}, "expect": {assertion: {"ok": True}}}
    return {"id": name, "title": name, "steps": [step]}


@pytest.fixture(scope="module", params=["rust", "typescript", "java"])
def unruly(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    prose = {"title": "It answers", "rules_out": "Silence"}
    act = {
        "args": record(["how"], how={"type": "string"}),
        "observation": record(["ok"], ok={"type": "boolean"}, extra={}),
        "ports": [],
    }
    family = {
        "format": "remit-family/1",
        "name": "unruly",
        "title": "Subjects that misbehave",
        "assertions": {"OK": prose, "SPARE": prose, "RATED": prose | {"rate": "1/2"}},
        "world": record(),
        "ports": {"spare": {"args": record(), "table": [{"reply": 1}]}},
        "operations": {"act": act},
    }
    cases = [*map(case, EXPECTED), case("unclaimed", "SPARE"), case("rated") | {"steps": RATED}]
    (folder / "family/cases").mkdir(parents=True)
    (folder / "family/family.json").write_text(json.dumps(family))
    (folder / "family/cases/all.json").write_text(json.dumps(cases))
    overlay = SUBJECTS / f"{request.param}-unruly"
    project = export(request.param, folder / "family", folder / "project", overlay)
    project.build()
    return project


def test_misbehaviour_costs_one_case_and_rates_are_honoured(unruly, tmp_path):
    done = start(unruly, "--timeout", "4", "--report", tmp_path / "report.json")
    assert done.returncode == 1
    cases = json.loads((tmp_path / "report.json").read_bytes())["profiles"][0]["cases"]
    outcomes = {case["id"]: case["outcomes"] for case in cases}
    assert outcomes == EXPECTED | {"rated": "pfp", "unclaimed": "cc"}
    # The summary lists what the native tests would fail.
    lines = done.stdout.replace('"', "").splitlines()
    failed = {line.split()[1] for line in lines if line.startswith("FAILED")}
    assert failed == {"status", *(f"default/{name}" for name in EXPECTED if "e" in EXPECTED[name])}
    assert "boom" in done.stdout + done.stderr


def test_a_subject_that_exits_0_does_not_pass(unruly, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAVE", "1")
    if unruly.language.name == "typescript":
        report = report_of(unruly, tmp_path, "--timeout", "4", status=1)
        assert {"id": "exit", "outcomes": "ee"} in report["profiles"][0]["cases"]
    else:
        done = start(unruly, "--timeout", "4")
        assert (done.returncode, "ended early" in done.stderr) == (1, True)
