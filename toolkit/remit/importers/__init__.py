"""Translations of other projects' vectors into family folders.

An importer is a module named in `IMPORTERS`, with `recognises(path) -> bool`, which only looks at
names, and `translate(path) -> Imported`, which raises Unusable (or Invalid, with file and line).
"""

import importlib
from pathlib import Path
from typing import NamedTuple

from remit_runner.errors import Unusable

IMPORTERS = {
    "agentic_dataset": "an agentic-dataset folder that holds worlds/ and vectors/",
    "lease": "a lease vectors.json",
}


class Imported(NamedTuple):
    files: dict[str, bytes | str]  # the family folder, by relative path
    summary: str  # for the user: what was read, and the upstream digest


def translate(path: Path) -> Imported:
    if not path.exists():
        raise Unusable(f"{path} does not exist")
    for name in IMPORTERS:
        importer = importlib.import_module(f"{__name__}.{name}")
        if importer.recognises(path):
            imported: Imported = importer.translate(path)
            return imported
    raise Unusable(f"{path} is neither {' nor '.join(IMPORTERS.values())}")
