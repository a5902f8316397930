"""Subjects of the agentic-dataset family. Each function imports only what it needs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from remit_runner.serve import Subject

if TYPE_CHECKING:
    from ..mutant import Mutant


def reference() -> Subject:
    from .subject import Reference

    return Reference()


def mutants() -> "dict[str, Mutant]":
    from .named_mutants import MUTANTS

    return MUTANTS


def adapt(thing: object, profiles: Sequence[str] = ()) -> Subject:
    """A subject with upstream's four methods. `profiles` are those that the user asked for."""
    from .adapter import FourMethodAdapter

    return FourMethodAdapter(thing, may_lack_cache="cache=off" in profiles)
