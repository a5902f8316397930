"""The wire driver with PIRCAN's declaration, and the webhook verifier beside it."""

from contextlib import ExitStack
from dataclasses import dataclass

from remit_runner.ijson import Object
from remit_runner.serve import Port

from ..wire.driver import WireDriver
from ..wire.settings import Settings
from .faults.table import verifier
from .verifier import OPERATION, WebhookVerifier


@dataclass(frozen=True)
class Setup:
    name: str
    settings: Settings
    grants: str
    claims: list[str]
    lacks: dict[str, str]
    details: Object
    mutant: str | None = None


class NetworkSubject(WireDriver):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.settings)
        self._setup, self._verifier = setup, WebhookVerifier(verifier(setup.mutant))
        self.name, self.claims = setup.name, setup.claims
        self.held = ExitStack()  # closed after the clean-ups have run

    def hello(self, hello: Object) -> Object:
        setup = self._setup
        if (asked := hello["profile"].get("grants", setup.grants)) != setup.grants:
            return {"decline": f"its grants are {setup.grants}; --grants {asked} says otherwise"}
        return super().hello(hello) | {"lacks": setup.lacks, "details": setup.details}

    def step(self, step: Object, port: Port) -> Object:
        if step["op"] == OPERATION:
            return self._verifier.step(step, port)
        return super().step(step, port)

    def close(self) -> None:
        with self.held:
            super().close()
