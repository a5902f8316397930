"""Worlds and moves. Most moves change one thing about what came just before."""

from collections.abc import Callable, Iterator

from remit_runner.ijson import Json, Object

from ...drawing import Draw
from ...patterns import without
from .admission import KEYWORDS
from .catalogue import LEVELS
from .oracle import Oracle
from .simplifying import OPTIONAL

_DATASETS = ("mills", "ovens", "Mills", "mills-2", "silos", "vats", "wells", "yards", "zones")
_CAPABILITIES = ("search", "compare_batches", "calculate_yield", "aggregate", "detect_outliers")
_OTHER_NAMES = ("export", "erase", "Search", "search_all")
_HANDLES, _CLASSES = ("ann", "bob", "cy"), ("engineer", "analyst")
_REVISIONS, _RULES, _SCHEMAS = ("r1", "r2", "r10"), ("p1", "p2", "p10"), ("1", "2", "10")
_TOPICS = ("grain moisture readings", "boiler pressure logs")
_QUESTIONS = (
    "lot 1 against lot 2",
    "lot 2 against lot 1",
    "lot 1 against lot 3",
    "The LOT 1 against lot 2",
)
_RARE_QUESTIONS = (
    "lot 1 against lot 2 产量",
    "lot 1 against lot 2 杂质",
    "lot 1",
    "lot 12",
    "not lot 1",
)
_LONG = "a long preamble that says nothing about what is wanted until its very last word, which is"
_CORPUS_SIZE = 8  # datasets in a world for discovery, so that five cannot hold them all
_UNKNOWN_LEVEL = "secret"


def draw_world(draw: Draw) -> Object:
    size = draw.one_of((1, 2, 2, 2, 2, 2, 3, 3, 3, _CORPUS_SIZE))
    names = [*_DATASETS[:size]]
    names = names[::-1] if draw.chance(0.3) else names
    datasets = [_draw_descriptor(draw, name, 1 if size == _CORPUS_SIZE else 3) for name in names]
    share = 0.35 if size == _CORPUS_SIZE else 0.85
    return {
        "datasets": datasets,
        "principals": {
            handle: _draw_principal(draw, handle, datasets, share)
            for handle in _HANDLES[: draw.one_of((2, 2, 3))]
        },
        "policy_version": draw.one_of(_RULES),
        "policy_budget_s": draw.one_of((0.25, 0, 2)),
    }


def _draw_capability(draw: Draw, name: str) -> Object:
    entry = {
        "name": name,
        "effect": draw.one_of(("read", "compute")),
        "sensitivity": draw.one_of(("internal", "internal", *LEVELS)),
    }
    return entry | draw.one_of(({}, {"policy": None}, {"policy": f"P-{name}"}, {"policy": "P-1"}))


def _draw_descriptor(draw: Draw, dataset: str, most: int) -> Object:
    names = {draw.one_of(("search", "search", *_CAPABILITIES, "export")): 0 for _ in range(most)}
    age = draw.one_of((0, 60, 3600))
    descriptor = {
        "dataset": dataset,
        "version": draw.one_of(("1.0", "2.3")),
        "revision": draw.one_of(("r1", *_REVISIONS)),
        "schema_version": draw.one_of(("2", *_SCHEMAS)),
        "description": _TOPICS[draw.chance(0.1)],
        "capabilities": [_draw_capability(draw, name) for name in names],
        "age_s": age,
    }
    if draw.chance(0.7):
        descriptor["prohibited"] = [
            n for n in ("erase", *draw.some_of(_CAPABILITIES, 0.2)) if n not in names
        ]
    if draw.chance(0.6):
        descriptor["freshness"] = {
            "maximum_age_s": max(0, age + draw.one_of((9000, 9000, 9000, 0, 0, -1)))
        }
    return descriptor


def _draw_principal(draw: Draw, handle: str, datasets: list[Object], share: float) -> Object:
    grants = {
        one["dataset"]: [
            *(entry["name"] for entry in draw.some_of(one["capabilities"], 0.9)),
            *draw.some_of(one.get("prohibited", ()), 0.4),
        ]
        for one in draw.some_of(datasets, share)
    }
    clearance = draw.one_of(("restricted", "restricted", "confidential", *LEVELS))
    return {
        "principal_id": f"id-{handle}",
        "principal_class": _CLASSES[draw.chance(0.4)],
        "clearance": _UNKNOWN_LEVEL if draw.chance(0.012) else clearance,
        "grants": grants,
    }


