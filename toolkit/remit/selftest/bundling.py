"""Makes the bundle that a runner is given."""

from remit_runner.ijson import Json, Object

from .spelling import meaning, spell, text_bytes

_STEP_KEYS = (
    "op",
    "at",
    "args",
    "template",
    "ports",
    "when",
    "require",
    "bind",
    "poll",
    "extra_ms",
)


def bundle_for(family: Object, profiles: list[Object]) -> Object:
    """Equal worlds, checks and steps are shared, as a compiler shares them."""
    tables: dict[str, dict[str, tuple[int, Json]]] = {"worlds": {}, "checks": {}, "steps": {}}

    def index(table: str, value: Json) -> int:
        return tables[table].setdefault(spell(value), (len(tables[table]), value))[0]

    def step_index(step: Object) -> int:
        checks = [
            index("checks", {"assertion": assertion, "match": pattern})
            for assertion, pattern in step["checks"].items()
        ]
        kept = {key: step[key] for key in _STEP_KEYS if key in step}
        return index("steps", kept | {"checks": checks})

    cases: dict[str, Object] = {}
    for profile in profiles:
        for case in profile["cases"]:
            entry = {key: case[key] for key in ("id", "about", "needs") if key in case}
            entry["world"] = index("worlds", case["world"])
            entry["steps"] = [step_index(step) for step in case["steps"]]
            cases.setdefault(case["id"], entry | {"profiles": []})["profiles"] += [profile["name"]]
    return {
        **family,
        **{name: [value for _, value in table.values()] for name, table in tables.items()},
        "profiles": [{"name": one["name"], "settings": one["settings"]} for one in profiles],
        "cases": sorted(cases.values(), key=lambda case: _place(case["id"])),
    }


def _place(case_id: str) -> tuple[str, int]:
    test, _, number = case_id.rpartition(".")
    return test, int(number)


def changed_bundle(test: Object) -> bytes:
    """The bytes for a test of what a runner refuses."""
    bundle = meaning(test["bundle"])
    for pointer, value in test.get("set", {}).items():
        *path, last = (int(key) if key.isdigit() else key for key in pointer.split("/")[1:])
        holder = bundle
        for key in path:
            holder = holder[key]
        holder[last] = value
    content = spell(bundle).encode()
    return text_bytes(test["text"]).replace(b"<bundle>", content) if "text" in test else content
