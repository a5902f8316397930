"""The reference subject of lease-revocation, and its mutants."""

from remit_runner.serve import Subject

from ..mutant import Mutant
from .verifier import Verifier


def reference() -> Subject:
    return Verifier()


def mutants() -> dict[str, Mutant]:
    from .faults import catalogue

    return catalogue()
