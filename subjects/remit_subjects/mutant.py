"""A subject with one deliberate fault."""

from collections.abc import Callable
from typing import NamedTuple

from remit_runner.serve import Subject


class Mutant(NamedTuple):
    target: str  # the assertion that has to catch it
    description: str
    make: Callable[[], Subject]
