"""Programs that the user named, started with what the user allows a vector to give them."""

import os
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from remit_runner.ijson import Object

from .settings import Settings, WireError
from .vault import Vault
from .web import MAX_BODY_BYTES

_SHOWN_CHARACTERS = 2000


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(0.5)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Programs:
    def __init__(self, settings: Settings, vault: Vault, pause: Callable[[float], None]) -> None:
        self._programs, self._vault, self._pause = settings.programs, vault, pause
        self._held = ExitStack()
        self._running: list[subprocess.Popen[bytes]] = []

    def start(self, args: Object) -> Object:
        """Leaves the program running until the case ends."""
        self._running.append(self._launch(args)[0])
        return {}

    def run(self, args: Object) -> Object:
        """What a program leaves running when it exits, such as a restarted server, stays."""
        process, folder = self._launch(args)
        deadline = time.monotonic() + args["seconds"]
        try:
            while process.poll() is None:
                if time.monotonic() > deadline:
                    raise WireError(f"{args['program']} did not exit in {args['seconds']} s")
                (time.sleep if args.get("uninterrupted") else self._pause)(0.01)
        finally:
            if process.poll() is None:
                _stop(process)
        output, log = (self._text(folder / name) for name in ("stdout", "stderr"))
        if args.get("secret"):
            self._vault.keep(output)
        output, log = (one[-_SHOWN_CHARACTERS:] for one in self._vault.conceal([output, log])[0])
        return {"exit_status": process.returncode, "output": output, "log": log}

    def close(self) -> None:
        while self._running:
            _stop(self._running.pop())
        self._held.close()

    @staticmethod
    def _text(path: Path) -> str:
        with path.open("rb") as file:
            return file.read(MAX_BODY_BYTES).decode(errors="replace").strip()

    def _launch(self, args: Object) -> tuple[subprocess.Popen[bytes], Path]:
        name, arguments = args["program"], args.get("arguments", [])
        variables, files = dict(args.get("variables", {})), args.get("files", {})
        if name not in self._programs:
            raise WireError(f"the user named no program {name!r}")
        program = self._programs[name]
        stray = {*arguments} - {*program.arguments} or {*variables, *files} - {*program.variables}
        if stray:
            raise WireError(f"a step cannot give {min(stray)!r} to {name}")
        folder = Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="remit-")))
        for number, (variable, text) in enumerate(files.items()):
            variables[variable] = str(path := folder / f"{number}.txt")
            path.write_text(text, encoding="utf-8")
        environment = {**os.environ, **program.environment, **variables}
        with (folder / "stdout").open("wb") as output, (folder / "stderr").open("wb") as log:
            process = subprocess.Popen(
                [
                    "/bin/sh",
                    "-c",
                    " ".join([program.command.rstrip(), *map(shlex.quote, arguments)]),
                ],
                env={key: value for key, value in environment.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
                start_new_session=True,
            )
        return process, folder
