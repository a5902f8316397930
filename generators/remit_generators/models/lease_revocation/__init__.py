"""The lease-revocation family, after spec/families/lease-revocation.md."""

from collections.abc import Iterator

from remit_runner.ijson import Json, Object

from ...drawing import Draw
from . import strategies
from .oracle import Oracle


class LeaseModel(Oracle):
    @classmethod
    def draw_world(cls, draw: Draw, profile: Object) -> Object:
        return strategies.draw_world(draw)

    def moves(self, draw: Draw) -> Iterator[Json]:
        return strategies.Moves(self.world, self.live, draw).until_all_has_expired()


MODEL = LeaseModel
