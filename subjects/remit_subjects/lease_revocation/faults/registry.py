"""What the mutants share: their registration, and a memory."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from remit_runner.ijson import Json, Object

from ...mutant import Mutant
from ..claims import ABOUT_DECISIONS, ACTION_AXIS, axis_of
from ..verifier import Verifier

Faulty = TypeVar("Faulty", bound=type[Verifier])

CACHED, LIVE = "cached_lease", "live_standing_read"
MUTANTS: dict[str, Mutant] = {}


def mutant(
    name: str, target: str, description: str, mode: str | None = None
) -> Callable[[Faulty], Faulty]:
    """One with a `mode` declines the other. One that targets an extension claims it."""

    def register(faulty: Faulty) -> Faulty:
        faulty.name = name
        if mode:
            faulty.modes = (mode,)
        if target in ABOUT_DECISIONS and axis_of(target) != ACTION_AXIS:
            faulty.claims = (*faulty.claims, axis_of(target))
        MUTANTS[name] = Mutant(target, description, faulty)
        return faulty

    return register


class Remembering(Verifier):
    """Its memory lasts for one case."""

    def begin(self, world: Object) -> None:
        super().begin(world)
        self.memory: dict[Hashable, Json] = {}
