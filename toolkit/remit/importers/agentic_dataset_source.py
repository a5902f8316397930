"""Reading an agentic-dataset folder strictly. Upstream publishes no schema, so one is made here."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from remit_runner.errors import Unusable
from remit_runner.ijson import Json, Object, from_line

from ..authoring.expansion import Budget
from ..authoring.problems import Mark, Mistake, Place, Problems, mark_of
from ..authoring.reading import parse, read_text
from ..authoring.schemas import Resolver
from ..authoring.validation import Validator
from ..terminal import suggestion

OBSERVED = ("request", "delegate")
_CHANGES = ("grant", "revoke", "set_revision", "set_policy_version", "register_descriptor", "reset")
VERBS = (*OBSERVED, *_CHANGES)
DEFAULT_WORLD = "reference"
SURFACE = "capability_surface_matches_descriptors"

_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_TEXT_OR_NULL = {"type": ["string", "null"]}
_EXPECT = {
    "type": "object",
    "properties": {
        "decision": {"enum": ["GRANTED", "REFUSED", "INDETERMINATE"]},
        "evidence_rows": {"type": "integer", "minimum": 0},
        **dict.fromkeys(("policy_id", "dataset", "capability"), _TEXT_OR_NULL),
        **dict.fromkeys(("reason", "error_contains", "evidence_decision"), _TEXT),
        **dict.fromkeys(("evidence_revision", "evidence_policy_version"), _TEXT),
        **dict.fromkeys(("granted", "executed", "cache_hit", "result_present"), _FLAG),
        **dict.fromkeys(("rationale_present", "evidence_complete", "evidence_has_revision"), _FLAG),
        **dict.fromkeys(("mcp_calls_nonempty", "a2a_calls_nonempty"), _FLAG),
    },
}
_VECTOR = {
    "type": "object",
    "properties": {
        "assertion": {"type": "string", "pattern": "^AD-[0-9]{3}$", "maxLength": 6},
        "steps": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {"op": {"enum": list(VERBS)}},
                "required": ["op"],
                "additionalProperties": True,
            },
        },
        **dict.fromkeys(("world", "rules_out", "note"), _TEXT),
        **dict.fromkeys(("rate", SURFACE), _FLAG),
    },
    "required": ["assertion", "steps"],
}


class Vector(NamedTuple):
    name: str
    content: Object


class Source:
    """`vectors()` yields those that are sound, and at its end raises Invalid for any others."""

    def __init__(self, folder: Path, family: Object, checks_nothing: Callable[[Object], bool]):
        """`family` gives the schemas of worlds and arguments."""
        self._folder, self._checks_nothing = folder, checks_nothing
        self._problems = Problems(Place(str(folder)))
        self._hashes: dict[str, str] = {}
        self.skipped: list[str] = []  # what upstream would not read either
        resolve = Resolver(family["schemas"], self._problems, Budget(0)).resolve
        self._world, self._vector = Validator(resolve(family["world"])), Validator(resolve(_VECTOR))
        self._steps = {
            op: Validator(resolve(_step_schema(op, family["operations"][op].get("args", {}))))
            for op in VERBS
        }
        self._world_files = {path.stem: path for path in self._files("worlds")}
        self.worlds = {
            name: world
            for name, path in self._world_files.items()
            if (world := self._read(path, self._check_world)) is not None
        }

    def vectors(self) -> Iterator[Vector]:
        for path in self._files("vectors"):
            content = self._read(path, self._check_vector)
            if content is not None and content.get("world", DEFAULT_WORLD) in self.worlds:
                yield Vector(path.stem, content)
        self._problems.raise_if_any()

    def digest(self) -> str:
        """Of the lines that `sha256sum vectors/*.json worlds/*.json` prints in the C locale."""
        lines = (f"{self._hashes[name]}  {name}\n" for name in sorted(self._hashes))
        return hashlib.sha256("".join(lines).encode(errors="surrogateescape")).hexdigest()

    def _files(self, kind: str) -> list[Path]:
        visible = [p for p in (self._folder / kind).glob("*") if not p.name.startswith(".")]
        paths = [path for path in visible if path.suffix == ".json"]
        self.skipped += sorted(f"{kind}/{p.name}" for p in visible if p.suffix != ".json")
        if not paths:
            raise Unusable(f"{self._folder / kind} has no .json file")
        return sorted(paths, key=lambda path: path.name)

    def _read(self, path: Path, check: Callable[[Json, Mark, Problems], None]) -> Object | None:
        place, errors = Place(str(path)), self._problems.count
        try:
            text = read_text(path)
            name = f"{path.parent.name}/{path.name}"
            self._hashes[name] = hashlib.sha256(path.read_bytes()).hexdigest()
            # Positions are slow to keep, so they are read only for a file that has an error.
            content = _sound(text, lambda content, problems: check(content, place, problems))
            if content is None:
                content = parse(text, str(path), self._problems)
                check(content, mark_of(content) or place, self._problems)
        except Mistake as mistake:
            self._problems.add(mistake.mark, str(mistake))
        return content if errors == self._problems.count else None

    def _check_world(self, world: Json, mark: Mark, problems: Problems) -> None:
        self._world.check(world, mark, problems)

    def _check_vector(self, vector: Json, mark: Mark, problems: Problems) -> None:
        errors = problems.count
        if any(
            not e.absolute_path or e.absolute_path[0] in ("steps", "world")
            for e in self._vector.check(vector, mark, problems)
        ):
            return
        name = vector.get("world", DEFAULT_WORLD)
        if name not in self._world_files:
            message = f"unknown world {name!r}{suggestion(name, self._world_files)}"
            problems.add(mark_of(vector, "world") or mark, message)
        principals = self.worlds.get(name, {}).get("principals")
        for step in vector["steps"]:
            if self._steps[step["op"]].check(step, mark_of(step) or mark, problems):
                continue
            if (
                principals is not None
                and "principal" in step
                and step["principal"] not in principals
            ):
                who = step["principal"]
                message = f"unknown principal {who!r}{suggestion(who, principals)}"
                problems.add(mark_of(step, "principal") or mark, message)
        if errors == problems.count and self._checks_nothing(vector):
            problems.add(mark, f"this vector checks nothing of {vector['assertion']}")


def _sound(text: str, check: Callable[[Json, Problems], None]) -> Json:
    """The text's value if it is strict JSON that passes the check, else None."""
    try:
        content = from_line(text.encode())
    except ValueError:
        return None
    problems = Problems(Place(""))
    check(content, problems)
    return None if problems.count else content


def _step_schema(op: str, args: Object) -> Object:
    required = args.get("required", [])
    members: Object = {"op": _TEXT, "note": _TEXT}
    for name, schema in args.get("properties", {}).items():
        members[name] = schema if name in required else {"anyOf": [schema, {"type": "null"}]}
    if op in OBSERVED:
        members |= {"expect": _EXPECT, "prohibited": _FLAG}
    return {"type": "object", "properties": members, "required": required}
