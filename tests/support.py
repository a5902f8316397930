"""Helpers that tests of every area share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
REMIT = str(Path(sys.executable).with_name("remit"))


def missing(what):
    """Skip visibly for a user; fail in CI, where everything must be installed."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def need(*programs):
    for program in programs:
        if shutil.which(program) is None:
            missing(program)


def peers():
    """The folder of upstream files that some tests compare with."""
    if not os.environ.get("REMIT_PEERS"):
        pytest.skip("REMIT_PEERS is not set")
    return Path(os.environ["REMIT_PEERS"])


def remit(*arguments, status=0, timeout=300, **options):
    """Run the installed command and hold it to an exit status (None: any)."""
    done = subprocess.run(
        [REMIT, *map(str, arguments)], capture_output=True, text=True, timeout=timeout, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path}"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
