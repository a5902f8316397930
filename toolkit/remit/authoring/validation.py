"""JSON Schema validation: a fast validator says whether, and jsonschema says why."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

import jsonschema_rs

from remit_runner.ijson import Json, Object

from ..data import SCHEMAS
from ..terminal import suggestion
from .problems import Mark, Problems, mark_of, unmarked

if TYPE_CHECKING:
    from jsonschema import ValidationError


@cache
def shipped(name: str) -> "Validator":
    """The validator for schemas/NAME.schema.json."""
    return Validator(json.loads((SCHEMAS / f"{name}.schema.json").read_bytes()))


class Validator:
    def __init__(self, schema: Object) -> None:
        self.schema = schema
        self._fast = jsonschema_rs.Draft202012Validator(unmarked(schema), validate_formats=False)

    def accepts(self, value: Json) -> bool:
        return self._fast.is_valid(unmarked(value))

    def errors(self, value: Json) -> Iterator["ValidationError"]:
        if not self.accepts(value):
            from jsonschema import Draft202012Validator

            yield from Draft202012Validator(self.schema).iter_errors(value)

    def check(
        self,
        value: Json,
        mark: Mark | None,
        problems: Problems,
        excused: Callable[["ValidationError"], bool] = lambda error: False,
    ) -> list["ValidationError"]:
        """Adds each error at its own line, or else at `mark`, and returns them."""
        errors = [error for error in self.errors(value) if not excused(error)]
        for error in errors:
            report(error, value, mark, problems)
        return errors


def report(error: "ValidationError", root: Json, mark: Mark | None, problems: Problems) -> None:
    from jsonschema.exceptions import best_match

    error = best_match([error])
    node = root
    for key in error.absolute_path:
        mark, node = mark_of(node, key) or mark, node[key]
    schema: Json = error.schema
    if error.validator == "additionalProperties" and "patternProperties" not in schema:
        known = schema.get("properties", {})
        for key in node.keys() - known.keys():
            message = f"Additional properties are not allowed ({key!r} was unexpected)"
            problems.add(mark_of(node, key, True) or mark, message + suggestion(key, known))
        return
    if "propertyNames" in error.absolute_schema_path:
        mark = mark_of(node, str(error.instance), True) or mark
    message = (
        error.message
        if len(error.message) < 300
        else f"{error.message[:99]}...{error.message[-190:]}"
    )
    if error.validator == "enum":
        message += suggestion(error.instance, schema["enum"])
    problems.add(mark, message)
