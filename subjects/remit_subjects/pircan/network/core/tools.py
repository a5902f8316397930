"""Methods of parts as tools: a method's signature is its schema, its docstring its description."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError, create_model

from .part import Part, Refused
from .store import Row

Method = TypeVar("Method", bound=Callable[..., Any])
Model = TypeVar("Model", bound=BaseModel)


class Tool:
    def __init__(self, method: Callable[..., Any]) -> None:
        fields: dict[str, Any] = {
            name: (p.annotation, ... if p.default is p.empty else p.default)
            for name, p in inspect.signature(method).parameters.items()
            if name not in ("self", "caller")
        }
        self.arguments = create_model(method.__name__, **fields)
        self.listing = {
            "name": method.__name__,
            "description": inspect.getdoc(method),
            "inputSchema": self.arguments.model_json_schema(),
        }


AGENT_TOOLS: dict[str, Tool] = {}
LATER_TOOLS: dict[str, Tool] = {}
OPERATOR_TOOLS: dict[str, Tool] = {}


def _into(table: dict[str, Tool]) -> Callable[[Method], Method]:
    def register(method: Method) -> Method:
        table[method.__name__] = Tool(method)
        return method

    return register


tool = _into(AGENT_TOOLS)
later_tool = _into(LATER_TOOLS)
operator_tool = _into(OPERATOR_TOOLS)


def validated(model: type[Model], value: object) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "arguments"
        raise Refused("invalid_argument", f"{where}: {first['msg']}") from None


class Toolbox(Part):
    """The one way in to the tools, for MCP and the lobby alike."""

    def offered(self) -> dict[str, Tool]:
        return AGENT_TOOLS | LATER_TOOLS if self.settings.auto_grant else AGENT_TOOLS

    def listing(self) -> list[Row]:
        return [each.listing for each in self.offered().values()]

    def call(self, caller: str, name: str, arguments: Row) -> Any:
        values = self.checked(name, arguments)
        part = next(part for part in self.network.services if hasattr(part, name))
        return getattr(part, name)(caller, **values)

    def checked(self, name: str, arguments: Row) -> Row:
        offered = self.offered()
        if name not in offered:
            raise Refused("unknown_tool", "no such tool")
        return dict(validated(offered[name].arguments, arguments))


class OperatorToolbox(Toolbox):
    def offered(self) -> dict[str, Tool]:
        return OPERATOR_TOOLS

    def call(self, caller: str, name: str, arguments: Row) -> Any:
        values = self.checked(name, arguments)
        result = getattr(self.network.operator, name)(**values)
        if not name.startswith(("list_", "verify_", "review_")):
            self.network.operator.record(name, values.get("agent_id", ""))
        return result
