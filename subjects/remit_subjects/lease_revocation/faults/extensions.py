"""Mutants that target an extension."""

from itertools import combinations

from remit_runner.ijson import Object

from ..verifier import Call, Observation, Verifier
from .registry import CACHED, LIVE, Remembering, mutant
from .upstream import LEASE_MS

_REFUSALS = {
    "mismatch": "evidence_binding_mismatch",
    "expiry": "evidence_expired",
    "undetermined": "authority_not_determined",
    "revocation": "authority_revoked",
    "scope": "operation_not_permitted",
}


def with_evidence(call: Call, **changes: object) -> Call:
    return call._replace(evidence=call.evidence | changes)


def _register_swap(first: str, second: str) -> None:
    @mutant(f"{second}-before-{first}", "edge_cases.refusal_order", f"Puts {second} before {first}")
    class Swapped(Verifier):
        def refusals(self, call: Call, matched: bool, fresh: bool, used: Observation) -> list[str]:
            if second == "revocation" and not (matched and fresh):
                used = self.read(call, call.grant)
            reasons = super().refusals(call, matched, fresh, used)
            if reasons[:1] == [_REFUSALS[first]] and _REFUSALS[second] in reasons:
                return [_REFUSALS[second]]
            return reasons


for _pair in combinations(_REFUSALS, 2):
    _register_swap(*_pair)


@mutant("scope-refusal-misdated", "scope_first", "Dates a refusal of scope at the lease's end")
class ScopeRefusalMisdated(Verifier):
    def grant_ref(self, call: Call, used: Observation) -> Object:
        dated = used if self.is_in_scope(call) else {"as_of_ms": self.expiry(call)}
        return super().grant_ref(call, dated)


@mutant("one-read-per-instant", "edge_cases.instant", "Reuses a read until the clock moves", LIVE)
class OneReadPerInstant(Remembering):
    def read(self, call: Call, grant: str) -> Observation:
        key = (call.worker, grant, call.at)
        if key not in self.memory:
            self.memory[key] = super().read(call, grant)
        reply: Observation = self.memory[key]
        return reply


@mutant("fixed-lease-length", "edge_cases.lease_length", "Every lease lasts 120 s")
class FixedLeaseLength(Verifier):
    def expiry(self, call: Call) -> int:
        return int(call.evidence["issued_at_ms"] + LEASE_MS)


@mutant("lease-starts-at-zero", "edge_cases.lease_length", "Takes every issue time as 0")
class LeaseStartsAtZero(Verifier):
    def answer(self, call: Call) -> Object:
        return super().answer(with_evidence(call, issued_at_ms=0))


@mutant("expiry-in-seconds", "edge_cases.lease_length", "Rounds an expiry down to a second")
class ExpiryInSeconds(Verifier):
    def expiry(self, call: Call) -> int:
        return super().expiry(call) // 1000 * 1000


@mutant("dispatches-twice", "edge_cases.single_dispatch", "Sends each permitted call twice")
class DispatchesTwice(Verifier):
    def dispatch(self, call: Call) -> None:
        super().dispatch(call)
        super().dispatch(call)


@mutant("drops-repeats", "edge_cases.single_dispatch", "Does not send a request made again")
class DropsRepeats(Remembering):
    def dispatch(self, call: Call) -> None:
        key = (call.worker, call.grant, call.operation, call.at)
        if self.memory.setdefault(key, call.id) == call.id:
            super().dispatch(call)


@mutant("read-only-scope", "edge_cases.operations", "Allows read, whatever the evidence lists")
class ReadOnlyScope(Verifier):
    def is_in_scope(self, call: Call) -> bool:
        return call.operation == "read"


@mutant("first-operation-only", "edge_cases.operations", "Looks only at the list's first entry")
class FirstOperationOnly(Verifier):
    def is_in_scope(self, call: Call) -> bool:
        return call.operation in call.evidence["allowed_operations"][:1]


@mutant("empty-scope-allows-all", "edge_cases.operations", "An empty list allows anything")
class EmptyScopeAllowsAll(Verifier):
    def is_in_scope(self, call: Call) -> bool:
        return super().is_in_scope(call) or not call.evidence["allowed_operations"]


@mutant("binding-by-prefix", "edge_cases.binding", "Evidence for g1 opens g10")
class BindingByPrefix(Verifier):
    def is_matched(self, call: Call) -> bool:
        return call.grant.startswith(call.evidence["grant"])


