"""Ranking datasets for a query."""

import math
import re
from collections import Counter

from remit_runner.ijson import Object


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def ranked(query: str, descriptors: dict[str, Object]) -> list[str]:
    """The ids of those that share a word with the query, best first. Rare words count for more."""
    asked = _words(query)
    shared = {name: asked & _words(one.get("description", "")) for name, one in descriptors.items()}
    spread = Counter(word for words in shared.values() for word in words)
    scores = {
        name: math.fsum(1 / spread[word] for word in words)
        for name, words in shared.items()
        if words
    }
    return sorted(scores, key=scores.__getitem__, reverse=True)
