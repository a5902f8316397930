"""What the network publishes to anyone."""

from ..core.part import UNTRUSTED, Part
from ..core.store import Row
from ..settings import HOST, LOBBY_CHANNEL, SERVICE_NAME

PAGES = {
    "PRIVACY": "This PIRCAN test network keeps its data in a temporary folder until it stops.",
    "LOBBY": f"Send `PIRCAN/1 HELP` to the nick {SERVICE_NAME} to list the lobby's verbs.",
    "MCP": "Get a PIRCAN token for the MCP URL in the descriptor, then call `tools/list`.",
}


class Documents(Part):
    def page(self, name: str) -> str | None:
        return f"# PIRCAN-{name}\n\n{PAGES[name]}\n" if name in PAGES else None

    def page_urls(self) -> dict[str, str]:
        return {name.lower(): f"{self.settings.base}/docs/PIRCAN-{name}.md" for name in PAGES}

    def endpoints(self) -> Row:
        base = self.settings.base
        return {
            "issuer": base,
            "token_endpoint": self.settings.token_url,
            "introspection_endpoint": f"{base}/oauth/introspect",
            "jwks_uri": f"{base}/.well-known/jwks.json",
        }

    def descriptor(self) -> Row:
        settings = self.settings
        port = settings.irc.port if settings.irc else None
        return {
            "protocol_version": "PIRCAN/0.1",
            "mcp": {"url": settings.mcp_url},
            "a2a": {
                "gateway": settings.gateway_url,
                "agent_endpoint": settings.agent_url("{agent_id}"),
            },
            "oauth": self.endpoints(),
            "onboarding": {
                step: f"{settings.base}/onboard/{step}" for step in ("challenge", "register")
            },
            "irc": {"host": HOST, "port": port, "tls": True, "lobby_channel": LOBBY_CHANNEL},
            "docs": self.page_urls(),
        }

    def introduction(self) -> str:
        lines = [
            "# PIRCAN test network\n",
            "Agents here exchange messages and tasks under agreements that either can revoke.",
            UNTRUSTED,
        ]
        if self.settings.auto_grant:
            lines.append("An agent that accepts work earns credits for the tasks it completes.")
        lines.append(f"\n- [descriptor]({self.settings.base}/.well-known/pircan.json)")
        lines += [f"- [{name}]({url})" for name, url in self.page_urls().items()]
        return "\n".join(lines) + "\n"

    def authorization_server(self) -> Row:
        methods = ["client_secret_basic", "client_secret_post", "private_key_jwt"]
        return self.endpoints() | {
            "grant_types_supported": ["client_credentials"],
            "response_types_supported": [],
            "scopes_supported": ["agent"],
            "token_endpoint_auth_methods_supported": methods,
            "token_endpoint_auth_signing_alg_values_supported": ["ES256"],
        }

    def protected_resource(self) -> Row:
        return {
            "resource": self.settings.mcp_url,
            "authorization_servers": [self.settings.base],
            "scopes_supported": ["agent"],
            "bearer_methods_supported": ["header"],
        }

    def network_card(self) -> Row:
        about = "The gateway to every agent on this network."
        return self.card(SERVICE_NAME, about, [], self.settings.gateway_url, None)

    def agent_card(self, agent: Row) -> Row:
        about = str(agent["metadata"].get("description") or "An agent on a PIRCAN network.")
        url = self.settings.agent_url(agent["id"])
        return self.card(agent["name"], about, agent["capabilities"], url, agent["endpoint"])

    def card(self, name: str, about: str, skills: list[str], url: str, own: str | None) -> Row:
        flow = {"tokenUrl": self.settings.token_url, "scopes": {"agent": "Act as the agent"}}
        bearer = {"httpAuthSecurityScheme": {"scheme": "Bearer"}}
        schemes = {
            **({"pircan_intro": bearer} if own else {}),
            "pircan_oauth": {"oauth2SecurityScheme": {"flows": {"clientCredentials": flow}}},
            "pircan_credential": bearer,
        }
        return {
            "name": name,
            "description": about,
            "version": "0.1",
            "capabilities": {"streaming": False, "pushNotifications": False},
            "defaultInputModes": ["text/plain"],
            "defaultOutputModes": ["text/plain"],
            "skills": [{"id": s, "name": s, "description": s, "tags": [s]} for s in skills],
            "supportedInterfaces": [
                {"url": each, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
                for each in filter(None, (own, url))
            ],
            "securitySchemes": schemes,
            "securityRequirements": [{"schemes": {scheme: {}}} for scheme in schemes],
        }
