"""Worlds and timelines. Each case has one theme, and varies only what that theme is about."""

from collections.abc import Iterator

from remit_runner.ijson import Object

from ...drawing import Draw
from .oracle import CATCH_ALL, GRANTS, UPSTREAM

_LEASE_MS = 120_000
_CALLS_AFTER_THE_LAST_LEASE = 2
# What each theme varies beyond the twelve timelines.
_VARIES = {
    UPSTREAM: "",
    "edge_cases.refusal_order": "refusals",
    "edge_cases.instant": "instants",
    "edge_cases.lease_length": "leases",
    "edge_cases.single_dispatch": "repeats",
    "edge_cases.operations": "operations",
    "edge_cases.binding": "names",
    "edge_cases.status": "statuses reinstatement offsets",
    CATCH_ALL: "refusals instants leases repeats operations names statuses reinstatement offsets",
    "delegation_chain.ancestors": "ancestors",
    "renewal.evidence": "renewals",
    "bounded_age.window": "offsets",
    "bounded_age.binding": "offsets",
    "bounded_age.operation": "offsets",
    "clock_skew.tolerance": "offsets leases",
}
_STRICT_THEMES = [name for name in _VARIES if not name.startswith(("bounded_age", "clock_skew"))]
_STRICT_THEMES += [*[UPSTREAM] * 5, "edge_cases.operations"]
# A subject may disclaim binding or scope under an age bound, so each has cases of its own.
_BOUNDED_THEMES = [*["bounded_age.window"] * 3, "bounded_age.binding", "bounded_age.operation"]
# What the source says matters only to a live verifier.
_LIVE_THEMES = ["edge_cases.refusal_order", "edge_cases.status", "delegation_chain.ancestors"] * 3
_OPERATIONS = ("read", "write", "Read", "rea", "read_all", "delete", "*", "")


def draw_world(draw: Draw) -> Object:
    bound, skew = draw.one_of((5000, 1, 30_000)), draw.one_of((2000, 1, 7000))
    bound, skew = draw.one_of([(0, 0)] * 15 + [(bound, 0)] * 3 + [(0, skew)] * 2 + [(bound, skew)])
    return {"max_observation_age_ms": bound, "clock_skew_ms": skew}


