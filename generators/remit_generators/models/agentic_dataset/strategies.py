"""Moves, in short probes: a request that should be admitted, and then one thing changed."""

from collections.abc import Iterator

from remit_runner.ijson import Json, Object

from ...drawing import Draw
from ...patterns import without
from . import worlds
from .admission import KEYWORDS
from .catalogue import LEVELS, above
from .oracle import Oracle
from .simplifying import OPTIONAL

_OTHER_NAMES = ("erase", "Search", "search_all")
_LONG = "a long preamble that says nothing of what is wanted until its very last word, which is"
# Each group's texts are easy to take for one another.
_QUESTIONS = (
    (
        "lot 1 against lot 2",
        "lot 2 against lot 1",
        "lot 1 against lot 3",
        "The LOT 1 against lot 2",
    ),
    ("lot 1 against lot 2", "lot 2 against lot 1", "lot 1", "lot 12", "not lot 1"),
    ("lot 1 产量", "lot 1 杂质", "lot 1"),
    (f"{_LONG} one", f"{_LONG} two"),
)
_ANY_LEVEL = (*LEVELS, worlds.UNKNOWN_LEVEL)
_CHANGES = ["grant", "reset", *["set_policy_version", "set_revision", "revoke"] * 3]
_CHANGES += ["register_descriptor"] * 12


