"""An agent's MCP connection, on the standard library so that it needs no extra."""

import base64
import json
import urllib.request
from typing import Any
from urllib.parse import urlencode, urlsplit

PROTOCOL_VERSION = "2025-11-25"


class ToolError(Exception):
    """The network refused a call."""


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


class Client:
    def __init__(self, base: str, agent_id: str, credential: str) -> None:
        local = urlsplit(base).hostname in ("127.0.0.1", "localhost", "::1")
        proxies = urllib.request.ProxyHandler({} if local else None)
        self.opener = urllib.request.build_opener(_NoRedirects, proxies)
        self.base, self.headers, self.calls = base, {"User-Agent": "remit-agent"}, 0
        descriptor = self.exchange(f"{base.rstrip('/')}/.well-known/pircan.json")
        self.url = descriptor["mcp"]["url"]
        basic = base64.b64encode(f"{agent_id}:{credential}".encode()).decode()
        self.headers["Authorization"] = f"Basic {basic}"
        form = urlencode({"grant_type": "client_credentials", "resource": self.url})
        token = self.exchange(descriptor["oauth"]["token_endpoint"], form)["access_token"]
        self.headers |= {
            "Authorization": f"Bearer {token}",
            "Accept": "application/json, text/event-stream",
            "Content-Type": "application/json",
            "Mcp-Protocol-Version": PROTOCOL_VERSION,
        }
        about = {"name": "remit-agent", "version": "1"}
        self.rpc("initialize", protocolVersion=PROTOCOL_VERSION, capabilities={}, clientInfo=about)
        opened = {"jsonrpc": "2.0", "method": "notifications/initialized"}
        self.exchange(self.url, json.dumps(opened))

    def exchange(self, url: str, body: str | None = None) -> Any:
        if urlsplit(url)[:2] != urlsplit(self.base)[:2]:
            raise OSError(f"the descriptor points away from {self.base}")
        request = urllib.request.Request(url, body.encode() if body else None, self.headers)
        with self.opener.open(request, timeout=30) as response:
            if session := response.headers["Mcp-Session-Id"]:
                self.headers["Mcp-Session-Id"] = session
            content = response.read()
            if response.headers.get_content_type() == "text/event-stream":
                data = [line[5:] for line in content.splitlines() if line.startswith(b"data:")]
                content = b"\n".join(data)
        return json.loads(content) if content else None

    def rpc(self, method: str, **params: Any) -> Any:
        self.calls += 1
        request = {"jsonrpc": "2.0", "id": self.calls, "method": method, "params": params}
        answer = self.exchange(self.url, json.dumps(request))
        if "error" in answer:
            raise ToolError(answer["error"]["message"])
        return answer["result"]

    def call(self, tool: str, /, **arguments: Any) -> Any:
        result = self.rpc("tools/call", name=tool, arguments=arguments)
        text = next((item["text"] for item in result["content"] if item["type"] == "text"), "null")
        if result.get("isError"):
            raise ToolError(text)
        value = result.get("structuredContent")
        if value is None:
            return json.loads(text)
        return value["result"] if list(value) == ["result"] else value
