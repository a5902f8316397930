"""Runs a subject written for agentic-dataset-conformance 0.2.0, unchanged."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from remit_runner.errors import Unusable
from remit_runner.ijson import Json, Object
from remit_runner.serve import Port, Subject

_METHODS = ("load_world", "reset", "capabilities", "step")
_FLAGS = ("granted", "cache_hit", "result_present")
_LISTS = ("tool_calls", "mcp_calls", "a2a_calls", "evidence", "errors")
_SCOPES = ("grant_scope", "executed_scope")
_FIELDS = (
    *("decision", "reason", "policy_id", "rationale", "dataset", "capability"),
    *_FLAGS,
    *_LISTS,
    *_SCOPES,
)
_values_of = attrgetter(*_FIELDS)
_SCALARS = frozenset((str, int, float, bool, type(None)))


class FourMethodAdapter(Subject):
    claims = ("core",)

    def __init__(self, inner: Any, may_lack_cache: bool) -> None:
        if missing := [name for name in _METHODS if not callable(getattr(inner, name, None))]:
            raise Unusable(
                f"a {type(inner).__name__} is not a remit_runner.serve.Subject, "
                f"and as an agentic-dataset subject it lacks {', '.join(missing)}"
            )
        self._inner, self._may_lack_cache = inner, may_lack_cache
        self.name = str(getattr(inner, "name", type(inner).__name__))
        self.version = str(getattr(inner, "version", "unstated"))

    def hello(self, hello: Object) -> Object:
        if hello["profile"].get("cache") == "off" and not self._may_lack_cache:
            return {"decline": "taken to have a cache; if it has none, use --profile cache=off"}
        return super().hello(hello) | {"lacks": {"discovery": "the four methods have no discovery"}}

    def begin(self, world: Object) -> None:
        self._inner.load_world(world)
        self._inner.reset()

    def step(self, step: Object, port: Port) -> Object:
        op = step["op"]
        if op == "capabilities":
            return {"capabilities": _as_json(self._inner.capabilities())}
        observation = self._inner.step({"op": op, **step["args"]})
        if op != "request" and op != "delegate":
            return {}
        try:
            fields = dict(zip(_FIELDS, _values_of(observation), strict=True))
        except AttributeError as error:
            given = "None" if observation is None else f"a {type(observation).__name__}"
            raise TypeError(f"{op} gave {given}, not an Observation ({error})") from None
        # Upstream never serialises, so its subjects may use sets, tuples and dates.
        for name in _LISTS:
            if type(fields[name]) is not list:
                fields[name] = _as_json(fields[name])
        for name in _SCOPES:
            scope = fields[name]
            if scope is not None and type(scope.get("capabilities")) is not list:
                fields[name] = _as_json(scope)
        for row in fields["evidence"]:
            if type(row) is not dict or not _SCALARS.issuperset(map(type, row.values())):
                fields["evidence"] = _as_json(fields["evidence"])
                break
        return fields


def _as_json(value: object) -> Json:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [_as_json(item) for item in value]
    return str(value)