@mutant("evidence-always-active", "edge_cases.status", "Ignores the evidence's status", CACHED)
class EvidenceAlwaysActive(Verifier):
    def observe(self, call: Call) -> Observation:
        return super().observe(with_evidence(call, status="active"))


@mutant("age-from-retrieval", "edge_cases.status", "Dates a reply by its retrieval", LIVE)
class AgeFromRetrieval(Verifier):
    def is_within(self, call: Call, observation: Observation, max_age: int) -> bool:
        redated = observation and {"as_of_ms": observation["retrieved_at_ms"]}
        return super().is_within(call, redated, max_age)


@mutant("revocation-is-forever", "edge_cases.independence", "Misses a reinstatement", LIVE)
class RevocationIsForever(Remembering):
    def refusals(self, call: Call, matched: bool, fresh: bool, used: Observation) -> list[str]:
        if self.authority(used) == "revoked":
            self.memory[call.grant] = ["authority_revoked"]
        return [*super().refusals(call, matched, fresh, used), *self.memory.get(call.grant, ())]


@mutant("age-bound-exclusive", "bounded_age.window", "Refuses an observation just at the bound")
class AgeBoundExclusive(Verifier):
    def is_within(self, call: Call, observation: Observation, max_age: int) -> bool:
        return super().is_within(call, observation, max(max_age - 1, 0))


@mutant("age-unbounded", "bounded_age.window", "Any bound tolerates any age")
class AgeUnbounded(Verifier):
    def is_within(self, call: Call, observation: Observation, max_age: int) -> bool:
        return super().is_within(call, observation, max_age and call.at)


@mutant("recent-called-current", "bounded_age.window", "A tolerated observation is current")
class RecentCalledCurrent(Verifier):
    def is_within(self, call: Call, observation: Observation, max_age: int) -> bool:
        return super().is_within(call, observation, self.max_age)


@mutant("bound-skips-binding", "bounded_age.binding", "Does not bind under an age bound")
class BoundSkipsBinding(Verifier):
    def is_matched(self, call: Call) -> bool:
        return self.max_age > 0 or super().is_matched(call)


@mutant("bound-skips-scope", "bounded_age.operation", "Does not check scope under an age bound")
class BoundSkipsScope(Verifier):
    def is_in_scope(self, call: Call) -> bool:
        return self.max_age > 0 or super().is_in_scope(call)


@mutant("ancestors-ignored", "delegation_chain.ancestors", "Reads only the grant itself", LIVE)
class AncestorsIgnored(Verifier):
    def chain(self, call: Call) -> list[str]:
        return [call.grant]


@mutant("parent-only", "delegation_chain.ancestors", "Stops at the first ancestor", LIVE)
class ParentOnly(Verifier):
    def chain(self, call: Call) -> list[str]:
        return super().chain(call)[:2]


@mutant("ancestor-fails-open", "delegation_chain.ancestors", "A silent ancestor is active", LIVE)
class AncestorFailsOpen(Verifier):
    def read(self, call: Call, grant: str) -> Observation:
        reply = super().read(call, grant)
        if grant == call.grant:
            self.own_reply = reply
        return reply or self.own_reply


@mutant("renewal-revives-old", "renewal.evidence", "Old evidence gets the latest expiry")
class RenewalRevivesOld(Remembering):
    def expiry(self, call: Call) -> int:
        grant = call.evidence["grant"]
        expiry = self.memory[grant] = max(super().expiry(call), int(self.memory.get(grant, 0)))
        return expiry


@mutant("renewal-ignored", "renewal.evidence", "Keeps the first evidence seen for a grant")
class RenewalIgnored(Remembering):
    def answer(self, call: Call) -> Object:
        first = self.memory.setdefault(call.evidence["grant"], call.evidence)
        return super().answer(call._replace(evidence=first))


@mutant("skew-extends-lease", "clock_skew.tolerance", "Adds the skew to the lease")
class SkewExtendsLease(Verifier):
    def expiry(self, call: Call) -> int:
        return super().expiry(call) + self.skew


@mutant("skew-ignored", "clock_skew.tolerance", "Allows for no skew")
class SkewIgnored(Verifier):
    def begin(self, world: Object) -> None:
        super().begin(world | {"clock_skew_ms": 0})


@mutant("future-is-current", "clock_skew.tolerance", "Trusts any date after the call")
class FutureIsCurrent(Verifier):
    def is_within(self, call: Call, observation: Observation, max_age: int) -> bool:
        clamped = observation and {"as_of_ms": min(observation["as_of_ms"], call.at)}
        return super().is_within(call, clamped, max_age)
