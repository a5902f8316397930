"""From any text to distinct ASCII identifiers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from .language import Names

_WORD = re.compile(r"[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z]+[0-9]*|[0-9]+|[^\W\x00-\x7f]")


def words_of(text: str) -> list[str]:
    """Lower-case ASCII words. Accents are dropped, and other scripts become code points."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [w.lower() if w.isascii() else f"u{ord(w):x}" for w in _WORD.findall(plain)]


class Namespace:
    """Gives out names of one kind, none of them twice."""

    def __init__(self, names: Names, style: str, reserved: Iterable[str], filler: str) -> None:
        self._names, self._style, self._filler = names, style, filler
        self._reserved = {*names.keywords, *reserved}
        # Types may become files, and some file systems ignore case.
        self._taken: set[str] = set()
        self._uses: Counter[str] = Counter()

    def add(self, text: str) -> str:
        words = words_of(text)
        if not words or words[0][0].isdigit():
            words.insert(0, self._filler)
        stem = self._spell(words)[: self._names.max_length].rstrip("_")
        if stem in self._reserved:
            stem = stem + "_" if stem[0].islower() else self._spell([*words, self._filler])
        name = stem
        while name.lower() in self._taken or name in self._reserved:
            self._uses[stem] += 1
            name = f"{stem}{self._uses[stem] + 1}"
        self._taken.add(name.lower())
        return name

    def _spell(self, words: list[str]) -> str:
        if self._style == "snake":
            return "_".join(words)
        if self._style == "UPPER":
            return "_".join(words).upper()
        parts = [w.upper() if w in self._names.initialisms else w.capitalize() for w in words]
        return "".join(parts if self._style == "Pascal" else [words[0], *parts[1:]])
