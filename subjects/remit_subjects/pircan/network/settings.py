"""What one network is told when it starts."""

from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"
SERVICE_NAME = "PIRCAN"
LOBBY_CHANNEL = "#agents"


@dataclass(frozen=True)
class IrcAddress:
    port: int
    ca_file: Path


@dataclass(frozen=True)
class Settings:
    base: str
    operator_token: str
    database: Path
    auto_grant: bool
    irc: IrcAddress | None

    @property
    def mcp_url(self) -> str:
        return f"{self.base}/mcp"

    @property
    def gateway_url(self) -> str:
        return f"{self.base}/a2a"

    @property
    def token_url(self) -> str:
        return f"{self.base}/oauth/token"

    def agent_url(self, agent_id: str) -> str:
        return f"{self.base}/agents/{agent_id}/a2a"

    def card_url(self, agent_id: str) -> str:
        return f"{self.base}/agents/{agent_id}/.well-known/agent-card.json"
