"""The scripted subject: python -I -S subject.py FOLDER UNIT. It imports next to nothing, for speed.

It follows orders from FOLDER and appends all that it is sent to FOLDER/heard, as lines of
`PID SECONDS EVENT TEXT`. It holds a lock on that file, so that a survivor can be noticed.
"""

import fcntl
import marshal
import os
import select
import sys
import time

_SIGKILL = 9
_LONGEST_STAY_SECONDS = 600


class _Subject:
    def __init__(self, folder: str, unit: float) -> None:
        self._folder, self._unit, self._buffer = folder, unit, b""
        self._closing: list[tuple[str, object]] | None = []
        self._record = os.open(f"{folder}/heard", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        fcntl.flock(self._record, fcntl.LOCK_SH)

    def live(self) -> None:
        hello = self._read()
        names = os.listdir(f"{self._folder}/scripts")
        name = next((one for one in names if f'"{one}"'.encode() in hello), "default")
        self._note("script", name.encode())
        # Each life takes the first script that no earlier life has taken.
        for number in range(1000):
            path = f"{self._folder}/scripts/{name}/{number}"
            try:
                os.close(os.open(f"{path}.taken", os.O_CREAT | os.O_EXCL))
                with open(path, "rb") as script:
                    orders, self._closing = marshal.loads(script.read())
            except FileExistsError:
                continue
            except FileNotFoundError:
                return
            self._follow(orders)
            self._read()
            return

    def _follow(self, orders: list[tuple[str, object]]) -> None:
        for kind, operand in orders:
            if kind == "read":
                self._read()
            elif isinstance(operand, bytes):
                self._write(2 if kind == "log" else 1, operand)
            elif kind == "wait" and isinstance(operand, int | float):
                self._wait(operand * self._unit)
            elif kind == "exit" and isinstance(operand, int):
                os._exit(operand)
            elif operand == "die":
                os.kill(os.getpid(), _SIGKILL)
            elif operand in ("close_input", "close_output"):
                os.close(0 if operand == "close_input" else 1)
            elif operand == "tidy_up":
                time.sleep(0.1)
                self._note("tidied")
            elif operand == "stay" or (operand == "leave_child" and os.fork() == 0):
                self._stay()

    def _read(self) -> bytes:
        while b"\n" not in self._buffer:
            self._fill()
        line, _, self._buffer = self._buffer.partition(b"\n")
        self._note("line", line)
        return line

    def _fill(self) -> None:
        data = os.read(0, 1 << 20)
        if not data:
            self._leave()
        self._buffer += data

    def _write(self, end: int, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[os.write(end, rest) :]
        except OSError:
            self._leave()

    def _wait(self, seconds: float) -> None:
        if self._buffer or select.select([0], [], [], seconds)[0]:
            if not self._buffer:
                self._fill()
            self._note("early", self._buffer.partition(b"\n")[0])

    def _leave(self) -> None:
        closing, self._closing = self._closing, None
        self._follow(closing or [])
        os._exit(0)

    def _stay(self) -> None:
        """Deaf to all but SIGKILL, for as long as the trial is running."""
        import signal

        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_IGN)
        deadline = time.monotonic() + _LONGEST_STAY_SECONDS
        while os.path.exists(f"{self._folder}/running") and time.monotonic() < deadline:
            time.sleep(0.05)
        os._exit(0)

    def _note(self, event: str, text: bytes = b"") -> None:
        os.write(self._record, f"{os.getpid()} {time.monotonic()} {event} ".encode() + text + b"\n")


if __name__ == "__main__":
    _Subject(sys.argv[1], float(sys.argv[2])).live()
    os._exit(0)