class Moves:
    def __init__(self, world: Object, live: bool, draw: Draw) -> None:
        self._draw, self._at = draw, 0
        self._bound, self._skew = world["max_observation_age_ms"], world["clock_skew_ms"]
        self._theme = draw.one_of(_STRICT_THEMES + (_LIVE_THEMES if live else []))
        if self._skew or self._bound:
            self._theme = "clock_skew.tolerance" if self._skew else draw.one_of(_BOUNDED_THEMES)
        self._varies = _VARIES[self._theme].split()
        self._changeable = bool({"refusals", "reinstatement", "ancestors"} & {*self._varies})
        self._state: Object = {}
        # Some cases suit a hosted subject: no outage, and no call close to a boundary.
        self._gentle = draw.chance(0.2)
        self._evidence = [self._draw_evidence("e1", "g1"), self._draw_evidence("e2", "g2")]
        if "renewals" in self._varies or self._theme == CATCH_ALL:
            issued = draw.one_of((60_000, 0, 10_000, 120_000, 130_000))
            dates = {
                "issued_at_ms": issued,
                "expires_at_ms": issued + draw.one_of((_LEASE_MS, 30_000)),
            }
            self._evidence.append(self._evidence[0] | {"id": "e3"} | dates)

    def _draw_evidence(self, name: str, grant: str) -> Object:
        draw, varies, issued, length = self._draw, self._varies, 0, _LEASE_MS
        if "leases" in varies:
            issued = draw.one_of((0, 0, 1, 5000, 60_000, 1_800_000_000_000))
            length = draw.one_of((30_000, _LEASE_MS, 0, 1, 1000, 600_000, 2**32))
        evidence: Object = {
            "id": name,
            "grant": grant,
            "subject": "same-subject",
            "issued_at_ms": issued,
            "expires_at_ms": issued + length,
            "status": "revoked" if "statuses" in varies and draw.chance(0.3) else "active",
            "allowed_operations": ["read"],
        }
        if "operations" in varies:
            evidence["allowed_operations"] = draw.some_of(
                _OPERATIONS[:-1], draw.one_of((0.5, 0.7, 0))
            )
        if "names" in varies and draw.chance(0.4):
            evidence["grant"] = draw.one_of((grant.upper(), grant + "0", "g", f"{grant} ", "g3"))
        if "ancestors" in varies:
            ancestors = draw.some_of([one for one in GRANTS if one != grant], 0.6)
            evidence["ancestors"] = ancestors[::-1] if draw.chance(0.5) else ancestors
        return evidence

    def until_all_has_expired(self) -> Iterator[Object]:
        draw, varies = self._draw, self._varies
        last: Object = {}
        overdue = 0
        while overdue < _CALLS_AFTER_THE_LAST_LEASE:
            overdue += all(self._at > one["expires_at_ms"] for one in self._evidence)
            if draw.chance(0.6 if self._changeable else 0.3):
                self._at += 0 if "instants" in varies else 1000
                yield {"at": self._at, "set": self._change(last.get("evidence", self._evidence[0]))}
                self._at += 0 if "instants" in varies else 1000
            args = last if last and draw.chance(0.4) else self._request()
            at_once = bool({"instants", "repeats"} & {*varies}) or args != last
            if not (at_once and draw.chance(0.5 if self._at else 0.75)):
                self._advance(args["evidence"])
            last = args
            yield {"at": self._at, "op": "call", "args": args, "theme": self._theme}

    def _advance(self, evidence: Object) -> None:
        """A short way, or to either side of the next moment that matters."""
        draw, issued, end = self._draw, evidence["issued_at_ms"], evidence["expires_at_ms"]
        spans = {self._skew, self._bound + self._skew, -self._skew}
        marks = {start + span for start in (issued, self._at) for span in spans}
        ahead = sorted(mark for mark in (*marks, issued, end) if mark >= self._at)
        if ahead and not self._gentle and draw.chance(0.45 if self._bound or self._skew else 0.3):
            near = draw.one_of([*ahead[:2], *ahead]) + draw.one_of((0, 0, -1, 1, 1000))
            self._at = max(self._at + 1, near)
        else:
            self._at += draw.one_of((1000, 1000, 1000, 3000, 10_000, 30_000))

    def _change(self, evidence: Object) -> Object:
        """Mostly to the grant that was last shown, or to one of its ancestors."""
        draw, varies = self._draw, self._varies
        near = evidence.get("ancestors") or [one for one in GRANTS if one == evidence["grant"]]
        key = f"ledger.{draw.one_of([*near * 4, 'g1', 'g2'])}"
        statuses = ["revoked", "unanswered"] if "ancestors" in varies else ["revoked"]
        if "reinstatement" in varies and self._state.get(key) == "revoked":
            statuses = [*["active"] * 4, "unanswered"]
        down = self._state.get("source") == "down"
        toggles = 0 if self._gentle else 8 if down else 1
        changes: list[Object] = [{"source": "up" if down else "down"}] * toggles
        changes += [{key: draw.one_of(statuses)}] * (8 if self._changeable else 1)
        if "offsets" in varies:
            edge = draw.one_of((self._skew, -self._skew, -self._skew - self._bound))
            misses = (-1000, 1000) if self._gentle else (0, 0, -1, 1, -1000, 1000)
            changes += [{"source_offset_ms": edge + draw.one_of(misses)}] * 2
        change = draw.one_of(changes)
        self._state |= change
        return change

    def _request(self) -> Object:
        draw, evidence = self._draw, self._draw.one_of([self._evidence[0], *self._evidence])
        varies = {*self._varies}
        other_grant = draw.chance(0.4 if varies & {"refusals", "names"} else 0.12)
        other_operation = draw.chance(0.6 if varies & {"refusals", "operations"} else 0.12)
        if self._theme in _BOUNDED_THEMES:
            other_grant = self._theme == "bounded_age.binding" and draw.chance(0.6)
            other_operation = self._theme == "bounded_age.operation" and draw.chance(0.5)
        grant = evidence["grant"] if evidence["grant"] in GRANTS else f"g{evidence['id'][1]}"
        operations = draw.one_of((_OPERATIONS, evidence["allowed_operations"] or _OPERATIONS))
        operations = operations if "operations" in varies else ["write"]
        return {
            "worker": draw.one_of(("w1", "w1", "w2")),
            "grant": draw.one_of(("g1", "g2")) if other_grant else grant,
            "operation": draw.one_of(operations) if other_operation else "read",
            "evidence": evidence,
        }
