"""The kit: all that is needed to write a runner in a language that has no export."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from .language import load_language
from .rendering import Family, render, source_names
from .updating import Changes, update


def export_kit(folder: Path, family: Family, copied: Mapping[str, Path]) -> Changes:
    """`copied` gives each folder's name in the kit, and where it is now."""
    files = render(load_language("kit", Path(__file__).parent / "kit_templates"), family, {})
    for name, source in copied.items():
        files |= {f"{name}/{one}": (source / one).read_bytes() for one in source_names(source)}
    sums = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    files["SHA256SUMS"] = "".join(sums).encode()
    return update(folder, f"kit {family.data['family']}", files, user=())
