"""The account of mechanical mutants. The whole of it is `python bench/mechanical`."""

import runpy
import shutil
import subprocess
import sys

import pytest
import yaml

from support import ROOT

TOOL = ROOT / "bench/mechanical"
SURVIVOR = "verifier.observe: 0 -> -1"


def account(tool, match):
    command = [sys.executable, tool, "lease-revocation", "--match", match]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("family", ["agentic-dataset", "lease-revocation"])
def test_each_explanation_is_of_an_edit_that_exists(family, monkeypatch):
    monkeypatch.syspath_prepend(TOOL)
    tool = runpy.run_path(str(TOOL / "__main__.py"))
    kinds = tool["explained"](family)
    assert kinds.keys() <= {edit.name for edit in tool["all_edits"](family)}
    assert set(kinds.values()) <= {"equivalent", "open", "declaration"}


def test_an_unexplained_survivor_and_a_stale_explanation_fail(tmp_path):
    match, caught = "verifier.observe: 0 -> ", "verifier.observe: 0 -> 1"
    assert account(TOOL, match)[0] == 0
    copy = shutil.copytree(TOOL, tmp_path / "mechanical")
    (copy / "lease-revocation.yaml").write_text(
        yaml.safe_dump([{"kind": "open", "edits": [caught]}])
    )
    status, output = account(copy, match)
    assert status == 1
    assert f"STALE {caught}" in output
    assert any(line.startswith("UNEXPLAINED") and SURVIVOR in line for line in output.splitlines())
