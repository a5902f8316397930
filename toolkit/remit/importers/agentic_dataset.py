"""A folder exported by agentic-dataset-conformance."""

from pathlib import Path


def recognises(path: Path) -> bool:
    return (path / "vectors").is_dir() or (path / "worlds").is_dir()
