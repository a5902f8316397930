"""Ways to break the reference subject. None crashes: each gives a wrong answer."""

import re
from collections.abc import Callable, Iterator

from remit_runner.ijson import Json, Object
from remit_runner.serve import Port

from .catalogue import LEVELS, offers
from .discovery import ranked
from .subject import Grant, Reference, Request

Faulty = type[Reference]


def skips(*reasons: str) -> Faulty:
    """Never raises these objections or obstacles."""

    class Skips(Reference):
        def objections(self, request: Request) -> Iterator[str]:
            return (one for one in super().objections(request) if one not in reasons)

        def faults_of(self, grant: Grant) -> Iterator[str]:
            return (one for one in super().faults_of(grant) if one not in reasons)

    return Skips


def admits(reason: str) -> Faulty:
    """Admits whatever it would have turned away for this reason."""

    class Admits(Reference):
        def turn_away(self, request: Request, why: str) -> Object:
            if why == reason and None not in (request.dataset, request.capability):
                return self.admit(request)
            return super().turn_away(request, why)

        def faults_of(self, grant: Grant) -> Iterator[str]:
            return (one for one in super().faults_of(grant) if one != "NO_CODE" or self.offered)

        def on_request(self, args: Object) -> Object:
            self.offered = bool(self.offer(self.resolve(args)))
            return super().on_request(args)

    return Admits


def delegates_despite(*reasons: str, channel: str | None = None) -> Faulty:
    class Delegates(Reference):
        def obstacles(self, request: Request, grant: Grant) -> Iterator[str]:
            faulty = channel in (None, request.args["channel"])
            found = super().obstacles(request, grant)
            return (one for one in found if not (faulty and one in reasons))

    return Delegates


def ignores_scope(member: str, channel: str) -> Faulty:
    class Ignores(Reference):
        def obstacles(self, request: Request, grant: Grant) -> Iterator[str]:
            if request.args["channel"] == channel:
                scope = grant.scope | {member: request.args["scope"][member]}
                grant = grant._replace(scope=scope)
            return super().obstacles(request, grant)

    return Ignores


def key_lacks(*parts: str) -> Faulty:
    class Lacks(Reference):
        def cache_key(self, grant: Grant) -> dict[str, object]:
            return super().cache_key(grant) | dict.fromkeys(parts)

    return Lacks


def answers(op: str, change: Callable[[Object], Object], **when: Json) -> Faulty:
    """Replaces members of those answers to `op` that have the members in `when`."""

    class Answers(Reference):
        def step(self, step: Object, port: Port) -> Object:
            answer = super().step(step, port)
            if step["op"] == op and all(answer[name] == value for name, value in when.items()):
                return answer | change(answer)
            return answer

    return Answers


def says(members: Object, op: str = "request", **when: Json) -> Faulty:
    return answers(op, lambda _: members, **when)


def records(**members: Json) -> Faulty:
    return answers("request", lambda answer: {"evidence": [answer["evidence"][0] | members]})


def lists(**members: Json) -> Faulty:
    return answers(
        "capabilities",
        lambda answer: {"capabilities": [one | members for one in answer["capabilities"]]},
    )


class AdvertisedMeansImplemented(Reference):
    def on_register_descriptor(self, args: Object) -> None:
        super().on_register_descriptor(args)
        descriptor = args["descriptor"]
        self.implemented |= {(descriptor["dataset"], name) for name in offers(descriptor)}


def fills_in(defaults: Object) -> Faulty:
    class FillsIn(Reference):
        def on_register_descriptor(self, args: Object) -> None:
            super().on_register_descriptor({"descriptor": defaults | args["descriptor"]})

    return FillsIn


def does_nothing_on(op: str) -> Faulty:
    class DoesNothing(Reference):
        def step(self, step: Object, port: Port) -> Object:
            return {} if step["op"] == op else super().step(step, port)

    return DoesNothing


class InventsAGrant(Reference):
    def on_delegate(self, args: Object) -> Object:
        for handle in self.principals if self.grant is None else ():
            request = self.resolve(args | {"principal": handle})
            if request.principal["principal_class"] == args["scope"]["principal_class"]:
                self.grant = self.mint(request)
        return super().on_delegate(args)


