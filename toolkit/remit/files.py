"""Writing that leaves a whole file or folder, or nothing."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from remit_runner.errors import Unusable


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name[:100]}.{os.getpid()}.partial")


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content appears at `path` only if the block ends well."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = _draft_of(path)
    try:
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: bytes | str) -> None:
    with writing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def inside(folder: Path, name: str) -> Path:
    path = folder / name
    if folder.resolve() not in path.resolve().parents:
        raise Unusable(f"{name!r} would be written outside {folder}")
    return path


def require_new_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Unusable(f"{folder} exists and is not an empty folder")


def write_new_folder(folder: Path, files: Mapping[str, bytes | str]) -> None:
    """Create `folder` with these relative paths in it. It may exist only if it is empty."""
    import shutil

    require_new_folder(folder)
    draft = _draft_of(folder.resolve())
    try:
        draft.mkdir()
        for name, content in files.items():
            path = inside(draft, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        if folder.exists():  # it may be somebody's working directory, so it stays
            for entry in draft.iterdir():
                entry.rename(folder / entry.name)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
