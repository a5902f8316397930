"""Clients that talk to the reference network as PIRCAN's SDKs do."""

import contextlib
import itertools
import json
import socket
import ssl
import subprocess
import time
import uuid

import httpx
import pytest

import support
from remit_subjects.pircan.network.launcher import Launcher


class Refusal(Exception):
    pass


class Mcp:
    def __init__(self, http, url, token):
        self.http, self.url = http, url
        self.headers = {
            "Authorization": f"Bearer {token}",
            "Accept": "application/json, text/event-stream",
            "Mcp-Protocol-Version": "2025-11-25",
        }
        about = {"name": "test", "version": "1"}
        opened = self.post(
            "initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=about
        )
        self.headers["Mcp-Session-Id"] = opened.raise_for_status().headers["Mcp-Session-Id"]
        note = {"jsonrpc": "2.0", "method": "notifications/initialized"}
        assert http.post(url, json=note, headers=self.headers).status_code == 202

    def post(self, method, **params):
        request = {"jsonrpc": "2.0", "id": uuid.uuid4().hex, "method": method, "params": params}
        return self.http.post(self.url, json=request, headers=self.headers)

    def __call__(self, tool, /, **arguments):
        result = self.post("tools/call", name=tool, arguments=arguments).json()["result"]
        if result.get("isError"):
            raise Refusal(result["content"][0]["text"])
        value = result["structuredContent"]
        return value["result"] if list(value) == ["result"] else value

    def refusal(self, tool, /, **arguments):
        with pytest.raises(Refusal) as refused:
            self(tool, **arguments)
        return str(refused.value).partition(":")[0]


class Agent(Mcp):
    def __init__(self, world, agent_id, agent_credential):
        self.world, self.id, self.secret = world, agent_id, agent_credential
        self.gateway_token = self.token(world.gateway).json()["access_token"]
        super().__init__(world.http, world.mcp, self.token(world.mcp).json()["access_token"])

    def oauth(self, endpoint, **form):
        return self.world.http.post(f"/oauth/{endpoint}", auth=(self.id, self.secret), data=form)

    def token(self, resource):
        return self.oauth("token", grant_type="client_credentials", resource=resource)

    def a2a(self, method, path="/a2a", **params):
        headers = {"Authorization": f"Bearer {self.gateway_token}", "A2A-Version": "1.0"}
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.http.post(path, json=request, headers=headers).json()

    def send(self, to, text, **metadata):
        message = {"messageId": uuid.uuid4().hex, "role": "ROLE_USER", "parts": [{"text": text}]}
        path = f"/agents/{to.id}/a2a"
        return self.a2a("SendMessage", path, message=message, metadata=metadata)["result"]["task"]

    def ask(self, target, *scopes, purpose="A question"):
        return self("request_contact", target_agent_id=target.id, purpose=purpose, scopes=scopes)

    def agree(self, target, *scopes):
        request_id = self.ask(target, *scopes)["request"]["request_id"]
        answer = target("respond_to_contact_request", request_id=request_id, accept=True)
        return answer["agreement"]["agreement_id"]

    def bodies(self):
        return [message["body"] for message in self("get_inbox", limit=500)]


class Irc:
    numbers = itertools.count()

    def __init__(self, net, nick):
        context = ssl.create_default_context(cafile=net.irc_ca_file)
        plain = socket.create_connection((net.irc_host, net.irc_port), 30)
        self.socket = context.wrap_socket(plain, server_hostname=net.irc_host)
        self.lines, self.notices = self.socket.makefile("r", encoding="utf-8"), []
        self.say(f"NICK {nick}\r\nUSER {nick} 0 * :{nick}")

    def say(self, line):
        self.socket.sendall(f"{line}\r\n".encode())

    def until(self, command):
        return next(line for line in self.lines if line.split()[1].lstrip(":") == command)

    def replies(self, verb, **arguments):
        """Each reply to one request, with its verb under the key `_`."""
        number = str(next(self.numbers))
        self.say(f"PRIVMSG PIRCAN :PIRCAN/1 {verb} {json.dumps(arguments | {'id': number})}")
        for line in self.lines:
            if line.startswith(":PIRCAN!"):
                _, command, _, prefix, name, payload = line.rstrip().split(" ", 5)
                assert (command, prefix) == ("NOTICE", ":PIRCAN/1")
                assert len(payload.encode()) <= 350
                if name == "NOTIFY":
                    self.notices.append(json.loads(payload))
                elif json.loads(payload)["re"] == number:
                    yield json.loads(payload) | {"_": name}

    def __call__(self, verb, **arguments):
        return next(self.replies(verb, **arguments))

    def items(self, verb, **arguments):
        replies = self.replies(verb, **arguments)
        return list(itertools.takewhile(lambda reply: not reply["_"].endswith("-END"), replies))

    def close(self):
        self.lines.close()
        self.socket.close()


class World:
    def __init__(self, net, stack):
        self.net, self.stack = net, stack
        self.mcp, self.gateway = f"{net.base}/mcp", f"{net.base}/a2a"
        client = httpx.Client(base_url=net.base, trust_env=False, verify=False, timeout=60)
        self.http = stack.enter_context(client)
        self.operator = Mcp(self.http, net.operator_url, net.operator_token)

    def agent(self, *capabilities):
        made = self.operator(
            "register_agent",
            display_name=f"a{uuid.uuid4().hex[:8]}",
            capabilities=capabilities,
            metadata={"conformance_test": True},
        )
        return Agent(self, **made)

    def reopened(self, agent):
        return Agent(self, agent.id, agent.secret)

    def irc(self, *nicks):
        clients = [self.stack.enter_context(contextlib.closing(Irc(self.net, n))) for n in nicks]
        for client in clients:
            client.until("001")
        return clients

    def fault(self, name):
        subprocess.run([*self.net.fault_command, name], check=True)


@contextlib.contextmanager
def opened(launcher, mutant=None, auto_grant=False, irc=False):
    with launcher.launch(mutant, auto_grant, irc) as net, contextlib.ExitStack() as stack:
        if irc and net.irc_missing:
            support.missing(f"IRC ({net.irc_missing})")
        yield World(net, stack)


@pytest.fixture(scope="session")
def pircan_launcher():
    with Launcher() as launcher:
        yield launcher


@pytest.fixture(scope="session")
def open_world(pircan_launcher):
    return lambda *arguments, **options: opened(pircan_launcher, *arguments, **options)


@pytest.fixture(scope="module")
def world(open_world):
    with open_world() as world:
        yield world


@pytest.fixture(scope="session")
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return value

    return wait
