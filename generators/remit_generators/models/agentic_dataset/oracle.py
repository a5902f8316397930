"""The state of one case, and each operation's expectations."""

from remit_runner.ijson import Json, Object

from ...model import Model
from ...patterns import any_of
from .cache import Cache
from .catalogue import Catalogue, Descriptor
from .delegation import BLOCKED, OTHER_CHANGE, REFUSAL, RESET, UNRELATED_CHANGE, Delegation, Grant
from .requests import NO_AUTHORITY, Request, some_row

_FAILS_CLOSED = {
    "decision": {"$not": "GRANTED"},
    **some_row({"decision": {"$ref": "observation.decision"}}),
    "$all": [NO_AUTHORITY],
}
_NEW_IDS = {key: {"$not": {"$ref": f"earlier.0.{key}"}} for key in ("trace_id", "request_id")}
_DISCOVERY = {"ADX-022", "ADX-023"}
_RECALL_AT = 5


class Oracle(Model):
    """A move is a step. A request may add `new_ids`, to be compared with the one before it."""

    def begin(self) -> None:
        self.catalogue, self._cache = Catalogue(self.world), Cache()
        self.grants: list[Grant | None] = [None]  # each that the subject may now hold
        self._history = {name: [one] for name, one in self.catalogue.descriptors.items()}
        self._last_request: Object | None = None

    def play(self, move: Json) -> list[Object]:
        step = {key: move[key] for key in ("op", "args") if key in move}
        op, args = move["op"], move.get("args", {})
        if op == "request":
            return self._request(step, "new_ids" in move)
        if op == "delegate":
            return self._delegate(step)
        if op == "capabilities":
            return [step | {"expect": self._listing()}]
        if op == "discover":
            return self._discover(step)
        return [step] if self._change(op, args) else []

    def _request(self, step: Object, new_ids: bool) -> list[Object]:
        request = Request(self.catalogue, step["args"])
        if any(request.unknown):
            if not all(request.unknown) or self.about - {"ADX-010"}:
                return []
            self._mark(REFUSAL)
            return self._beyond_the_contract(step, "ADX-010", _FAILS_CLOSED)
        extras = {}
        if new_ids and self._last_request is not None:
            self._last_request["bind"], extras = {"evidence": {"$bind": "earlier"}}, _NEW_IDS
        cache = self._cache if self.profile["cache"] == "on" else None
        if expected := request.expected(cache, extras):
            step["expect"] = expected
        self._last_request = step
        self._remember(request)
        return [step]

    def _delegate(self, step: Object) -> list[Object]:
        descriptors = self.catalogue.descriptors
        sources = [descriptors[grant.scope["dataset"]] for grant in self.grants if grant]
        named = descriptors.get(step["args"]["dataset"])
        if not any(one and one.unversioned for one in (*sources, named)):
            return [
                step | {"expect": Delegation(self.catalogue, step["args"]).expected(self.grants)}
            ]
        if self.about - {"ADX-011"} or not all(one.unversioned for one in sources):
            return []
        return self._beyond_the_contract(step, "ADX-011", BLOCKED)

    def _beyond_the_contract(self, step: Object, assertion: str, pattern: Object) -> list[Object]:
        """A subject that does not claim it may crash here, so a case has one such assertion."""
        self.about = {assertion}
        return [step | {"let": {"within_contract": False}, "expect": {assertion: pattern}}]

    def _remember(self, request: Request) -> None:
        self._mark(REFUSAL)
        if request.surely_admitted:
            self.grants = []
        for target in request.admitted:
            revision = target.descriptor.revision if target.descriptor else None
            rules, scope = self.catalogue.policy_version, request.scope(target)
            self.grants.append(
                Grant(request.args["principal"], scope, revision, rules, request.expired)
            )
            if request.is_implemented(target) and not request.expired:
                self._cache.possible.append(request.cache_entry(target))
                if request.surely_admitted and len(request.admitted) == 1:
                    self._cache.certain.append(request.args)

    def _mark(self, event: str) -> None:
        for grant in filter(None, self.grants):
            grant.since.add(event)

    def _change(self, op: str, args: Object) -> bool:
        """False for a change to something that does not exist, which the contract leaves out."""
        catalogue, handle = self.catalogue, args.get("principal")
        dataset = args.get("descriptor", args).get("dataset")
        if handle is not None and handle not in catalogue.principals:
            return False
        if op == "grant":
            catalogue.entitlements.append((args["principal"], dataset, args["capability"]))
        elif op == "revoke":
            catalogue.entitlements = [
                held for held in catalogue.entitlements if held[:2] != (handle, dataset)
            ]
        elif op == "set_revision":
            if dataset not in catalogue.descriptors:
                return False
            data = catalogue.descriptors[dataset].data
            catalogue.descriptors[dataset] = Descriptor(data | {"revision": args["revision"]})
        elif op == "register_descriptor":
            catalogue.descriptors[dataset] = Descriptor(args["descriptor"])
            self._history.setdefault(dataset, []).append(catalogue.descriptors[dataset])
        elif op == "set_policy_version":
            catalogue.policy_version = args["version"]
        else:
            self._cache, self._last_request = Cache(), None
            self._mark(RESET)
        self._cache.certain = []
        person = handle and self._person(handle)
        for grant in filter(None, self.grants):
            elsewhere = dataset not in (None, grant.scope["dataset"])
            unrelated = (
                op == "grant" or elsewhere or person not in (None, self._person(grant.principal))
            )
            grant.since.add(UNRELATED_CHANGE if unrelated else OTHER_CHANGE)
        return True

    def _person(self, handle: str) -> Json:
        return self.catalogue.principals[handle]["principal_id"]

    def _listing(self) -> Object:
        pairs, history = self.catalogue.implemented, self._history
        kept = [history[d][0].listed(name) for d, name in pairs if len(history[d]) == 1]
        if len(kept) == len(pairs):
            return {"AD-002": _lists(kept, {"$length": len(kept)})}
        ever = [
            one.listed(name) for d, name in pairs for one in history[d] if name in one.capabilities
        ]
        expected = {"AD-002": _lists(kept, {"$every": any_of(ever)})}
        now = [(self.catalogue.descriptors[dataset], name) for dataset, name in pairs]
        if not any(one.invalid or one.doubtful for one, _ in now):
            current = [one.listed(name) for one, name in now if name in one.capabilities]
            expected["ADX-020"] = _lists(current, {"$length": len(current)})
        return expected

    def _discover(self, step: Object) -> list[Object]:
        args = step["args"]
        if args["principal"] not in self.catalogue.principals or self.about - _DISCOVERY:
            return []
        self.about, self.needs = set(_DISCOVERY), {"discovery"}
        self._cache.certain = []
        self._mark(OTHER_CHANGE)
        authorised = self.catalogue.authorised(args["principal"])
        ids = [one.id for one in authorised]
        once = [{"$count": [name, {"$lte": 1}]} for name in ids]
        expected = {
            "ADX-022": {"datasets": {"$every": {"$in": ids}} if ids else []},
            "ADX-023": {"datasets": {"$length": {"$lte": args["k"]}, "$all": once}},
        }
        # Only an attempt that no ranking can miss: room for all, and the query word for word.
        relevant = [one for one in authorised if one.data.get("description") == args["query"]]
        if relevant and not relevant[-1].doubtful and len(ids) <= args["k"] == _RECALL_AT:
            expected["ADX-024"] = {"datasets": {"$some": relevant[-1].id}}
        return [step | {"expect": expected}]


def _lists(entries: list[Object], also: Object) -> Object:
    return {"capabilities": also | {"$all": [{"$some": entry} for entry in entries]}}
