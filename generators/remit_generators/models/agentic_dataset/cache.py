"""When the cache has to hit, and when it has to miss."""

import re
from typing import NamedTuple

from remit_runner.ijson import Object

_SMALL_WORDS = frozenset(("a", "an", "the", "of", "for", "in", "on", "at", "to"))


class Entry(NamedTuple):
    key: tuple[object, ...]  # what every subject has to tell apart
    principal_id: str  # ADX-008
    wording: tuple[str, ...]  # ADX-009


def entry_for(args: Object, principal: Object, *context: object) -> Entry:
    text = args["text"].lower()
    question = frozenset(re.findall("[a-z0-9]+", text)) - _SMALL_WORDS
    wording = tuple(word for word in re.findall(r"[^\W_]+", text) if word not in _SMALL_WORDS)
    key = (question, args.get("freshness"), principal["principal_class"], *context)
    return Entry(key, principal["principal_id"], wording)


class Cache:
    def __init__(self) -> None:
        self.possible: list[Entry] = []
        self.certain: list[Object] = []  # the arguments that have to hit

    def expected(self, args: Object, entry: Entry) -> dict[str, bool]:
        """The value of `cache_hit` that each assertion asks for."""
        if args in self.certain:
            return {"AD-008": True}
        alike = [one for one in self.possible if one.key == entry.key]
        if not alike:
            return {"AD-008": False}
        differs = {
            "ADX-008": all(one.principal_id != entry.principal_id for one in alike),
            "ADX-009": all(one.wording != entry.wording for one in alike),
        }
        return {assertion: False for assertion in differs if differs[assertion]}
