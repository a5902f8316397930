"""Writing an export over an earlier one: all of it or none, and never over the user's work."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from remit_runner.errors import Unusable

RECORD = ".remit-export.json"


@dataclass
class Changes:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(
        default_factory=list
    )  # the user's own, and stale files that they edited


def update(folder: Path, what: str, files: Mapping[str, bytes], user: Collection[str]) -> Changes:
    """`what` names the export, such as "go door". A folder holds only one."""
    if folder.exists() and not folder.is_dir():
        raise Unusable(f"{folder} is not a folder")
    earlier = _read_record(folder, what)
    changes, conflicts = Changes(), []
    for name in sorted({*files, *earlier}):
        path = _inside(folder, name)
        if not path.exists() and not path.is_symlink():
            if name in files:
                changes.written.append(name)
            continue
        present = _fingerprint(path.read_bytes()) if path.is_file() else "not a file"
        if name in user:
            changes.kept.append(name)
        elif name not in files:
            (changes.removed if present == earlier[name] else changes.kept).append(name)
        elif present not in (earlier.get(name), _fingerprint(files[name])):
            why = "has been edited" if name in earlier else "was not written by remit export"
            conflicts.append(f"{path} {why}")
        elif path.read_bytes() != files[name]:
            changes.written.append(name)
    if conflicts:
        advice = (
            "Nothing was changed. Move or delete what is named above, or choose another folder."
        )
        raise Unusable("\n".join([*conflicts, advice]))
    generated = {name: _fingerprint(files[name]) for name in sorted(files) if name not in user}
    record = json.dumps({"export": what, "files": generated}, indent=2) + "\n"
    new = {name: files[name] for name in changes.written} | {RECORD: record.encode()}
    _apply(folder, new, changes.removed)
    return changes


def _fingerprint(content: bytes) -> str:
    # A checkout that converts line ends is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _inside(folder: Path, name: str) -> Path:
    path = folder / name
    if folder.resolve() not in path.resolve().parents:
        raise Unusable(f"{path} leads outside {folder}")
    return path


def _read_record(folder: Path, what: str) -> dict[str, str]:
    path = folder / RECORD
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        earlier, files = record["export"], dict(record["files"].items())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unusable(
            f"{path} is damaged ({error}); restore it, or choose another folder"
        ) from None
    if earlier != what:
        raise Unusable(
            f"{folder} holds the export {earlier!r}, not {what!r}; choose another folder"
        )
    return files


def _apply(folder: Path, new: Mapping[str, bytes], stale: list[str]) -> None:
    """Stage every file first, so that only renames remain, and each of those can be undone."""
    undo: list[Callable[[], object]] = []

    def make_folder(path: Path) -> None:
        if not path.is_dir():
            make_folder(path.parent)
            path.mkdir()
            undo.append(path.rmdir)

    def move(source: Path, target: Path) -> None:
        undo.append(partial(target.rename, source))
        source.rename(target)

    try:
        make_folder(folder)
        stage = Path(tempfile.mkdtemp(prefix=".remit-", suffix=".partial", dir=folder))
        undo.append(partial(shutil.rmtree, stage))
        for number, content in enumerate(new.values()):
            (stage / f"new{number}").write_bytes(content)
        for number, name in enumerate([*stale, *new]):
            if (folder / name).exists():
                move(folder / name, stage / f"old{number}")
        for number, name in enumerate(new):
            make_folder((folder / name).parent)
            move(stage / f"new{number}", folder / name)
    except BaseException:
        for step in reversed(undo):
            with suppress(OSError):
                step()
        raise
    shutil.rmtree(stage)
    for name in stale:
        with suppress(OSError):  # stops at the first folder that still holds something
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
