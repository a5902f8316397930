"""The fault command: `fault.py FOLDER NAME` asks that folder's supervisor, and waits for it."""

import contextlib
import socket
import sys
from collections.abc import Callable
from pathlib import Path

NAMES = ("restart", "nickserv-stop", "nickserv-start")
DONE = "done"
SOCKET = "faults"  # used from inside the folder, because a socket's path has to be short


def command(folder: Path) -> list[str]:
    return [sys.executable, "-I", "-S", __file__, str(folder)]


def listen(folder: Path) -> socket.socket:
    with contextlib.chdir(folder):
        return socket.create_server(SOCKET, family=socket.AF_UNIX)


def answer(listening: socket.socket, inject: Callable[[str], str]) -> None:
    with listening.accept()[0] as asker, contextlib.suppress(OSError):
        asker.settimeout(5)
        if (name := asker.recv(64).decode("latin-1")) in NAMES:
            asker.sendall(inject(name).encode())


def main(arguments: list[str]) -> int:
    if len(arguments) != 2 or arguments[1] not in NAMES:
        print(f"The last argument must be one of: {', '.join(NAMES)}", file=sys.stderr)
        return 2
    try:
        with contextlib.chdir(arguments[0]), socket.socket(socket.AF_UNIX) as supervisor:
            supervisor.connect(SOCKET)
            supervisor.sendall(arguments[1].encode())
            outcome = supervisor.recv(4096).decode()
    except OSError:
        outcome = ""
    if outcome != DONE:
        print(outcome or "The network is not running.", file=sys.stderr)
    return int(outcome != DONE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
