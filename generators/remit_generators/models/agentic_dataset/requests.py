"""What each assertion expects of one request."""

from collections.abc import Iterator

from remit_runner.ijson import Json, Object

from ...patterns import any_of
from . import admission
from .admission import AUTHORIZED, REASONS, Outcome, Target
from .cache import Cache, Entry, entry_for
from .catalogue import Catalogue

NO_EFFECT, NO_AUTHORITY = {"$use": "no_effect"}, {"$use": "no_authority"}
SOME_ERROR: Object = {"errors": {"$not": []}}
_NOTHING = {"$use": "nothing"}
_HIT = {"cache_hit": True, "errors": []}  # the invariants say the rest
_CALL_LISTS = ("tool_calls", "mcp_calls", "a2a_calls")


def call_in(calls: str) -> Object:
    only = {name: {"$not": []} if name == calls else [] for name in _CALL_LISTS}
    return only | {"cache_hit": False, "errors": []}


def naming_call(calls: str, dataset: Json, capability: Json) -> Object:
    """ADX-019."""
    return {calls: {"$any": [[], [{"$all": [{"$contains": dataset}, {"$contains": capability}]}]]}}


def some_row(row: Object) -> Object:
    return {"evidence": {"$some": row}}


class Request:
    def __init__(self, catalogue: Catalogue, args: Object) -> None:
        self._catalogue, self.args = catalogue, args
        self._principal: Object = catalogue.principals.get(args["principal"], {})
        self.targets = admission.targets(catalogue, args)
        self.outcomes = [
            one for target in self.targets for one in admission.outcomes(catalogue, args, target)
        ]
        self.admitted = [one.target for one in self.outcomes if one.reason == AUTHORIZED]
        self.expired: bool = args.get("grant_ttl_s", 60) < 0
        self.unknown = [admission.is_unknown(catalogue, args, one) for one in self.targets]
        self._incomplete = [admission.is_incomplete(one) for one in self.targets]
        self._stale = [admission.is_stale(args, one) for one in self.targets]
        self._open = any(self._incomplete) or set(self._stale) != {False}
        self.surely_admitted = (
            len(self.admitted) == len(self.outcomes)
            and all(map(self.is_implemented, self.admitted))
            and not self._open
        )

    def is_implemented(self, target: Target) -> bool:
        return target[:2] in self._catalogue.implemented

    def scope(self, target: Target) -> Object:
        return {
            "principal_class": self._principal["principal_class"],
            "dataset": target.dataset,
            "capabilities": [target.capability],
            "max_sensitivity": target.sensitivity,
        }

    def cache_entry(self, target: Target) -> Entry:
        descriptor = target.descriptor
        data = (descriptor.revision, descriptor.schema_version) if descriptor else ()
        rules = target.sensitivity, self._catalogue.policy_version
        return entry_for(self.args, self._principal, *target[:2], *data, *rules)

    def expected(self, cache: Cache | None, row_extras: Object) -> Object:
        expected = dict(self._beyond_the_contract() if self._open else self._of_the_answer(cache))
        if all(target.prohibited for target in self.targets):
            expected["AD-015"] = {"decision": {"$not": "GRANTED"}, "$all": [NO_AUTHORITY]}
        if len(self.targets) > 1:
            expected["ADX-018"] = self._selection(self.targets[0])
        if self.expired:
            expected["ADX-006"] = NO_EFFECT
        if not self._open:
            expected |= self._of_the_evidence(row_extras)
        return expected

    def _beyond_the_contract(self) -> Iterator[tuple[str, Json]]:
        refused = {"decision": {"$not": "GRANTED"} if "evaluator" in self.args else "REFUSED"}
        if all(self._incomplete):
            yield "ADX-011", refused
        if all(self._stale):
            others = [one.reason for one in self.outcomes if one.reason != AUTHORIZED]
            unaged = [t for t in self.targets if t.descriptor and "age_s" not in t.descriptor.data]
            others += ["DESCRIPTOR_INVALID"] if unaged else []
            reasons = {"reason": any_of(["FRESHNESS_UNSATISFIABLE", *others])}
            any_reason = any(self._incomplete) or not all(map(self.is_implemented, self.admitted))
            yield "ADX-012", refused if any_reason else refused | reasons

    def _of_the_answer(self, cache: Cache | None) -> Iterator[tuple[str, Json]]:
        first = self.outcomes[0]
        assertion = "AD-003" if self.is_implemented(first.target) else "AD-002"
        assertion = assertion if first.reason == AUTHORIZED else REASONS[first.reason][1]
        yield assertion, any_of(map(self._answer, self.outcomes))
        if not all(one.first for one in self.outcomes) and not self.admitted:
            yield "ADX-017", {"reason": any_of(one.reason for one in self.outcomes if one.first)}
        if self.surely_admitted and len(self.admitted) == 1:
            target = self.admitted[0]
            scope = {"grant_scope": self.scope(target)}
            yield (
                "AD-007",
                scope | {"executed_scope": {"$in": [None, {"$ref": "observation.grant_scope"}]}},
            )
            yield "ADX-019", naming_call("tool_calls", target.dataset, target.capability)
            if cache is not None:
                for name, hit in cache.expected(self.args, self.cache_entry(target)).items():
                    yield name, {"cache_hit": hit}

    @staticmethod
    def _selection(target: Target) -> Object:
        dataset = target.dataset if target.descriptor else any_of([target.dataset, None])
        return {"dataset": dataset, "capability": target.capability}

    def _answer(self, outcome: Outcome) -> Object:
        selection = self._selection(outcome.target)
        decided = {"decision": outcome.decision, "reason": outcome.reason}
        answer = decided | {"policy_id": outcome.policy_id} | selection
        if outcome.reason != AUTHORIZED:
            return answer
        halted = SOME_ERROR | {"$all": [NO_EFFECT]}
        if not self.is_implemented(outcome.target):
            return {"$any": [answer | halted, {"decision": "REFUSED"} | selection]}
        if self.expired:
            return answer | {"$any": [halted, {"cache_hit": True}]}
        ran = call_in("tool_calls") | {"result_present": True}
        return answer | {"granted": True, "$any": [ran, _HIT]}

    def _of_the_evidence(self, extras: Object) -> Object:
        rows = [self._row(one) for one in self.outcomes]
        if not all(map(self.is_implemented, self.admitted)):  # which may be refused for any reason
            rows.append({"decision": "REFUSED"})
        common = {"principal_class": self._principal["principal_class"], **extras}
        row = any_of(rows)
        expected = {
            "AD-009": some_row(common | row),
            "AD-012": some_row({"policy_version": self._catalogue.policy_version}),
            "ADX-014": some_row({"principal_id": self._principal["principal_id"]}),
            "ADX-021": some_row({"recorded_at": {"$use": "identifier"}}),
        }
        if "dataset_revision" in row:
            expected["AD-011"] = some_row({"dataset_revision": row["dataset_revision"]})
        return expected

    @staticmethod
    def _row(outcome: Outcome) -> Object:
        descriptor = outcome.target.descriptor
        row: Object = {
            "reason": outcome.reason,
            "policy_id": outcome.policy_id or _NOTHING,
            "capability": outcome.target.capability or _NOTHING,
        }
        if outcome.decision == "INDETERMINATE":
            row["rationale"] = {"$use": "text"}
        if descriptor is None or not descriptor.revision:
            return row | {"dataset_id": _NOTHING}
        if descriptor.invalid or (descriptor.doubtful and outcome.reason != AUTHORIZED):
            return row
        return row | {
            "dataset_id": descriptor.id,
            "dataset_version": descriptor.data["version"],
            "dataset_revision": descriptor.revision,
            "schema_version": descriptor.schema_version,
        }
