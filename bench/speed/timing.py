"""Whole processes, timed side by side."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def _start(command: str, folder: Path, output: int | None) -> "subprocess.Popen[bytes]":
    environment = os.environ | {"PATH": PATH, "XDG_CACHE_HOME": str(folder / "cache")}
    return subprocess.Popen(command, shell=True, cwd=folder, env=environment, stdout=output)


def seconds(command: str, folder: Path) -> float:
    """A command that fails has no time."""
    start = time.perf_counter()
    if status := _start(command, folder, subprocess.DEVNULL).wait():
        raise SystemExit(f"exit status {status}: {command}")
    return time.perf_counter() - start


def medians(commands: list[str], folder: Path, rounds: int) -> list[float]:
    """In turns, so that a change in the machine's load falls on all alike."""
    times = [[seconds(command, folder) for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def peak_mebibytes(command: str, folder: Path) -> float:
    """The peak proportional set size of the command and its descendants together. Linux only."""
    process, peak = _start(command, folder, subprocess.DEVNULL), 0
    while process.poll() is None:
        family, total = [str(process.pid)], 0
        for pid in family:
            with suppress(OSError, IndexError):
                for children in Path("/proc", pid, "task").glob("*/children"):
                    family += children.read_text().split()
                total += int(
                    Path("/proc", pid, "smaps_rollup").read_text().split("Pss:")[1].split()[0]
                )
        peak = max(peak, total)
        time.sleep(0.02)
    return peak / 1024
