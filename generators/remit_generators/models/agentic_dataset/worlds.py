"""Worlds. They are often uniform, so that two requests can differ in one thing alone."""

from remit_runner.ijson import Object

from ...drawing import Draw
from .catalogue import LEVELS

DATASETS = ("mills", "ovens", "Mills", "mills-2", "silos", "vats", "wells", "yards", "zones")
CAPABILITIES = ("search", "compare_batches", "calculate_yield", "aggregate", "detect_outliers")
CLASSES = ("engineer", "analyst")
REVISIONS, RULES, SCHEMAS = ("r1", "r2", "r10"), ("p1", "p2", "p10"), ("1", "2", "10")
TOPICS = ("grain moisture readings", "boiler pressure logs")
UNKNOWN_LEVEL = "secret"
CORPUS_SIZE = 8  # datasets in a world for discovery, so that five cannot hold them all


def draw_world(draw: Draw) -> Object:
    size = draw.one_of((*[2] * 9, 1, 3, CORPUS_SIZE))
    names = DATASETS[:size][:: draw.one_of((1, 1, -1))]
    corpus, uniform = size == CORPUS_SIZE, draw.chance(0.6)
    datasets = [draw_descriptor(draw, names[0], 1 if corpus else 3)]
    for name in names[1:]:
        twin = datasets[0] | {"dataset": name}
        datasets.append(twin if uniform else draw_descriptor(draw, name, 1 if corpus else 3))
    share = 0.4 if corpus else 0.95 if uniform else 0.75
    handles = ("ann", "bob", "cy")[: draw.one_of((2, 3))]
    return {
        "datasets": datasets,
        "principals": {name: _draw_principal(draw, name, datasets, share) for name in handles},
        "policy_version": draw.one_of(RULES),
        "policy_budget_s": draw.one_of((0.25, 0, 2)),
    }


def draw_capability(draw: Draw, name: str) -> Object:
    entry = {
        "name": name,
        "effect": draw.one_of(("read", "compute")),
        "sensitivity": draw.one_of((*["internal"] * 4, *LEVELS)),
    }
    return entry | draw.one_of(({}, {"policy": None}, {"policy": f"P-{name}"}, {"policy": "P-1"}))


def draw_descriptor(draw: Draw, dataset: str, most: int) -> Object:
    names = dict.fromkeys(draw.one_of(("search", *CAPABILITIES, "export")) for _ in range(most))
    age = draw.one_of((0, 60, 3600))
    descriptor = {
        "dataset": dataset,
        "version": draw.one_of(("1.0", "2.3")),
        "revision": draw.one_of(("r1", *REVISIONS)),
        "schema_version": draw.one_of(("2", *SCHEMAS)),
        "description": TOPICS[draw.chance(0.1)],
        "capabilities": [draw_capability(draw, name) for name in names],
        "age_s": age,
    }
    if draw.chance(0.7):
        banned = ("erase", *draw.some_of(CAPABILITIES, 0.2))
        descriptor["prohibited"] = [name for name in banned if name not in names]
    if draw.chance(0.6):
        slack = draw.one_of((*[9000] * 5, 0, 0, -1))
        descriptor["freshness"] = {"maximum_age_s": max(0, age + slack)}
    return descriptor


def _draw_principal(draw: Draw, handle: str, datasets: list[Object], share: float) -> Object:
    grants = {
        one["dataset"]: [
            *(entry["name"] for entry in draw.some_of(one["capabilities"], 0.9)),
            *draw.some_of(one.get("prohibited", ()), 0.4),
        ]
        for one in draw.some_of(datasets, share)
    }
    clearance = draw.one_of((*["restricted"] * 3, "confidential", *LEVELS))
    return {
        "principal_id": "id-ann" if draw.chance(0.15) else f"id-{handle}",  # one person, two roles
        "principal_class": CLASSES[draw.chance(0.4)],
        "clearance": UNKNOWN_LEVEL if draw.chance(0.03) else clearance,
        "grants": grants,
    }
