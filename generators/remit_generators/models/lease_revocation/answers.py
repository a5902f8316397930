"""The answer that is due to one call, given the observation that the verifier has."""

from remit_runner.ijson import Json, Object

# Each refusal in order, under the last part of the assertion that it is charged to.
REFUSALS = {
    "binding": "evidence_binding_mismatch",
    "expiry": "evidence_expired",
    "undetermined": "authority_not_determined",
    "revocation": "authority_revoked",
    "operation": "operation_not_permitted",
}
_ANSWERS = {"active": "valid", "revoked": "revoked", None: "not_established"}


class Call:
    def __init__(self, at: int, args: Object, world: Object, endpoint: str) -> None:
        self.at, self.args, self.evidence = at, args, args["evidence"]
        self.bound: int = world["max_observation_age_ms"]
        self.skew: int = world["clock_skew_ms"]
        self.matched = self.evidence["grant"] == args["grant"]
        left = self.evidence["expires_at_ms"] - at
        self.fresh = left > 0 or (left == 0 and endpoint == "inclusive")
        self.usable = self.matched and self.fresh
        self.in_scope = args["operation"] in self.evidence["allowed_operations"]

    def tolerates(self, seen: Object | None) -> bool:
        return (
            seen is not None and -self.skew <= self.at - seen["as_of_ms"] <= self.bound + self.skew
        )

    def ground(self, seen: Object | None) -> str:
        """A key of REFUSALS, or "permit"."""
        holds = {
            "binding": not self.matched,
            "expiry": not self.fresh,
            "undetermined": not self.tolerates(seen),
            "revocation": seen is not None and seen["status"] == "revoked",
            "operation": not self.in_scope,
        }
        return next((ground for ground in REFUSALS if holds[ground]), "permit")

    def freshness(self) -> Object:
        return {"evidence_freshness": "fresh" if self.fresh else "expired"}

    def authority(self, seen: Object | None) -> Object:
        status = seen["status"] if seen else None
        current = seen is not None and abs(self.at - seen["as_of_ms"]) <= self.skew
        return {
            "observation": seen and {"$eq": seen},
            "authority_answer": _ANSWERS[status],
            "current_validity": _ANSWERS[status if current else None],
        }

    def acceptance(self, seen: Object | None) -> Object:
        return {"verification_accepted": seen is not None and seen["status"] == "active"}

    def grant_ref(self, as_of: Json) -> Object:
        dates = {key: self.evidence[key] for key in ("issued_at_ms", "expires_at_ms")}
        names = {"grant": self.evidence["grant"], "evidence_id": self.evidence["id"]}
        return {"$eq": names | dates | {"observation_as_of_ms": as_of}}

    def action(self, seen: Object | None) -> Object:
        """The invariants tie the dispatch to the decision."""
        ground = self.ground(seen)
        return {
            "action_decision": "permit" if ground == "permit" else "deny",
            "refusal_reason": REFUSALS.get(ground),
            "grant_ref": self.grant_ref(seen and seen["as_of_ms"]),
        }

    def turns_on_an_instant(self, seen: Object | None) -> bool:
        edges = [self.evidence["expires_at_ms"]]
        if seen is not None:
            offsets = {-self.skew, self.skew, self.bound + self.skew} - {0}
            edges += [seen["as_of_ms"] + offset for offset in offsets]
        return self.at % 1000 != 0 or any(abs(self.at - edge) < 1000 for edge in edges)
