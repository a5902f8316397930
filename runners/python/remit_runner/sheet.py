"""One profile's outcomes, in memory that outlives a forked subject's crash."""

import mmap
from collections.abc import Callable, Container
from itertools import accumulate

from .bundle import PROTOCOL, Bundle
from .ijson import Object

LETTERS = {
    "pass": "p",
    "fail": "f",
    "error": "e",
    "not_claimed": "c",
    "unmapped": "u",
    "not_run": "r",
}
# Slots of Sheet.progress: where the judge is, and what it has done.
CASE, STEP, EXCHANGES, EXTRA_MS, STEPS_SENT = range(5)

_STARTS_AS = {
    "not live": {"claimed": "c", "waived": "c", "unmapped": "u", "not_claimed": "c"},
    "held back": {"claimed": "r", "waived": "r", "unmapped": "u", "not_claimed": "c"},
    "sent": {"claimed": "e", "waived": "r", "unmapped": "u", "not_claimed": "c"},
}


class Sheet:
    def __init__(self, bundle: Bundle, profile: Object) -> None:
        self.bundle = bundle
        self.profile = profile
        self.cases = bundle.cases_of(profile["name"])
        size = [len(step.checks) for step in bundle.steps].__getitem__
        self.offsets = [0, *accumulate(sum(map(size, case["steps"])) + 1 for case in self.cases)]
        self.outcomes = mmap.mmap(-1, self.offsets[-1] + 1)
        self.progress = memoryview(mmap.mmap(-1, 64)).cast("q")

    def prepare(
        self, standings: dict[str, str], lacks: Container[str], selected: Callable[[Object], bool]
    ) -> list[int]:
        """Give each check its first outcome (S-4 to S-6). Returns the cases to send."""
        bundle = self.bundle
        by_check = {
            kind: [letters[standings[name]] for name in bundle.charged_to]
            for kind, letters in _STARTS_AS.items()
        }
        by_step: dict[str, dict[int, str]] = {kind: {} for kind in _STARTS_AS}
        to_send, parts = [], []
        for position, case in enumerate(self.cases):
            if "claimed" not in map(standings.get, case["about"]):
                kind = "not live"
            elif any(need in lacks for need in case.get("needs", ())) or not selected(case):
                kind = "held back"
            else:
                kind = "sent"
                to_send.append(position)
            known, letter = by_step[kind], by_check[kind].__getitem__
            for index in case["steps"]:
                if index not in known:
                    known[index] = "".join(map(letter, bundle.steps[index].checks))
                parts.append(known[index])
            parts.append(_STARTS_AS[kind][standings[PROTOCOL]])
        self.outcomes[:-1] = "".join(parts).encode()
        return to_send

    def by_case(self) -> list[str]:
        letters, offsets = self.outcomes[:-1].decode(), self.offsets
        return [letters[offsets[i] : offsets[i + 1]] for i in range(len(self.cases))]
