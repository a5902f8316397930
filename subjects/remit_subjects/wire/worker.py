"""The process that does the driver's work, in a session of its own.

No signal meant for the runner or the subject reaches it. However they end, its stdin closes, and
it finishes the request in flight and runs the clean-ups.
"""

import json
import os
import pickle
import select
import signal
import sys
from contextlib import suppress

from remit_runner.ijson import Json, to_line

from .operations import Operations
from .settings import WireError


def main() -> None:
    requests = sys.stdin.buffer
    # A signal becomes a readable pipe, so that it cuts short no request and no clean-up.
    signalled, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, frame: None)

    def pause(seconds: float) -> None:
        # Requests alternate with answers, so input during a step can only be its end.
        if select.select([requests, signalled], [], [], seconds)[0]:
            raise WireError("interrupted")

    try:
        operations = Operations(pickle.load(requests), pause)
    except EOFError:
        return
    try:
        with suppress(BrokenPipeError):
            _answer("done", None)
            while signalled not in select.select([requests, signalled], [], [])[0]:
                line = requests.readline()
                if not line.endswith(b"\n"):
                    break
                method, *arguments = json.loads(line)
                try:
                    outcome = "done", getattr(operations, method)(*arguments)
                except Exception as error:
                    outcome = "error", operations.describe(error)
                _answer(*outcome)
    finally:
        try:
            operations.close()
        except Exception as error:
            with suppress(BrokenPipeError):
                os.write(2, f"{operations.describe(error)}\n".encode(errors="replace"))


def _answer(kind: str, body: Json) -> None:
    rest = memoryview(to_line([kind, body]))
    while rest:
        rest = rest[os.write(1, rest) :]


if __name__ == "__main__":
    main()
