"""Whether what was frozen at a git commit is still here, byte for byte."""

from pathlib import Path

from ..authoring.problems import Problem
from .git import Commit, shown
from .stored import RECORD, problem
from .verifying import FROZEN_ENTRY


def frozen_at(commit: Commit, below: Path) -> list[Path]:
    """The folders of the families that have a revision at the commit."""
    return sorted(
        {
            path.parents[2]
            for path in commit.files(below)
            if path.name == RECORD and path.parent.parent.name == "frozen"
        }
    )


def changes_since(commit: Commit, folder: Path) -> list[Problem]:
    """`folder` is as `frozen_at` gives it. Files that have been added are for `verify_family`."""
    frozen, problems = folder / "frozen", []
    for path, blob in commit.files(folder).items():
        if not path.is_relative_to(frozen) or path == frozen or path.name == ".DS_Store":
            continue
        entry = frozen / path.relative_to(frozen).parts[0]
        if not FROZEN_ENTRY.fullmatch(entry.name):
            continue
        if not path.is_file():
            gone, what = (path if entry.exists() else entry), "deleted"
        elif path.stat().st_size != blob.size or [path.read_bytes()] != commit.read([blob]):
            gone, what = path, "changed"
        else:
            continue
        advice = "restore it, and make a correction in the draft"
        problems.append(problem(shown(gone), f"frozen at {commit.ref}, and {what} since; {advice}"))
    return list(dict.fromkeys(problems))
