"""A child process in a group of its own, reached by lines, with deadlines."""

import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from .errors import Fault

MAX_LINE_BYTES = 8 << 20
LOG_TAIL_BYTES = 4096
_CHUNK = 1 << 16

Ends: TypeAlias = tuple[int, int, int]  # of the pipes for stdin, stdout and stderr


class Child:
    def __init__(
        self,
        start: Callable[[Ends, Ends], int],
        on_log: Callable[[bytes], object] | None = None,
        max_line: int = MAX_LINE_BYTES,
    ) -> None:
        """`start` gets the child's ends and the runner's, and returns the child's pid."""
        self._on_log, self._max_line = on_log, max_line
        self._buffer, self._log_tail = bytearray(), b""
        self.exit_status: int | None = None
        stdin, self._input = os.pipe()
        self._output, stdout = os.pipe()
        self._log, stderr = os.pipe()
        self._pid = start((stdin, stdout, stderr), (self._input, self._output, self._log))
        for end in (stdin, stdout, stderr):
            os.close(end)
        os.set_blocking(self._input, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._log, select.POLLIN)
        self._output_open = True

    def send(self, line: bytes, deadline: float) -> None:
        rest: bytes | memoryview = line
        while True:
            try:
                if (written := os.write(self._input, rest)) == len(rest):
                    return
                rest = memoryview(rest)[written:]
            except BrokenPipeError:
                return  # receive() finds what it said before it left
            except BlockingIOError:
                self._poll.register(self._input, select.POLLOUT)
                self._pump(deadline)
                self._poll.unregister(self._input)

    def receive(self, deadline: float) -> bytes:
        buffer, searched = self._buffer, 0
        while not buffer or (end := buffer.find(b"\n", searched, self._max_line + 1)) < 0:
            searched = len(buffer)
            if not self._output_open:
                self._wait(0.2)
                how = "closed its stdout" if self.exit_status is None else self._how_it_ended()
                raise Fault(f"the subject {how} without an answer")
            self._pump(deadline)
        line = bytes(buffer[:end])
        del buffer[: end + 1]
        return line

    def stop(self, grace: float) -> str:
        """Rule R-6. Returns the end of the log."""
        try:
            os.close(self._input)
            self._wait(grace)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
            if self.exit_status is None:
                os.kill(self._pid, signal.SIGKILL)  # it may have left its group
                os.waitpid(self._pid, 0)
        self._read_ready(0)
        os.close(self._output)
        os.close(self._log)
        return self._log_tail.decode(errors="replace")

    def _pump(self, deadline: float) -> None:
        if len(self._buffer) > self._max_line:
            raise Fault(f"the subject wrote a line of more than {self._max_line >> 20} MiB")
        left = deadline - time.monotonic()
        if left <= 0:
            raise Fault("the subject did not answer in time", timed_out=True)
        self._read_ready(left if left < 3600 else 3600)

    def _read_ready(self, seconds: float) -> None:
        for end, _ in self._poll.poll(seconds * 1000):
            if end == self._output:
                data = os.read(end, _CHUNK)
                self._buffer += data
                self._output_open = bool(data)
            elif end == self._log:
                data = os.read(end, _CHUNK)
                self._log_tail = (self._log_tail + data)[-LOG_TAIL_BYTES:]
                if self._on_log is not None:
                    self._on_log(data)
            else:
                continue
            if not data:
                self._poll.unregister(end)

    def _wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.exit_status is None and time.monotonic() < deadline:
            self._read_ready(0.001)
            self._buffer.clear()
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            if pid:
                self.exit_status = os.waitstatus_to_exitcode(status)

    def _how_it_ended(self) -> str:
        status = self.exit_status or 0
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def exit_on_termination() -> None:
    """Unwind on SIGTERM and SIGHUP as on Ctrl-C, so that subjects are stopped."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))
