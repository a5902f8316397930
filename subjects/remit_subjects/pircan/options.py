"""The options of `remit run pircan` and `remit subject pircan`."""

import argparse
import os
import re
from collections.abc import Sequence
from typing import NoReturn

from remit_runner.errors import Unusable

TOKEN_VARIABLE = "PIRCAN_OPERATOR_TOKEN"

# Each option's value (None for a switch), meaning, and the option that it needs.
_OPTIONS: dict[str, tuple[str | None, str, str | None]] = {
    "--base": ("URL", "The network to test. Without it, the reference network is started", None),
    "--operator-url": ("URL", "Its operator MCP server", "--base"),
    "--operator-token": (
        "TOKEN",
        f"That server's token. Or set {TOKEN_VARIABLE}",
        "--operator-url",
    ),
    "--irc-host": ("HOST[:PORT]", "Its IRC server", "--base"),
    "--irc-port": ("PORT", "Default 6697, or 6667 with --irc-plain", "--irc-host"),
    "--irc-plain": (None, "Connect to IRC without TLS", "--irc-host"),
    "--irc-accounts": (None, "Allow NickServ accounts to be registered", "--irc-host"),
    "--ca-file": ("FILE", "Also trust these certificates", "--base"),
    "--allow-origin": ("URL", "Another origin that the network may name. Repeatable", "--base"),
    "--responder-cmd": ("COMMAND", "Starts a responder, for X-01 to X-03", None),
    "--agent-cmd": ("COMMAND", "Runs one pass of an unattended agent, for P-01 to P-06", None),
    "--login-code-cmd": ("COMMAND", "Prints a sign-in code from the owner portal", "--base"),
    "--fault-cmd": ("COMMAND", "Is given restart, nickserv-stop or nickserv-start", "--base"),
    "--grants": ("manual|automatic", "Who grants requests. With --base it is detected", None),
    "--settings": ("FILE", "JSON that remaps operator calls and sets values", None),
}
HELP = "\n".join(
    f"{f'{flag} {value}' if value else flag:27}{meaning}"
    for flag, (value, meaning, _) in _OPTIONS.items()
)
_SEE = "see `remit subject pircan --options`"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Unusable(f"{message}; {_SEE}")


def _given(options: argparse.Namespace, flag: str) -> bool:
    return getattr(options, flag[2:].replace("-", "_")) not in (None, False)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(add_help=False, allow_abbrev=False)
    for flag, (value, _, _) in _OPTIONS.items():
        action = "append" if flag == "--allow-origin" else "store" if value else "store_true"
        parser.add_argument(flag, action=action)
    options, unknown = parser.parse_known_args(_joined(arguments))
    if unknown:
        # Only a name is repeated: a stray value may be the token.
        name = re.match(r"--[a-z-]+(?==|$)", unknown[0])
        raise Unusable(f"{f'unknown option {name[0]}' if name else 'a stray argument'}; {_SEE}")
    for flag, (_, _, needed) in _OPTIONS.items():
        if needed and _given(options, flag) and not _given(options, needed):
            raise Unusable(f"{flag} needs {needed}")
        if getattr(options, flag[2:].replace("-", "_")) == "":
            raise Unusable(f"{flag} is empty")
    if options.grants not in (None, "manual", "automatic"):
        raise Unusable("--grants takes manual or automatic")
    if options.operator_url is not None:
        token = (options.operator_token or os.environ.get(TOKEN_VARIABLE, "")).strip()
        if not token:
            raise Unusable(f"--operator-url needs --operator-token, or {TOKEN_VARIABLE}")
        if not (token.isascii() and token.isprintable()):
            raise Unusable("the operator token has a character that no HTTP header can carry")
        options.operator_token = token
    return options


def _joined(arguments: Sequence[str]) -> list[str]:
    """A random token may start with a dash, which argparse takes only after `=`."""
    joined: list[str] = []
    for argument in arguments:
        if joined[-1:] == ["--operator-token"] and argument not in _OPTIONS:
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
