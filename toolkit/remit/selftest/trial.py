"""A trial is one start of the runner. Tests that can share one are packed, a profile each."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from remit_runner.ijson import Object

from .bundling import bundle_for, changed_bundle
from .script import Life, lives_of
from .shorthand import family_of, profiles_of
from .spelling import spell

_MOST_IN_A_PACK = 50
_NEEDS_ITS_OWN_RUN = ("refused", "arguments", "profiles", "timed", "loose", "alone")


@dataclass
class Trial:
    tests: list[Object]

    @property
    def first(self) -> Object:
        """The test that gives the family and the arguments, which are the same for all."""
        return self.tests[0]

    @property
    def packed(self) -> bool:
        return not any(key in self.first for key in _NEEDS_ITS_OWN_RUN)

    @cached_property
    def profiles(self) -> dict[str, list[Object]]:
        """By test."""
        if "refused" in self.first:
            return {}
        return {test["id"]: profiles_of(test, self.packed) for test in self.tests}

    @cached_property
    def lives(self) -> dict[str, list[Life]]:
        """By test."""
        words = self.first.get("arguments", [])
        claims = [value for option, value in pairwise(words) if option == "--claim"]
        family = family_of(self.first)["family"]
        return {
            name: [life for profile in profiles for life in lives_of(profile, family, claims)]
            for name, profiles in self.profiles.items()
        }

    @cached_property
    def bundle(self) -> bytes:
        if "refused" in self.first:
            return changed_bundle(self.first)
        profiles = [profile for some in self.profiles.values() for profile in some]
        return spell(bundle_for(family_of(self.first), profiles), "loose" in self.first).encode()

    def script_name(self, test: Object) -> str:
        return str(test["id"]) if self.packed else "default"


def trials_for(tests: list[Object]) -> list[Trial]:
    """The longest come first."""
    alone, packs = [], dict[str, list[Object]]()
    for test in tests:
        if Trial([test]).packed:
            packs.setdefault(spell(family_of(test)), []).append(test)
        else:
            alone.append(Trial([test]))
    packed = [
        Trial(pack[start : start + _MOST_IN_A_PACK])
        for pack in packs.values()
        for start in range(0, len(pack), _MOST_IN_A_PACK)
    ]
    return sorted(alone + packed, key=lambda one: -len(one.tests))
