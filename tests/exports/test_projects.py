"""What every exported project promises its owner."""

import json
import shlex

from jsonschema import Draft202012Validator

from exports import hostile
from exports.projects import (
    EXAMPLES,
    SUBJECTS,
    export,
    findings_of,
    lint,
    native_tests,
    report_of,
    start,
)
from support import ROOT, remit


def test_the_example_is_only_the_users_files(example):
    folder = EXAMPLES / example.language.name
    files = {
        str(path.relative_to(folder))
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert files
    assert files <= set(example.language.files.user)


def test_the_example_is_clean_and_passes_its_native_tests(example):
    lint(example)
    done = native_tests(example)
    assert done.returncode == 0, done.stdout


def test_the_example_passes_in_process_and_when_served(example, tmp_path):
    own = report_of(example, tmp_path, "--strict", status=0)
    Draft202012Validator(json.loads((ROOT / "schemas/report.schema.json").read_text())).validate(
        own
    )
    assert len(own["profiles"]) == 4
    serve = shlex.join(example.arguments(example.language.commands.serve))
    bundle = example.folder / example.language.files.bundle
    remit("run", bundle, "--cmd", serve, "--strict", "--report", tmp_path / "served.json")
    served = json.loads((tmp_path / "served.json").read_bytes())
    assert (own["result_digest"], own["steps"]) == (served["result_digest"], served["steps"])


def test_the_skeleton_is_clean_and_is_not_implemented(language, tmp_path):
    project = export(language, "agentic-dataset@draft", tmp_path / "project")
    project.build()
    lint(project)
    done = native_tests(project)
    assert done.returncode != 0
    assert "not implemented" in done.stdout
    assert len((project.folder / "README.md").read_text().splitlines()) <= 45


def test_any_names_and_text_survive_and_so_does_a_new_operation(language, tmp_path):
    family = hostile.write_family(tmp_path / "family")
    project = export(language, family, tmp_path / "project")
    project.build()
    lint(project)
    findings = findings_of(report_of(project, tmp_path, status=1))
    assert len(findings) >= len(hostile.VALUES)
    assert all("not implemented" in finding["message"] for finding in findings)

    hostile.write_family(family, more_operations=["brand_new"])
    echo = SUBJECTS / language
    export(language, family, project.folder, echo if echo.is_dir() else None).build()
    report_of(project, tmp_path, "--strict", status=0 if echo.is_dir() else 1)


def test_a_bare_bundle_works_and_nothing_scored_is_no_pass(language, family, tmp_path):
    remit("build", family, "-o", tmp_path / "door.json")
    (tmp_path / "door.notes.json").unlink()
    project = export(language, tmp_path / "door.json", tmp_path / "project")
    for name in project.language.files.user:
        path = project.folder / name
        path.write_text(path.read_text().replace('"all"', '"D-9"'))
    project.build()
    lint(project)
    assert report_of(project, tmp_path, status=1)["status"] == "no_coverage"
    done = native_tests(project)
    assert done.returncode != 0
    assert "skip" in done.stdout.lower() or "ignored" in done.stdout

    bundle = project.folder / project.language.files.bundle
    bundle.write_bytes(bundle.read_bytes().replace(b"false", b"true"))
    project.build()
    done = start(project)
    assert done.returncode == 2
    assert "digest" in done.stderr