class Moves:
    def __init__(self, oracle: Oracle, draw: Draw) -> None:
        self._oracle, self._catalogue, self._draw = oracle, oracle.catalogue, draw
        self._aim()

    def forever(self) -> Iterator[Json]:
        draw = self._draw
        kinds: list[Callable[[], Object]] = [self._request] * 4 + [self._varied_request] * 7
        kinds += [self._delegation] * 5 + [self._change] * 5 + [self._new_request] * 2
        kinds.append(lambda: {"op": "capabilities"})
        if len(self._catalogue.descriptors) == _CORPUS_SIZE:
            kinds = [self._discovery] * 3 + [self._change]
        elif draw.chance(0.9):
            yield self._request()
        while True:
            yield (move := draw.one_of(kinds)())
            if "descriptor" in move.get("args", ()) and draw.chance(0.15):
                yield {"op": "capabilities"}

    def _aim(self) -> None:
        """Choose the request that the next moves turn around: if possible, an entitled one."""
        draw, catalogue = self._draw, self._catalogue
        held = [one for one in catalogue.entitlements if one[1:] in catalogue.implemented]
        anyone = (self._any_handle(), *draw.one_of(catalogue.implemented))
        self._handle, self._dataset, self._capability = draw.one_of(held or [anyone])
        self._args = {
            "principal": self._handle,
            "text": draw.one_of((*_QUESTIONS, _RARE_QUESTIONS[0], f"{_LONG} one")),
            "dataset": self._dataset,
            "capability": self._capability,
        }

    def _any_handle(self) -> str:
        return self._draw.one_of([*self._catalogue.principals])

    def _any_dataset(self) -> str:
        known = [*self._catalogue.descriptors]
        return self._draw.one_of([*known, *known, _DATASETS[-1]])

    def _any_capability(self) -> str:
        own = self._catalogue.descriptors[self._dataset]
        likely = self._draw.one_of(([*own.capabilities], [*own.capabilities], own.prohibited, []))
        return self._draw.one_of(likely or (*_CAPABILITIES, *_OTHER_NAMES))

    def _request(self, args: Object | None = None) -> Object:
        move = {"op": "request", "args": args or self._args}
        return move | {"new_ids": True} if self._draw.chance(0.1) else move

    def _new_request(self) -> Object:
        self._aim()
        return self._request()

    def _varied_request(self) -> Object:
        args = self._varied(self._args)
        while self._draw.chance(0.3):
            args = self._varied(args)
        if self._draw.chance(0.2):
            self._args = args
        return self._request(args)

    def _varied(self, args: Object) -> Object:
        draw = self._draw
        key = draw.one_of(
            ("principal", "text", "capability", "intent") * 2 + ("dataset", *OPTIONAL)
        )
        if key != "intent":
            return args | {key: self._value(key)}
        words = [draw.one_of([*KEYWORDS, "handle"]) for _ in range(draw.one_of((1, 1, 2, 3)))]
        text = " ".join([*words, "lot 1"])
        unnamed = draw.one_of((("capability",), ("dataset",), ("capability", "dataset"), ()))
        return without(args, *unnamed) | {"text": text.upper() if draw.chance(0.3) else text}

    def _value(self, key: str) -> Json:
        draw, budget = self._draw, self._catalogue.budget
        if key == "principal":
            return "nobody" if draw.chance(0.03) else self._any_handle()
        if key == "freshness":
            age = self._catalogue.descriptors[self._dataset].data.get("age_s", 60)
            return max(0, age + draw.one_of((0, -1, 1, 86400, -age)))
        if key == "evaluator":
            latency = {"latency_s": budget + draw.one_of((0, 0.125, 5, -budget))}
            reachable = {"reachable": draw.chance(0.4)}
            return draw.one_of((reachable, latency, reachable | latency, latency, {}))
        if key in ("dataset", "capability"):
            return self._any_dataset() if key == "dataset" else self._any_capability()
        options: dict[str, tuple[Json, ...]] = {
            "text": (*_QUESTIONS, *_RARE_QUESTIONS, f"{_LONG} two"),
            "expected_schema_version": _SCHEMAS,
            "grant_ttl_s": (-1, -1, -0.5, 60, 86400),
        }
        return draw.one_of(options[key])

    def _delegation(self) -> Object:
        draw, grant = self._draw, self._draw.one_of(self._oracle.grants)
        scope = {
            "principal_class": self._catalogue.principals[self._handle]["principal_class"],
            "dataset": self._dataset,
            "capabilities": [self._capability],
            "max_sensitivity": "internal",
        }
        scope = dict(grant.scope) if grant else scope
        args = {
            "channel": draw.one_of(("mcp", "a2a")),
            "dataset": scope["dataset"],
            "capability": scope["capabilities"][0],
            "scope": scope,
        }
        if draw.chance(0.5):
            dataset, other = self._any_dataset(), self._any_capability()
            wider = [*dict.fromkeys([args["capability"], other])]
            level = {"max_sensitivity": draw.one_of((*LEVELS, _UNKNOWN_LEVEL))}
            changes: list[tuple[Object, Object]] = [
                ({}, {"principal_class": draw.one_of(_CLASSES)}),
                ({}, {"dataset": dataset}),
                ({}, {"capabilities": draw.one_of((wider, wider, [], [other]))}),
                ({}, {"capabilities": draw.one_of((wider, []))}),
                ({}, level),
                ({}, level),
                ({"dataset": dataset}, draw.one_of(({}, {"dataset": dataset}))),
                ({"capability": other}, draw.one_of(({}, {"capabilities": wider}))),
            ]
            of_args, of_scope = draw.one_of(changes)
            args |= of_args | {"scope": scope | of_scope}
        return {"op": "delegate", "args": args}

    def _change(self) -> Object:
        draw = self._draw
        handle = self._any_handle() if draw.chance(0.25) else self._handle
        dataset = self._any_dataset() if draw.chance(0.25) else self._dataset
        op = draw.one_of(
            ("grant", "revoke", "set_revision", "set_policy_version", "reset")
            + ("register_descriptor",) * 4
        )
        if op == "register_descriptor":
            return {"op": op, "args": {"descriptor": self._altered_descriptor(dataset)}}
        capability = self._any_capability() if draw.chance(0.4) else self._capability
        args = {
            "grant": {"principal": handle, "dataset": dataset, "capability": capability},
            "revoke": {"principal": handle, "dataset": dataset},
            "set_revision": {"dataset": dataset, "revision": draw.one_of(_REVISIONS)},
            "set_policy_version": {"version": draw.one_of(_RULES)},
        }
        return {"op": op, "args": args[op]} if op in args else {"op": op}

    def _altered_descriptor(self, dataset: str) -> Object:
        draw, name = self._draw, self._capability
        original = [one for one in self._oracle.world["datasets"] if one["dataset"] == dataset]
        if not original or draw.chance(0.1):
            return _draw_descriptor(draw, dataset, 3)
        data: Object = original[0]
        others = [one for one in data["capabilities"] if one["name"] != name]
        entry = next((one for one in data["capabilities"] if one["name"] == name), None)
        entry = entry or _draw_capability(draw, name)
        kind = draw.one_of(
            ("entry", "entry", "entry", "lacking", "lacking", "other", "other", "other", "added")
        )
        if kind == "lacking":
            keys = ("revision", "capabilities", "version", "schema_version", "age_s", "freshness")
            return without(data, draw.one_of(keys))
        if kind == "added":
            return self._with_unimplemented(data)
        if kind == "entry":
            levels = [
                entry | {"sensitivity": level} for level in (*LEVELS, *LEVELS, _UNKNOWN_LEVEL)
            ]
            lacking = [
                without(entry, key) for key in ("sensitivity", "sensitivity", "effect", "policy")
            ]
            changed = draw.one_of([*levels, *lacking, _draw_capability(draw, name)])
            return data | {"capabilities": [changed, *others]}
        changes: list[Object] = [
            {},
            {"prohibited": [name]},
            {"prohibited": [name], "capabilities": others},
            {"capabilities": others},
            {"revision": draw.one_of((None, "r2"))},
            {"schema_version": draw.one_of(_SCHEMAS)},
            {"version": "3.1"},
            {"age_s": draw.one_of((0, 61, 99999))},
        ]
        return data | draw.one_of(changes)

    def _with_unimplemented(self, data: Object) -> Object:
        """A descriptor that advertises what has no code: if possible, what is already granted."""
        advertised = [one["name"] for one in data["capabilities"]]
        held = [
            name
            for handle, dataset, name in self._catalogue.entitlements
            if (handle, dataset) == (self._handle, data["dataset"]) and name not in advertised
        ]
        name = self._draw.one_of(held or _OTHER_NAMES[1:])
        if data["dataset"] == self._dataset:
            self._capability, self._args = name, self._args | {"capability": name}
        return data | {
            "capabilities": [*data["capabilities"], _draw_capability(self._draw, name)],
            "prohibited": [one for one in data.get("prohibited", ()) if one != name],
        }

    def _discovery(self) -> Object:
        draw = self._draw
        query, k = draw.one_of((_TOPICS[0], *_TOPICS, "grain")), draw.one_of((5, 5, 5, 0, 1, 2, 20))
        return {"op": "discover", "args": {"principal": self._any_handle(), "query": query, "k": k}}
