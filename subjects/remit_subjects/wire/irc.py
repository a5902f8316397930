"""Named IRC clients of the one server that the user named."""

import json
import re
import socket
import ssl
import time
from contextlib import suppress

from remit_runner.ijson import Json, Object
from remit_runner.matching import matches

from .settings import Settings, WireError
from .web import MAX_BODY_BYTES, Web, parsed_json

_LINE = re.compile(r"(?:@\S* +)?(?::([^ !@]*)\S* +)?(\S+) *(.*)", re.S)
_WELCOME = {"command": "001"}
_REJECTIONS = ("ERROR", "432", "433", "464", "465")


def parse(line: str) -> Object | None:
    """A message. Its text is also given as the words before the first `{` and the JSON after."""
    found = _LINE.fullmatch(line)
    if found is None:
        return None
    middle, has_trailing, trailing = f" {found[3]}".partition(" :")
    params = middle.split() + ([trailing] if has_trailing else [])
    text = params[-1] if params else ""
    words, brace, rest = text.partition("{")
    message = {"from": found[1] or "", "command": found[2].upper(), "params": params[:-1]}
    return message | {"text": text, "words": words.split()} | parsed_json(brace + rest)


class _Client:
    def __init__(self, connection: socket.socket, seconds: float) -> None:
        self._connection, self._seconds = connection, seconds
        self._buffer, self._received = b"", 0
        self._welcomed = False
        self.messages: list[Object] = []

    def send(self, line: str) -> None:
        if re.search("[\r\n\0]", line):
            raise WireError("an IRC line cannot hold CR, LF or NUL")
        self._connection.settimeout(self._seconds)
        self._connection.sendall(line.encode() + b"\r\n")

    def await_welcome(self) -> None:
        if not self._welcomed:
            self.await_message(_WELCOME, 0, None)
            self._welcomed, self.messages = True, []

    def await_message(self, pattern: Json, start: int, at_most: float | None) -> Object | None:
        """Silence is an error, unless the step gave a time of its own."""
        deadline = time.monotonic() + min(at_most or self._seconds, self._seconds)
        while True:
            for message in self.messages[start:]:
                if matches(pattern, message):
                    return message
                if not self._welcomed and message["command"] in _REJECTIONS:
                    raise WireError(f"the IRC server turned the client away: {message['text']}")
            start, left = len(self.messages), deadline - time.monotonic()
            if left <= 0 or not self.read(left):
                if at_most:
                    return None
                last = [message["text"] for message in self.messages[-3:]]
                raise WireError(f"no IRC message matched in time; the last were {last}")

    def read(self, seconds: float) -> bool:
        self._connection.settimeout(seconds)
        try:
            data = self._connection.recv(1 << 16)
        except (TimeoutError, BlockingIOError, ssl.SSLWantReadError):
            return False
        self._received += len(data)
        if not data or self._received > MAX_BODY_BYTES:
            raise WireError(f"the IRC server {'sent over 1 MiB' if data else 'hung up'}")
        *lines, self._buffer = (self._buffer + data).split(b"\n")
        for line in lines:
            message = parse(line.rstrip(b"\r").decode(errors="replace"))
            if message is not None and message["command"] == "PING":
                self.send(f"PONG :{message['text']}")
            elif message is not None:
                self.messages.append(message)
        return True

    def close(self) -> None:
        with self._connection, suppress(OSError):
            self.send("QUIT")


class Irc:
    def __init__(self, settings: Settings, web: Web) -> None:
        self._server, self._seconds = settings.irc, settings.request_seconds
        self._web = web
        self._clients: dict[str, _Client] = {}

    def connect(self, args: Object) -> Object:
        """Does not wait for the welcome, so that several clients wait for theirs together."""
        server, name, nick = self._server, args["client"], args["nick"]
        if server is None:
            raise WireError("the user named no IRC server")
        if name in self._clients:
            self._clients.pop(name).close()
        connection = socket.create_connection((server.host, server.port), self._seconds)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if server.tls:
            connection = self._web.tls.wrap_socket(connection, server_hostname=server.host)
        client = self._clients[name] = _Client(connection, self._seconds)
        client.send(f"NICK {nick}")
        client.send("USER remit 0 * :Remit conformance test")
        return {}

    def exchange(self, args: Object) -> Object:
        if args["client"] not in self._clients:
            raise WireError(f"the IRC client {args['client']!r} is not connected")
        client = self._clients[args["client"]]
        client.await_welcome()
        while client.read(0):
            pass
        start = len(client.messages)
        if "line" in args:
            payload = json.dumps(args.get("json"), separators=(",", ":"), ensure_ascii=False)
            client.send(f"{args['line']} {payload}" if "json" in args else args["line"])
        reply = None
        if "until" in args:
            reply = client.await_message(args["until"], start, args.get("give_up_after"))
        seen = {"messages": client.messages[0 if args.get("history") else start :]}
        return seen if reply is None else {"reply": reply, **seen}

    def close(self) -> None:
        while self._clients:
            self._clients.popitem()[1].close()
