"""Starts the runner for one trial, and collects what it did."""

import fcntl
import hashlib
import marshal
import os
import py_compile
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .trial import Trial

_UNHURRIED_SECONDS = 60  # --timeout, where no test is about time
_DYING_SECONDS = 3  # for killed processes to go
_OUTPUT_TAIL_BYTES = 600


@dataclass
class Heard:
    """The record of one subject process."""

    script: str = "default"
    lines: list[tuple[float, bytes]] = field(default_factory=list)
    early: bytes | None = None  # a line that came while an answer was due
    tidied: bool = False


@dataclass
class Observed:
    status: int | None  # None if the runner was cut off
    output: str
    report: bytes | None
    started_a_subject: bool
    heard: list[Heard]
    left_a_process: bool


class Launcher:
    def __init__(self, runner: str, folder: Path, patience: float) -> None:
        self.runner, self.patience = runner, patience
        self._subject = folder / "subject.pyc"  # it starts hundreds of times
        py_compile.compile(str(Path(__file__).with_name("subject.py")), str(self._subject))
        self.cancelled = threading.Event()

    def launch(self, trial: Trial, folder: Path, unit: float) -> Observed:
        """`unit` is the length, in seconds, of a timed test's timeout and of its waits."""
        _lay_out(trial, folder)
        subject = [sys.executable, "-I", "-S", str(self._subject), str(folder), str(unit)]
        line = f"{self.runner} {shlex.join(_arguments(trial, folder, unit, shlex.join(subject)))}"
        (folder / "again.sh").write_bytes(
            os.fsencode(f"rm -f {shlex.quote(str(folder))}/scripts/*/*.taken\n{line}\n")
        )
        try:
            status = self._run(line, folder / "output")
            left_a_process = status is not None and _is_held(folder / "heard", unit)
        finally:
            (folder / "running").unlink()
        report = folder / "report.json"
        return Observed(
            status,
            _tail(folder / "output"),
            report.read_bytes() if report.is_file() else None,
            (folder / "started").exists(),
            _read_record(folder / "heard"),
            left_a_process,
        )

    def _run(self, line: str, output: Path) -> int | None:
        with output.open("wb") as sink:
            process = subprocess.Popen(
                ["/bin/sh", "-c", line],
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        start = time.monotonic()
        try:
            while process.poll() is None and (spent := time.monotonic() - start) < self.patience:
                if self.cancelled.wait(min(0.005 + spent / 20, 0.1)):
                    break
            return process.returncode
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def _lay_out(trial: Trial, folder: Path) -> None:
    (folder / "scripts").mkdir(parents=True)
    (folder / "running").touch()
    (folder / "heard").touch()
    (folder / "bundle.json").write_bytes(trial.bundle)
    for test in trial.tests:
        scripts = folder / "scripts" / trial.script_name(test)
        scripts.mkdir()
        for number, life in enumerate(trial.lives.get(test["id"], ())):
            (scripts / str(number)).write_bytes(marshal.dumps((life.orders, life.closing)))


def _arguments(trial: Trial, folder: Path, unit: float, subject: str) -> list[str]:
    digest = hashlib.sha256(trial.bundle).hexdigest()
    meanings = {
        "<bundle>": str(folder / "bundle.json"),
        "<missing>": str(folder / "missing.json"),
        "<cmd>": f": >{shlex.quote(str(folder / 'started'))}; exec {subject}",
        "<report>": str(folder / "report.json"),
        "<digest>": digest,
        "<DIGEST>": digest.upper(),
        "<digest-prefix>": digest[:32],
    }
    words = list(trial.first.get("arguments", []))
    if "<cmd>" not in words:
        words = ["<bundle>", "--cmd", "<cmd>", "--report", "<report>", *words]
        if "--timeout" not in words:
            words += ["--timeout", f"{unit if 'timed' in trial.first else _UNHURRIED_SECONDS:g}"]
    return [meanings.get(word, word) for word in words]


def _is_held(record: Path, unit: float) -> bool:
    deadline = time.monotonic() + _DYING_SECONDS + unit
    with record.open("rb") as file:
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return False
            time.sleep(0.01)
    return True


def _tail(output: Path) -> str:
    with output.open("rb") as file:
        file.seek(max(0, output.stat().st_size - _OUTPUT_TAIL_BYTES))
        return file.read().decode(errors="replace").strip()


def _read_record(record: Path) -> list[Heard]:
    by_process: dict[bytes, Heard] = {}
    for entry in record.read_bytes().split(b"\n")[:-1]:
        pid, seconds, event, text = entry.split(b" ", 3)
        heard = by_process.setdefault(pid, Heard())
        if event == b"line":
            heard.lines.append((float(seconds), text))
        elif event == b"script":
            heard.script = text.decode()
        elif event == b"early":
            heard.early = text
        else:
            heard.tidied = True
    return list(by_process.values())
