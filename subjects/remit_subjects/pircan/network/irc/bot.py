"""The lobby's connection to the IRC server."""

import asyncio
import ssl

from ..core.part import Part
from ..settings import HOST, LOBBY_CHANNEL, SERVICE_NAME, IrcAddress
from .lines import Line, account, parse

WELCOME, WHO_FIELDS, END_OF_NAMES, NICK_IN_USE = "001", "354", "366", "433"


class Bot(Part):
    writer: asyncio.StreamWriter | None = None

    def say(self, line: str) -> None:
        if self.writer is not None:
            self.writer.write(f"{line}\r\n".encode())

    async def run(self, address: IrcAddress, joined: asyncio.Event) -> None:
        context = ssl.create_default_context(cafile=address.ca_file)
        reader, self.writer = await asyncio.open_connection(HOST, address.port, ssl=context)
        self.say("CAP REQ :account-tag")
        self.say(f"NICK {SERVICE_NAME}")
        self.say(f"USER pircan 0 * :{SERVICE_NAME} lobby")
        self.say("CAP END")
        async for raw in reader:
            line = parse(raw)
            self.hear(line)
            if line.command == END_OF_NAMES:
                joined.set()
        self.writer = None

    def hear(self, line: Line) -> None:
        if line.command == "PING":
            self.say(f"PONG :{line.params[-1]}")
        elif line.command == NICK_IN_USE:  # by the connection from before a restart
            asyncio.get_running_loop().call_later(0.1, self.say, f"NICK {SERVICE_NAME}")
        elif line.command == WELCOME:
            self.say(f"MODE {SERVICE_NAME} +B")
            self.say(f"JOIN {LOBBY_CHANNEL}")
        elif line.command == "PRIVMSG" and line.params[0].upper() == SERVICE_NAME:
            self.network.lobby.request(line.nick, account(line), line.params[1])
        elif line.command == WHO_FIELDS:
            self.network.notices.holder_known(*line.params[1:3])
        elif line.command in ("QUIT", "PART"):
            self.network.notices.forget(line.nick)