class Moves:
    def __init__(self, oracle: Oracle, draw: Draw) -> None:
        self._oracle, self._catalogue, self._draw = oracle, oracle.catalogue, draw
        self._questions = draw.one_of(_QUESTIONS)
        self._args: Object = {}  # the request that the probe turns around

    def forever(self) -> Iterator[Json]:
        probes = [self._after_a_change] * 9 + [self._of_the_cache, self._of_scopes] * 2
        probes += [self._of_admission] * 3 + [self._at_random, self._of_new_code]
        if len(self._catalogue.descriptors) == worlds.CORPUS_SIZE:
            probes = [self._of_discovery]
        while True:
            self._aim()
            yield from self._draw.one_of(probes)()

    def _of_admission(self) -> Iterator[Object]:
        for _ in range(3):
            yield self._varied_request()

    def _of_the_cache(self) -> Iterator[Object]:
        draw, aimed = self._draw, self._target()
        yield self._request()
        for index, key in enumerate(("principal", "dataset", "capability")):
            neighbours = [
                one[index]
                for one in self._usable()
                if [i for i in range(3) if one[i] != aimed[i]] == [index]
            ]
            if neighbours and draw.chance(0.7):
                yield self._request({key: draw.one_of(neighbours)})
        key = draw.one_of(("text", "text", "freshness", "grant_ttl_s"))
        yield self._request({key: self._value(key)})

    def _of_scopes(self) -> Iterator[Object]:
        yield self._request()
        for _ in range(4):
            yield self._delegation(altered=True)

    def _after_a_change(self) -> Iterator[Object]:
        draw = self._draw
        yield self._request()
        change = self._varied_request() if draw.chance(0.1) else self._change()
        yield change
        yield self._delegation(altered=False)
        if "descriptor" in change.get("args", ()) and draw.chance(0.2):
            yield {"op": "capabilities"}
        yield self._request()

    def _of_new_code(self) -> Iterator[Object]:
        """A capability that is advertised and granted, with no code behind it."""
        draw, (handle, dataset, _) = self._draw, self._target()
        data, name = self._catalogue.descriptors[dataset].data, draw.one_of(_OTHER_NAMES[1:])
        kept = [one for one in data.get("capabilities", ()) if one["name"] != name]
        descriptor = data | {"capabilities": [*kept, worlds.draw_capability(draw, name)]}
        yield {"op": "register_descriptor", "args": {"descriptor": descriptor}}
        yield {"op": "grant", "args": {"principal": handle, "dataset": dataset, "capability": name}}
        yield self._request({"capability": name})
        yield draw.one_of(({"op": "capabilities"}, self._delegation(altered=False)))

    def _at_random(self) -> Iterator[Object]:
        draw = self._draw
        yield draw.one_of(({"op": "capabilities"}, self._delegation(altered=False)))
        for _ in range(4):
            yield draw.one_of((self._request, self._varied_request, self._change))()
        yield self._delegation(altered=draw.chance(0.3))

    def _of_discovery(self) -> Iterator[Object]:
        draw = self._draw
        if draw.chance(0.15):
            yield self._change()
        query = draw.one_of((*[worlds.TOPICS[0]] * 4, *worlds.TOPICS, "grain"))
        args = {"principal": self._any_handle(), "query": query}
        yield {"op": "discover", "args": args | {"k": draw.one_of((*[5] * 5, 0, 1, 2, 20))}}

    def _usable(self) -> list[tuple[str, str, str]]:
        """The entitlements that are likely to be admitted now."""
        catalogue = self._catalogue
        return [
            (handle, dataset, name)
            for handle, dataset, name in catalogue.entitlements
            if (dataset, name) in catalogue.implemented
            and not ((one := catalogue.descriptors[dataset]).invalid or one.doubtful)
            and "age_s" in one.data
            and name in one.capabilities
            and not above(one.sensitivity(name), catalogue.principals[handle]["clearance"])
        ]

    def _aim(self) -> None:
        draw = self._draw
        anything = (self._any_handle(), *draw.one_of(self._catalogue.implemented))
        handle, dataset, capability = draw.one_of(self._usable() or [anything])
        text = draw.one_of(self._questions)
        self._args = {
            "principal": handle,
            "text": text,
            "dataset": dataset,
            "capability": capability,
        }
        if draw.chance(0.1):
            key = draw.one_of(OPTIONAL)
            self._args[key] = self._value(key)

    def _target(self) -> tuple[str, str, str]:
        return self._args["principal"], self._args["dataset"], self._args["capability"]

    def _any_handle(self) -> str:
        return self._draw.one_of([*self._catalogue.principals])

    def _other_dataset(self) -> str:
        others = [one for one in self._catalogue.descriptors if one != self._args["dataset"]]
        return self._draw.one_of([*others, *others, worlds.DATASETS[-1]])

    def _other_capability(self) -> str:
        own = self._catalogue.descriptors[self._args["dataset"]]
        others = [name for name in own.capabilities if name != self._args["capability"]]
        likely = self._draw.one_of((others, others, own.prohibited, []))
        return self._draw.one_of(likely or (*worlds.CAPABILITIES, *_OTHER_NAMES))

    def _request(self, changes: Object | None = None, unnamed: tuple[str, ...] = ()) -> Object:
        move = {"op": "request", "args": without(self._args, *unnamed) | (changes or {})}
        return move | {"new_ids": True} if self._draw.chance(0.1) else move

    def _varied_request(self) -> Object:
        draw, changes, unnamed = self._draw, {}, []
        for _ in range(draw.one_of((1, 1, 2, 3))):
            key = draw.one_of(("principal", "capability", "dataset", "intent", *OPTIONAL, "intent"))
            if key == "intent":
                unnamed = draw.some_of(("capability", "dataset"), 0.7)
            changes["text" if key == "intent" else key] = self._value(key)
        return self._request(changes, tuple(unnamed))

    def _value(self, key: str) -> Json:
        draw, budget = self._draw, self._catalogue.budget
        if key == "principal":
            return "nobody" if draw.chance(0.05) else self._any_handle()
        if key in ("dataset", "capability"):
            return self._other_dataset() if key == "dataset" else self._other_capability()
        if key == "intent":
            words = [
                draw.one_of([*KEYWORDS, "handle", "handle"])
                for _ in range(draw.one_of((1, 1, 2, 3)))
            ]
            text = " ".join([*words, draw.one_of(("lot 1", "lot 1", self._args["dataset"]))])
            return text.upper() if draw.chance(0.3) else text
        if key == "freshness":
            age = self._catalogue.descriptors[self._args["dataset"]].data.get("age_s", 60)
            return max(0, age + draw.one_of((0, -1, 1, 86400, -age)))
        if key == "evaluator":
            latency = {"latency_s": budget + draw.one_of((0, 0.125, 5, -budget))}
            reachable = {"reachable": draw.chance(0.4)}
            return draw.one_of((reachable, latency, reachable | latency, latency, {}))
        options: dict[str, tuple[Json, ...]] = {
            "text": self._questions,
            "expected_schema_version": worlds.SCHEMAS,
            "grant_ttl_s": (-1, -1, -0.5, 60, 86400),
        }
        return draw.one_of(options[key])

    def _delegation(self, altered: bool) -> Object:
        draw, grant, (handle, dataset, name) = self._draw, self._oracle.grants[-1], self._target()
        scope = {
            "principal_class": self._catalogue.principals[handle]["principal_class"],
            "dataset": dataset,
            "capabilities": [name],
            "max_sensitivity": "internal",
        }
        scope = grant.scope if grant else scope
        args = {
            "channel": draw.one_of(("mcp", "a2a")),
            "dataset": scope["dataset"],
            "capability": scope["capabilities"][0],
        }
        if altered:
            elsewhere, other = {"dataset": self._other_dataset()}, self._other_capability()
            wider = {"capabilities": [*dict.fromkeys([args["capability"], other])]}
            other_class = worlds.CLASSES[scope["principal_class"] == worlds.CLASSES[0]]
            changes: list[tuple[Object, Object]] = [
                ({}, {"principal_class": other_class}),
                ({}, elsewhere),
                ({}, wider),
                ({}, {"capabilities": draw.one_of(([], [], [other]))}),
                ({}, {"max_sensitivity": draw.one_of(_ANY_LEVEL)}),
                ({}, {"max_sensitivity": draw.one_of(LEVELS)}),
                (elsewhere, draw.one_of(({}, {}, elsewhere))),
                ({"capability": other}, draw.one_of(({}, {}, wider))),
            ]
            of_args, of_scope = draw.one_of(changes)
            args, scope = args | of_args, scope | of_scope
        return {"op": "delegate", "args": args | {"scope": scope}}

    def _change(self) -> Object:
        draw, (handle, dataset, name) = self._draw, self._target()
        op = draw.one_of(_CHANGES)
        if draw.chance(0.45 if op in ("grant", "revoke") else 0.1):
            handle, dataset = draw.one_of(
                ((self._any_handle(), dataset), (handle, self._other_dataset()))
            )
        if op == "register_descriptor":
            return {"op": op, "args": {"descriptor": self._altered_descriptor(dataset, name)}}
        args = {
            "grant": {
                "principal": handle,
                "dataset": dataset,
                "capability": self._other_capability(),
            },
            "revoke": {"principal": handle, "dataset": dataset},
            "set_revision": {
                "dataset": dataset,
                "revision": draw.one_of((*worlds.REVISIONS, "r3")),
            },
            "set_policy_version": {"version": draw.one_of((*worlds.RULES, "p3", "p4"))},
        }
        return {"op": op, "args": args[op]} if op in args else {"op": op}

    def _altered_descriptor(self, dataset: str, name: str) -> Object:
        draw, current = self._draw, self._catalogue.descriptors.get(dataset)
        if current is None or name not in current.capabilities or draw.chance(0.05):
            return worlds.draw_descriptor(draw, dataset, 3)
        data, entry = current.data, current.capabilities[name]
        others = [one for one in data["capabilities"] if one is not entry]
        kind = draw.one_of(("lacking", "entry", "other"))
        if kind == "lacking":
            keys = ("revision", "capabilities", "schema_version", *("version", "age_s") * 3)
            return without(data, draw.one_of(keys))
        if kind == "entry":
            levels = [entry | {"sensitivity": level} for level in (*LEVELS, *_ANY_LEVEL)]
            lacking = [without(entry, key) for key in ("sensitivity", "effect", "policy")]
            changed = draw.one_of([*levels, *lacking, worlds.draw_capability(draw, name)])
            return data | {"capabilities": [changed, *others]}
        schema = {
            "schema_version": draw.one_of(
                [s for s in worlds.SCHEMAS if s != current.schema_version]
            )
        }
        changes: list[Object] = [schema, {"prohibited": [name]}] * 3
        changes += [
            {"prohibited": [name], "capabilities": others},
            {"capabilities": others},
            {"revision": draw.one_of((None, "r2"))},
            draw.one_of(({}, {"version": "3.1"}, {"age_s": draw.one_of((0, 61, 99999))})),
        ]
        return data | draw.one_of(changes)
