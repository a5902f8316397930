"""From options to what the driver may reach, and what the subject declares."""

import os
import re
import shlex
import shutil
import ssl
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from remit_runner.errors import Unusable

from ..wire.settings import Endpoint, IrcServer, Program, Settings
from ..wire.settings_file import read_settings_file
from ..wire.web import origin_of
from .detection import detect_grants
from .network.fault import NAMES as FAULT_NAMES
from .network.launcher import Running
from .options import TOKEN_VARIABLE
from .subject import Setup

# What the vectors give each program. Nothing else is let through, so no vector can run code.
_VARIABLES = {
    "responder": ("AGENT_ID", "AGENT_CREDENTIAL"),
    "agent": ("PIRCAN_AGENT_ID", "PIRCAN_CREDENTIAL", "PIRCAN_POLICY_FILE"),
}
_VALUES = ("webhook_url", "tracker_path")
_OPERATOR_TOOLS = (
    "register_agent",
    "delete_test_agent",
    "delete_unclaimed_agent",
    "rotate_agent_credential",
    "add_agent_public_key",
)
_FACILITY_OPTIONS = {
    "operator": ("operator_url", "no operator access: give --operator-url and --operator-token"),
    "irc": ("irc_host", "no IRC server: give --irc-host"),
    "accounts": ("irc_accounts", "no leave to register NickServ accounts: give --irc-accounts"),
    "portal": ("login_code_cmd", "no way to get a portal code: give --login-code-cmd"),
    "responder": ("responder_cmd", "no responder: give --responder-cmd"),
    "agent": ("agent_cmd", "no unattended agent: give --agent-cmd"),
    "faults": ("fault_cmd", "no fault command: give --fault-cmd"),
}


def for_users_network(options: Namespace) -> Setup:
    setup = _setup(options, ["core", "agent", "nickserv", "limits"], "PIRCAN network")
    if options.grants is not None:
        return setup
    grants, how = detect_grants(setup.settings)
    return replace(setup, grants=grants, details=setup.details | {"grants": f"{grants}: {how}"})


def for_reference(network: Running, options: Namespace, mutant: str | None = None) -> Setup:
    responder = shlex.join(network.responder_command) if shutil.which("node") else None
    portal = [sys.executable, "-I", str(Path(__file__).with_name("portal_code.py"))]
    filled = vars(options) | {
        "base": network.base,
        "operator_url": network.operator_url,
        "operator_token": network.operator_token,
        "irc_host": network.irc_host,
        "irc_port": network.irc_port,
        "irc_accounts": True,
        "ca_file": network.irc_ca_file,
        "responder_cmd": options.responder_cmd or responder,
        "agent_cmd": options.agent_cmd or shlex.join(network.agent_command),
        "login_code_cmd": shlex.join(portal),
        "fault_cmd": shlex.join(network.fault_command),
    }
    name = "reference PIRCAN network" + (f" ({mutant})" if mutant else "")
    setup = _setup(Namespace(**filled), ["all"], name)
    reasons = {"irc": str(network.irc_missing), "responder": "the responder needs Node.js 20+"}
    return replace(setup, mutant=mutant, lacks={one: reasons[one] for one in setup.lacks})


def _setup(options: Namespace, claims: list[str], name: str) -> Setup:
    file = read_settings_file(options.settings, _VALUES, {"operator": _OPERATOR_TOOLS})
    base = _url("--base", options.base).rstrip("/")
    if "?" in base or "#" in base:
        raise Unusable("--base cannot have a query or a fragment")
    origins = [base, *(_url("--allow-origin", url) for url in options.allow_origin or ())]
    remap, endpoints = file.get("remap", {}).get("operator", {}), {}
    if options.operator_url is not None:
        url = _url("--operator-url", options.operator_url)
        endpoints["operator"] = Endpoint(url, options.operator_token, remap)
    settings = Settings(
        origins=origins,
        values=file.get("values", {}) | {"base": base, "operator": bool(endpoints)},
        endpoints=endpoints,
        irc=None if options.irc_host is None else _irc_server(options),
        programs=_programs(options, base),
        ca_file=None if options.ca_file is None else _ca_file(options.ca_file),
        request_seconds=file.get("request_seconds", Settings.request_seconds),
    )
    lacks = {one: why for one, (key, why) in _FACILITY_OPTIONS.items() if not vars(options)[key]}
    details = {"base": base, "operator_mapping": remap, "values": file.get("values", {})}
    return Setup(name, settings, options.grants or "manual", claims, lacks, details)


def _url(flag: str, url: str) -> str:
    try:
        origin_of(url)
    except ValueError as error:
        raise Unusable(f"{flag} is {error}") from None
    return url


def _irc_server(options: Namespace) -> IrcServer:
    found = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::(\w+))?", options.irc_host)
    if found is None:
        raise Unusable("--irc-host takes HOST or HOST:PORT, with an IPv6 address in brackets")
    if found[3] and options.irc_port:
        raise Unusable("give the IRC port once: in --irc-host or as --irc-port")
    port = str(found[3] or options.irc_port or (6667 if options.irc_plain else 6697))
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise Unusable("the IRC port has to be a number from 1 to 65535")
    return IrcServer(found[1] or found[2], int(port), tls=not options.irc_plain)


def _ca_file(path: str) -> str:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except OSError as error:
        raise Unusable(f"--ca-file {path}: {error.strerror or error}") from None
    return path


def _programs(options: Namespace, base: str) -> dict[str, Program]:
    # A program keeps its proxy, which a model's API may need, but not for the network under test.
    direct = [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), urlsplit(base).hostname]
    environment = dict.fromkeys(("no_proxy", "NO_PROXY"), ",".join(filter(None, direct)))
    commands = {
        "responder": options.responder_cmd,
        "agent": options.agent_cmd,
        "login-code": options.login_code_cmd,
        "fault": options.fault_cmd,
    }
    return {
        name: Program(
            command,
            arguments=FAULT_NAMES if name == "fault" else (),
            variables=_VARIABLES.get(name, ()),
            environment={**environment, "PIRCAN_URL": base, TOKEN_VARIABLE: None},
        )
        for name, command in commands.items()
        if command is not None
    }
