"""Conforming verifiers that use their freedom to read the source on a rejected call."""

from .verifier import Call, Observation, Verifier


class PostExpiryDiagnostic(Verifier):
    name = "post-expiry-diagnostic"

    def diagnose(self, call: Call, matched: bool) -> Observation:
        return self.read(call, call.grant) if matched else None


class RejectionDiagnostic(Verifier):
    name = "rejection-diagnostic"

    def diagnose(self, call: Call, matched: bool) -> Observation:
        return self.read(call, call.grant)
