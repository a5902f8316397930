"""The base class of a Python subject, and the loop that serves one on stdin and stdout."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeAlias

from .errors import Abandoned
from .ijson import Json, Object, to_line

Port: TypeAlias = Callable[[str, Object], Json]


class Subject:
    """Override `step`, and whatever else you need. The messages are those of spec/protocol.md."""

    name = "unnamed"
    version = "0"
    claims: Sequence[str] = ("all",)

    def hello(self, hello: Object) -> Object:
        """The declaration, or {"decline": why} for a `hello["profile"]` that is not supported."""
        return {"name": self.name, "version": self.version, "claims": list(self.claims)}

    def begin(self, world: Object) -> None:
        """Forget every earlier case."""

    def step(self, step: Object, port: Port) -> Object:
        """The observation for `step["op"]`, `["args"]` and `["at"]`. Call `port(name, args)`."""
        raise NotImplementedError(f"not implemented: {step['op']}")

    def end(self) -> None:
        """Clean up after a case."""

    def close(self) -> None:
        """Clean up before the process exits."""


def dispatch(subject: Subject, message: Object, port: Port) -> Json:
    """The subject's result. Any exception of its own becomes Abandoned."""
    try:
        kind = message["type"]
        if kind == "step":
            return subject.step(message, port)
        if kind == "hello":
            return subject.hello(message)
        if kind == "begin":
            subject.begin(message["world"])
        else:
            subject.end()
        return None
    except Exception as error:
        import traceback

        traceback.print_exc()
        described = f"{type(error).__name__}: {error}"
        raise Abandoned(described.encode(errors="replace").decode()) from None


def serve(subject: Subject) -> None:
    """Speak the protocol until stdin closes. Whatever the subject prints goes to its log."""
    output, lines = os.fdopen(os.dup(1), "wb"), sys.stdin.buffer
    os.dup2(2, 1)
    seq = 0

    def send(message: Object) -> None:
        output.write(to_line(message))
        output.flush()

    def port(name: str, args: Object) -> Json:
        send({"seq": seq, "port": name, "args": args})
        line = lines.readline()
        if not line:
            raise SystemExit
        return json.loads(line)["result"]

    try:
        for line in lines:
            message = json.loads(line)
            seq = message["seq"]
            try:
                send({"seq": seq, "result": dispatch(subject, message, port)})
            except Abandoned as error:
                send({"seq": seq, "error": str(error)})
    finally:
        subject.close()
