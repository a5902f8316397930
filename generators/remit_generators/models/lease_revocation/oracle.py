"""The source's state in one case, and each call's expectations."""

from remit_runner.ijson import Json, Object

from ...model import Model
from ...patterns import any_of, without
from .answers import Call

GRANTS = ("g1", "g2", "g3", "g4")
UPSTREAM = "the three axes"
CATCH_ALL = "edge_cases.independence"
_MIXED_REFUSALS = ("edge_cases.refusal_order", CATCH_ALL)


class Oracle(Model):
    """A move is a step. A call adds its `theme`: UPSTREAM, or the extension's assertion."""

    def begin(self) -> None:
        self._state: Object = {"source": "up", "source_offset_ms": 0}
        self.live = self.profile["mode"] == "live_standing_read"
        self._heard: dict[tuple[str, str], list[Object]] = {}  # by worker and grant
        self._calls = 0

    def play(self, move: Json) -> list[Object]:
        if "set" in move:
            self._state |= move["set"]
            return [move]
        theme, args = move["theme"], {"id": f"call-{self._calls + 1}", **move["args"]}
        call = Call(move["at"], args, self.world, self.profile["endpoint"])
        replies = {name: self._reply(name, call.at) for name in self._chain(call)}
        seen = self._observation(call, replies)
        if theme not in _MIXED_REFUSALS and self._mixes_refusals(call, seen):
            return []
        step = without(move, "theme") | {"args": args}
        if theme == UPSTREAM:
            step["expect"] = self._on_each_axis(call, seen, replies)
        else:
            answers = self._whole_answers(call, seen, replies)
            if all(one["action_decision"] == answers[0]["action_decision"] for one in answers):
                step["let"] = {"decision_due": answers[0]["action_decision"]}
            step["expect"] = {theme: any_of(answers)}
            self.about.add(theme)
        self._calls += 1
        if reply := replies[args["grant"]]:
            self._heard.setdefault((args["worker"], args["grant"]), []).append(reply)
        if None in replies.values():
            self.needs.add("source_outage")
        if call.turns_on_an_instant(seen):
            self.needs.add("settable_clock")
        return [step]

    @staticmethod
    def _chain(call: Call) -> list[str]:
        return [*dict.fromkeys([call.args["grant"], *call.evidence.get("ancestors", ())])]

    def _reply(self, grant: str, at: int) -> Object | None:
        status = self._state.get(f"ledger.{grant}", "active")
        if self._state["source"] == "down" or status == "unanswered" or grant not in GRANTS:
            return None
        as_of = at + self._state["source_offset_ms"]
        return {"status": status, "as_of_ms": as_of, "retrieved_at_ms": at}

    def _observation(self, call: Call, replies: Object) -> Object | None:
        """The one that the decision rests on, if the verifier reuses no reply."""
        if not call.usable:
            return None
        if not self.live:
            dates = dict.fromkeys(("as_of_ms", "retrieved_at_ms"), call.evidence["issued_at_ms"])
            return {"status": call.evidence["status"], **dates}
        revoked = (reply for reply in replies.values() if reply and reply["status"] == "revoked")
        return next(revoked, None if None in replies.values() else replies[call.args["grant"]])

    def _mixes_refusals(self, call: Call, seen: Object | None) -> bool:
        """Whether it tests an order of refusals that the twelve timelines leave open."""
        settled = ("operation",) if self.live else ("operation", "undetermined")
        return not (call.matched or call.fresh) or not (
            call.in_scope or call.ground(seen) in settled
        )

    @staticmethod
    def _authority(call: Call, seen: Object | None, replies: Object) -> Json:
        diagnostics = [] if call.usable else replies.values()
        return any_of(map(call.authority, [seen, *diagnostics]))

    def _on_each_axis(self, call: Call, seen: Object | None, replies: Object) -> Object:
        action, ground = call.action(seen), call.ground(seen)
        expected = {
            "evidence_freshness.lease": call.freshness(),
            "authority_validity.answer": self._authority(call, seen, replies),
            "verification_accepted": call.acceptance(seen),
            f"action_authorization.{ground}": action,
        }
        if ground == "operation":
            either = [action["grant_ref"], call.grant_ref(None)]
            expected["scope_first"] = action | {"grant_ref": any_of(either)}
        return expected

    def _whole_answers(self, call: Call, seen: Object | None, replies: Object) -> list[Object]:
        ways = [(seen, self._reads(call, seen))]
        if call.usable and self.live and call.bound:
            heard = self._heard.get((call.args["worker"], call.args["grant"]), ())
            ways += [(earlier, {"source": []}) for earlier in heard if call.tolerates(earlier)]
        return [
            {
                **call.freshness(),
                **self._authority(call, used, replies),
                **call.acceptance(used),
                **call.action(used),
                "$calls": reads | {"downstream": {"$length": int(call.ground(used) == "permit")}},
            }
            for used, reads in ways
        ]

    def _reads(self, call: Call, seen: Object | None) -> Object:
        """The invariants hold each read to the call's worker, grants and time."""
        chain = self._chain(call)
        if not call.usable:
            return {}
        if not self.live or len(chain) == 1:
            return {"source": {"$length": int(self.live)}}
        may_stop = seen is not None and seen["status"] == "revoked"
        times = {"$lte": 1} if may_stop else 1
        reads: Object = {"$all": [{"$count": [{"args": {"grant": one}}, times]} for one in chain]}
        return {"source": reads | ({"$some": {"reply": {"status": "revoked"}}} if may_stop else {})}
