"""What is special to the Go export: a subject in the runner's own process."""

import json

import pytest

from exports.projects import export, findings_of, native_tests, report_of, start
from support import ROOT

SUBJECT = """package conformance

import (
	"math"
	"os"
	"runtime"
	"sync/atomic"

	"example.org/renamed/family"
	"example.org/renamed/remit"
)

type subject struct {
	family.Unimplemented
	world map[string]any
}

var made atomic.Int32

func New() family.Subject {
	made.Add(1)
	return &subject{}
}

func (s *subject) Hello(family.Profile, []string) (remit.Declaration, error) {
	return remit.Declaration{Name: "unruly", Version: "1", Claims: []string{"all"}}, nil
}

func (s *subject) Begin(world family.World) error {
	s.world = world.Shared.(map[string]any)
	return nil
}

func (s *subject) Act(step family.Step, args map[string]any) (map[string]any, error) {
	seen := map[string]any{"ok": s.world["clean"] == true && args["edited"] == nil}
	switch args["do"] {
	case "panic":
		panic("boom")
	case "hang":
		select {}
	case "goexit":
		runtime.Goexit()
	case "nan":
		seen["extra"] = math.NaN()
	case "bytes":
		seen["extra"] = "\\xff"
	case "cycle":
		seen["extra"] = seen
	case "edit":
		s.world["clean"], args["edited"] = false, true
	case "stray":
		_, _ = step.Spare(family.SpareRequest{})
	case "struct":
		seen["extra"] = struct{ N []uint }{[]uint{1}}
	case "fail-in-company":
		seen["ok"] = made.Load() == 1
	case "exit-in-company":
		if made.Load() > 1 {
			os.Exit(0)
		}
	case "fail":
		seen["ok"] = false
	case "exit":
		if os.Getenv("LEAVE") != "" {
			os.Exit(0)
		}
	}
	return seen, nil
}
"""
FAMILY = """
format: remit-family/1
name: unruly
title: Subjects that misbehave
assertions:
  OK: {title: It answers, rules_out: Silence}
  RATED: {title: It mostly answers, rules_out: Silence, rate: 1/2}
world: {type: object, properties: {shared: {}}, required: [shared]}
ports:
  spare: {table: [{reply: 1}]}
operations:
  act: {args: {type: object}, observation: {type: object}, ports: []}
"""
OUTCOMES = dict.fromkeys(["bytes", "cycle", "goexit", "hang", "nan", "panic", "stray"], "ee")
OUTCOMES |= dict.fromkeys(["edit", "exit", "struct"], "pp")
CASES = f"""
- id: <do>-<n>
  title: Misbehaves
  each: {{do: {list(OUTCOMES)}, n: [1]}}
  world: &world {{shared: {{clean: true}}}}
  steps: [{{op: act, args: {{do: {{$ref: do}}}}, expect: {{OK: {{ok: true}}}}}}]
- id: edit-2
  title: Has the same world and step as edit-1
  world: *world
  steps: [{{op: act, args: {{do: edit}}, expect: {{OK: {{ok: true}}}}}}]
- id: rated
  title: Fails one attempt in two
  world: *world
  steps:
    - {{op: act, args: {{}}, each: {{ok: [true, false]}}, expect: {{RATED: {{ok: {{$ref: ok}}}}}}}}
"""


@pytest.fixture(scope="module")
def unruly(tmp_path_factory):
    """In a module that its owner has renamed."""
    folder = tmp_path_factory.mktemp("unruly")
    (folder / "family/cases").mkdir(parents=True)
    (folder / "family/family.yaml").write_text(FAMILY)
    (folder / "family/cases/all.yaml").write_text(CASES)
    (folder / "project").mkdir()
    (folder / "project/go.mod").write_text("module example.org/renamed\n\ngo 1.23\n")
    (folder / "project/subject.go").write_text(SUBJECT)
    project = export("go", folder / "family", folder / "project")
    project.build()
    return project


def test_misbehaviour_costs_one_case(unruly, tmp_path):
    report = report_of(unruly, tmp_path, "--timeout", "2", status=1)
    outcomes = {case["id"]: case["outcomes"] for case in report["profiles"][0]["cases"]}
    expected = {f"{name}-1": letters for name, letters in OUTCOMES.items()}
    assert outcomes == expected | {"edit-2": "pp", "rated": "pfp"}
    assert any("panic: boom" in finding["message"] for finding in findings_of(report))


def test_a_subject_that_exits_0_does_not_pass(unruly, monkeypatch):
    monkeypatch.setenv("LEAVE", "1")
    done = start(unruly, "--timeout", "2")
    assert done.returncode == 1
    assert "ended early" in done.stderr


def large_bundle(path, last):
    """20,001 cases of one step, of which only the last may misbehave."""
    case = {"profiles": ["default"], "about": ["OK"], "world": 0}
    bundle = {
        "format": "remit-bundle/1",
        "family": "unruly",
        "axes": {},
        "assertions": [{"id": "OK"}],
        "profiles": [{"name": "default", "settings": {}}],
        "worlds": [{"shared": {"clean": True}}],
        "patterns": [],
        "checks": [{"assertion": "OK", "match": {"observation": {"ok": True}}}],
        "steps": [{"op": "act", "args": args, "checks": [0]} for args in ({}, {"do": last})],
        "cases": [case | {"id": f"c{n}", "steps": [n // 20_000]} for n in range(20_001)],
    }
    path.write_text(json.dumps(bundle))
    return path


@pytest.mark.parametrize(
    ("last", "status"),
    [("edit", 0), ("fail-in-company", 0), ("exit-in-company", 0), ("fail", 1), ("panic", 1)],
)
def test_sharing_a_large_run_changes_no_result(unruly, tmp_path, monkeypatch, last, status):
    bundle, digests = large_bundle(tmp_path / "large.json", last), set()
    for cores in (1, 2):
        monkeypatch.setenv("GOMAXPROCS", str(cores))
        report = tmp_path / f"{cores}.json"
        done = start(unruly, str(bundle), "--report", str(report))
        assert done.returncode == status, done.stderr
        assert ("among 2 subjects" in done.stderr) == (cores == 2)
        digests.add(json.loads(report.read_text())["result_digest"])
    assert len(digests) == 1


def test_a_subject_that_exits_0_in_a_large_run_does_not_pass(unruly, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAVE", "1")
    monkeypatch.setenv("GOMAXPROCS", "2")
    assert start(unruly, str(large_bundle(tmp_path / "large.json", "exit"))).returncode == 1


def test_go_test_plays_only_the_selected_cases_and_honours_rates(unruly):
    command = unruly.language.commands.test
    done = unruly.execute(f"{command} -run //rated")
    assert done.returncode == 0, done.stdout
    assert "counted against a rate" in done.stdout
    done = unruly.execute(f"{command} -run //panic")
    assert "--- FAIL: TestVectors/default/panic-1" in done.stdout
    assert unruly.execute(f"{command} -run //no-such-case").returncode != 0


def test_unclaimed_cases_are_visible_skips(example_of):
    output = native_tests(example_of("go")).stdout
    assert "--- PASS: TestVectors/endpoint=exclusive,mode=cached_lease/LRA-01" in output
    assert "--- SKIP: TestVectors/endpoint=exclusive,mode=cached_lease/skew-" in output


def test_the_benchmarks_subject_passes_agentic_dataset(tmp_path):
    project = export("go", "agentic-dataset@draft", tmp_path / "project", ROOT / "bench/native")
    project.build()
    report_of(project, tmp_path, "--profile", "cache=on", "--strict", status=0)
