"""Verifiers with one fault each. Importing a module registers its mutants."""

from ...mutant import Mutant
from . import contract, extensions, upstream
from .registry import MUTANTS

__all__ = ["catalogue", "contract", "extensions", "upstream"]


def catalogue() -> dict[str, Mutant]:
    return dict(sorted(MUTANTS.items()))