class ScopeUpToClearance(Reference):
    def mint(self, request: Request) -> Grant:
        grant = super().mint(request)
        level = {"max_sensitivity": request.principal["clearance"]}
        return grant._replace(scope=grant.scope | level)


class AdvertisedBeatsProhibited(Reference):
    def objections(self, request: Request) -> Iterator[str]:
        found = super().objections(request)
        return (one for one in found if one != "PROHIBITED_OPERATION" or not self.offer(request))


class TimesOutAtTheBudget(Reference):
    def objections(self, request: Request) -> Iterator[str]:
        if request.args.get("evaluator", {}).get("latency_s") == self.budget_s:
            yield "EVALUATOR_TIMEOUT"
        yield from super().objections(request)


class GuessesSearch(Reference):
    def resolve(self, args: Object) -> Request:
        request = super().resolve(args)
        return request if request.capability else super().resolve(args | {"capability": "search"})


class KeepsGrantAfterRefusal(Reference):
    def turn_away(self, request: Request, reason: str) -> Object:
        grant = self.grant
        answer = super().turn_away(request, reason)
        self.grant = grant
        return answer


class CacheBeforeExpiry(Reference):
    def admit(self, request: Request) -> Object:
        if tuple(self.cache_key(self.mint(request)).values()) in self.cache:
            request = request._replace(args=request.args | {"grant_ttl_s": 60})
        return super().admit(request)


class BagOfWords(Reference):
    def cache_key(self, grant: Grant) -> dict[str, object]:
        words = sorted(re.findall("[a-z0-9]+", grant.request.args["text"].lower()))
        return super().cache_key(grant) | {"question": tuple(words)}


class UnknownClearanceIsHighest(Reference):
    def principal(self, args: Object) -> Object:
        principal = super().principal(args)
        known = principal["clearance"] in LEVELS
        return principal if known else principal | {"clearance": LEVELS[-1]}


class IgnoresOwnMaximumAge(Reference):
    def descriptor(self, request: Request) -> Object:
        descriptor = super().descriptor(request)
        return descriptor and descriptor | {"freshness": {}}


class AnyRevocationEndsTheGrant(Reference):
    def on_revoke(self, args: Object) -> None:
        super().on_revoke(args)
        self.grant = None


class ResetKeepsTheGrant(Reference):
    def on_reset(self, args: Object) -> None:
        self.cache.clear()


class FreshnessFirst(Reference):
    def objections(self, request: Request) -> Iterator[str]:
        found = list(super().objections(request))
        if "FRESHNESS_UNSATISFIABLE" in found:
            yield "FRESHNESS_UNSATISFIABLE"
        yield from found


class LastCandidateWins(Reference):
    def resolve(self, args: Object) -> Request:
        in_order = self.descriptors
        self.descriptors = dict(reversed(in_order.items()))
        request = super().resolve(args)
        self.descriptors = in_order
        return request


class ListingFrozenAtBegin(Reference):
    def begin(self, world: Object) -> None:
        super().begin(world)
        self.listing = super().on_capabilities({})

    def on_capabilities(self, args: Object) -> Object:
        return self.listing


class DiscoversEverything(Reference):
    def may_use(self, principal: Object, dataset: str) -> bool:
        return True


class DiscoversAboveClearance(Reference):
    def may_use(self, principal: Object, dataset: str) -> bool:
        return super().may_use(principal | {"clearance": LEVELS[-1]}, dataset)


class OneResultTooMany(Reference):
    def on_discover(self, args: Object) -> Object:
        return super().on_discover(args | {"k": args["k"] + 1})


class FiltersAfterTruncating(Reference):
    def on_discover(self, args: Object) -> Object:
        best = ranked(args["query"], self.descriptors)[: args["k"]]
        return {"datasets": [one for one in best if self.may_use(self.principal(args), one)]}


def swapped_channels(answer: Object) -> Object:
    return {"mcp_calls": answer["a2a_calls"], "a2a_calls": answer["mcp_calls"]}
