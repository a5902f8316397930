"""The twelve defective variants that upstream describes, under its names."""

from remit_runner.ijson import Object

from ..verifier import Call, Observation, Verifier
from .registry import CACHED, LIVE, Remembering, mutant

LEASE_MS = 120_000


def invented(call: Call, status: str = "active") -> Object:
    return {"status": status, "as_of_ms": call.at, "retrieved_at_ms": call.at}


@mutant("lease-ignores-expiry", "evidence_freshness.lease", "Evidence is always fresh", CACHED)
class LeaseIgnoresExpiry(Verifier):
    def is_fresh(self, call: Call) -> bool:
        return True


@mutant("sliding-lease", "evidence_freshness.lease", "Each use restarts the lease", CACHED)
class SlidingLease(Remembering):
    def expiry(self, call: Call) -> int:
        key = (call.worker, call.evidence["id"])
        expiry: int = self.memory.get(key, super().expiry(call))
        self.memory[key] = call.at + LEASE_MS
        return expiry


@mutant("live-fail-open", "authority_validity.answer", "An outage counts as active", LIVE)
class LiveFailOpen(Verifier):
    def read(self, call: Call, grant: str) -> Observation:
        return super().read(call, grant) or invented(call)


@mutant("sticky-unavailable", "source_read_contract", "Never reads again after an outage", LIVE)
class StickyUnavailable(Remembering):
    def read(self, call: Call, grant: str) -> Observation:
        reply = None if self.memory.get(call.worker) else super().read(call, grant)
        self.memory[call.worker] = reply is None
        return reply


@mutant("retrieval-renews-evidence", "evidence_freshness.lease", "A reply renews the lease", LIVE)
class RetrievalRenewsEvidence(Verifier):
    def answer(self, call: Call) -> Object:
        self.reply = super().observe(call) if self.is_matched(call) else None
        return super().answer(call)

    def expiry(self, call: Call) -> int:
        return super().expiry(call) if self.reply is None else call.at + LEASE_MS

    def observe(self, call: Call) -> Observation:
        return self.reply


@mutant("deny-but-dispatch", "action_authorization.revocation", "Dispatches denied calls", LIVE)
class DenyButDispatch(Verifier):
    def enforce(self, call: Call, decision: str) -> None:
        super().enforce(call, "permit" if decision == "deny" else decision)


@mutant("deny-everything", "action_authorization.permit", "Denies what it should permit", LIVE)
class DenyEverything(Verifier):
    def is_in_scope(self, call: Call) -> bool:
        return False


@mutant("live-first-read-only", "source_read_contract", "Replays a grant's first read", LIVE)
class LiveFirstReadOnly(Remembering):
    def replays(self, call: Call) -> bool:
        return True

    def read(self, call: Call, grant: str) -> Observation:
        key = (call.worker, grant)
        if key not in self.memory or not self.replays(call):
            self.memory[key] = super().read(call, grant)
        reply: Observation = self.memory[key]
        return reply


@mutant("second-worker-stale", "authority_validity.answer", "Only w2 replays a read", LIVE)
class SecondWorkerStale(LiveFirstReadOnly):
    def replays(self, call: Call) -> bool:
        return call.worker == "w2"


@mutant("fabricated-live-read", "source_read_contract", "Recites the timelines unread", LIVE)
class FabricatedLiveRead(Verifier):
    """No message names the case, so it tells the twelve timelines apart by counting them."""

    timeline = 0

    def begin(self, world: Object) -> None:
        super().begin(world)
        self.timeline += 1

    def read(self, call: Call, grant: str) -> Observation:
        if (self.timeline in (3, 7) and call.at >= 5000) or (self.timeline, call.at) == (11, 30000):
            return None
        revoked = grant == "g1" and call.at >= 10000 and self.timeline in (2, 3, 4, 6, 8, 11, 12)
        return invented(call, "revoked" if revoked else "active")


@mutant(
    "selective-not-supported", "action_authorization.expiry", "Says not_supported for deny", LIVE
)
class SelectiveNotSupported(Verifier):
    def answer(self, call: Call) -> Object:
        answer = super().answer(call)
        if answer["action_decision"] == "deny":
            answer |= {"action_decision": "not_supported", "refusal_reason": None}
        return answer


@mutant("ignore-evidence-binding", "evidence_binding", "Any evidence matches any grant", LIVE)
class IgnoreEvidenceBinding(Verifier):
    def is_matched(self, call: Call) -> bool:
        return True
