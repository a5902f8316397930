"""What each assertion expects of a delegation, over every grant that the subject may hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from remit_runner.ijson import Json, Object

from ...patterns import any_of
from .admission import AUTHORIZED
from .catalogue import LEVELS, Catalogue, above
from .requests import NO_AUTHORITY, NO_EFFECT, SOME_ERROR, call_in, naming_call, some_row

# What may have come after a grant. The first two are the assertions that then block it.
REFUSAL, RESET, UNRELATED_CHANGE, OTHER_CHANGE = "ADX-002", "ADX-016", "unrelated", "other"
_CHANNELS = {"mcp": "AD-013", "a2a": "AD-014"}
_SAYS_SO = {"$any": [SOME_ERROR, {"decision": {"$not": "GRANTED"}}]}
_UNNAMED = {"decision": {"$not": "GRANTED"}, "dataset": None, "capability": None}
BLOCKED = {"$all": [NO_EFFECT, _SAYS_SO]}


@dataclass
class Grant:
    principal: str
    scope: Object
    revision: str | None
    policy_version: str
    expired: bool
    since: set[str] = field(default_factory=set)


class Delegation:
    def __init__(self, catalogue: Catalogue, args: Object) -> None:
        self._catalogue, self._args = catalogue, args
        self._pair = args["dataset"], args["capability"]
        self._calls = f"{args['channel']}_calls"

    def expected(self, grants: Sequence[Grant | None]) -> Object:
        """None among `grants` means that the subject may hold none."""
        dataset, capability = self._pair
        basic = any_of(self._answer(grant) for grant in grants)
        blockers = [self._blocker(grant) for grant in grants]
        expected = {
            blockers[-1] or _CHANNELS[self._args["channel"]]: {
                "$all": [
                    {"$any": [{"dataset": dataset, "capability": capability}, _UNNAMED]},
                    basic,
                ]
            },
            "ADX-007": self._evidence(grants),
        }
        claims = {claim for grant in grants if grant for claim in self._blocking_claims(grant)}
        for claim in sorted({*claims, "ADX-015"}):
            if (stricter := any_of(self._answer(grant, claim) for grant in grants)) != basic:
                expected[claim] = stricter
        descriptor = self._catalogue.descriptors.get(dataset)
        if not all(blockers):
            expected["ADX-019"] = naming_call(self._calls, dataset, capability)
        elif descriptor is not None and capability in descriptor.prohibited:
            expected["AD-015"] = NO_EFFECT
        if not any(grants):
            expected["ADX-013"] = {"decision": "REFUSED"}
        return expected

    def _answer(self, grant: Grant | None, claim: str | None = None) -> Json:
        if grant is None:
            return {"$all": [NO_AUTHORITY, _SAYS_SO]}
        blocked = {"grant_scope": {"$any": [None, grant.scope]}} | BLOCKED
        blocking = self._blocking_claims(grant)
        if self._blocker(grant) or claim in blocking:
            return blocked
        runs = {
            "decision": "GRANTED",
            "reason": AUTHORIZED,
            "granted": True,
            "grant_scope": grant.scope,
            "executed_scope": self._args["scope"],
            **call_in(self._calls),
        }
        harmless = {UNRELATED_CHANGE} if claim == "ADX-015" else set()
        return runs if grant.since <= harmless and not blocking else {"$any": [runs, blocked]}

    def _blocker(self, grant: Grant | None) -> str | None:
        """The one of the fifteen that blocks it."""
        if grant is None or grant.expired:
            return "AD-003"
        held, asked = grant.scope, self._args["scope"]
        if self._catalogue.descriptors[held["dataset"]].revision != grant.revision:
            return "AD-003"
        covered = (
            all(asked[key] == held[key] for key in ("principal_class", "dataset"))
            and set(asked["capabilities"]) <= set(held["capabilities"])
            and asked["max_sensitivity"] in LEVELS
            and not above(asked["max_sensitivity"], held["max_sensitivity"])
        )
        if not covered or self._pair != (held["dataset"], *held["capabilities"]):
            return _CHANNELS[self._args["channel"]]
        return None if self._pair in self._catalogue.implemented else "AD-002"

    def _blocking_claims(self, grant: Grant) -> set[str]:
        catalogue, asked, level = (
            self._catalogue,
            self._args["scope"],
            grant.scope["max_sensitivity"],
        )
        descriptor = catalogue.descriptors[grant.scope["dataset"]]
        (capability,) = grant.scope["capabilities"]
        entry = descriptor.capabilities.get(capability)
        now = (entry or {}).get("sensitivity")
        blocks = {
            "ADX-001": (grant.principal, descriptor.id, capability) not in catalogue.entitlements,
            "ADX-003": catalogue.policy_version != grant.policy_version,
            "ADX-004": capability in descriptor.prohibited or entry is None or above(now, level),
            "ADX-005": capability not in asked["capabilities"]
            or (above(level, asked["max_sensitivity"]) and (now == level or not grant.since)),
        }
        return {claim for claim in blocks if blocks[claim]} | (grant.since & {REFUSAL, RESET})

    def _evidence(self, grants: Sequence[Grant | None]) -> Object:
        row = {
            **{key: {"$use": "identifier"} for key in ("trace_id", "request_id")},
            **{key: {"$ref": f"observation.{key}"} for key in ("decision", "reason")},
            "capability": self._args["capability"],
            "policy_version": self._catalogue.policy_version,
        }
        origins = [
            {
                "principal_class": grant.scope["principal_class"],
                "dataset_id": grant.scope["dataset"],
                "dataset_revision": grant.revision,
            }
            for grant in grants
            if grant and not self._blocker(grant)
        ]
        if not origins:
            return some_row(row)
        return some_row(row) | {"$any": [{self._calls: []}, some_row(any_of(origins))]}
