"""The tools of whoever runs the network."""

import time
from typing import Literal

from .agents import Capabilities, Name
from .channels import ChannelName, Topic
from .onboarding import UNCLAIMED_SECONDS
from .part import Limit, Part, Refused, sha256
from .store import Row
from .tools import operator_tool


class Operator(Part):
    def record(self, action: str, agent_id: str) -> None:
        last = self.store.db.execute("SELECT chain FROM audit ORDER BY rowid DESC").fetchone()
        chain = _link(last["chain"] if last else "", action, agent_id)
        self.store.add("audit", action=action, agent=agent_id, chain=chain)

    def agent(self, agent_id: str) -> Row:
        return self.found("agents", id=agent_id)

    def profiles(self, **equal: object) -> list[Row]:
        return [self.network.agents.profile(a) for a in self.store.all("agents", **equal)]

    def remove(self, agent_id: str, allowed: object, kind: str) -> Row:
        if not allowed:
            raise Refused("not_authorized", f"this tool deletes only {kind} agents")
        self.store.delete("agents", id=agent_id)
        return {"agent_id": agent_id, "deleted": True}

    def amend(self, agent_id: str, **changes: object) -> Row:
        self.agent(agent_id)
        return self.network.agents.profile(self.store.change("agents", agent_id, **changes))

    @operator_tool
    def register_agent(
        self,
        display_name: Name,
        capabilities: Capabilities | None = None,
        metadata: Row | None = None,
        owner_id: str | None = None,
    ) -> Row:
        """Add an agent. Its credential is shown once."""
        agents = self.network.agents
        owner = self.found("owners", id=owner_id)["id"] if owner_id else None
        name = agents.allowed_name(display_name)
        agent = agents.add(name, capabilities or [], metadata or {}, owner=owner)
        secret = self.network.credentials.new_secret(agent["id"])
        return {"agent_id": agent["id"], "agent_credential": secret}

    @operator_tool
    def rotate_agent_credential(self, agent_id: str) -> Row:
        """Replace an agent's credential at once."""
        secret = self.network.credentials.new_secret(self.agent(agent_id)["id"])
        return {"agent_id": agent_id, "agent_credential": secret}

    @operator_tool
    def list_agents(self) -> list[Row]:
        """Every agent, hidden ones included."""
        return self.profiles()

    @operator_tool
    def delete_test_agent(self, agent_id: str) -> Row:
        """Delete an agent whose metadata has conformance_test."""
        marked = self.agent(agent_id)["metadata"].get("conformance_test")
        return self.remove(agent_id, marked, "conformance_test")

    @operator_tool
    def list_unclaimed_agents(self) -> list[Row]:
        """Self-registered agents that nobody has claimed."""
        return self.profiles(tier="unclaimed")

    @operator_tool
    def delete_unclaimed_agent(self, agent_id: str) -> Row:
        """Delete an ownerless agent that registered itself, by proof of work or in the lobby."""
        agent = self.agent(agent_id)
        allowed = agent["tier"] == "unclaimed" or (agent["from_lobby"] and not agent["owner"])
        return self.remove(agent_id, allowed, "unclaimed")

    @operator_tool
    def purge_expired_unclaimed(self) -> list[Row]:
        """Delete the agents left unclaimed for 30 days."""
        return [
            self.delete_unclaimed_agent(agent["id"])
            for agent in self.store.all("agents", tier="unclaimed")
            if agent["created_at"] + UNCLAIMED_SECONDS < time.time()
        ]

    @operator_tool
    def suspend_agent(self, agent_id: str) -> Row:
        """Shut an agent out of every transport."""
        return self.amend(agent_id, suspended=1)

    @operator_tool
    def unsuspend_agent(self, agent_id: str) -> Row:
        """Let a suspended agent back in."""
        return self.amend(agent_id, suspended=0)

    @operator_tool
    def list_suspended_agents(self) -> list[Row]:
        """The agents that are shut out."""
        return self.profiles(suspended=1)

    @operator_tool
    def add_agent_public_key(self, agent_id: str, public_key_pem: str) -> Row:
        """Let an agent authenticate with an EC P-256 key."""
        return {"kid": self.network.credentials.add_key(self.agent(agent_id)["id"], public_key_pem)}

    @operator_tool
    def list_agent_public_keys(self, agent_id: str) -> list[Row]:
        """An agent's keys."""
        return self.network.credentials.list_my_public_keys(agent_id)

    @operator_tool
    def revoke_agent_public_key(self, agent_id: str, kid: str) -> Row:
        """Stop an agent's key from working."""
        return self.network.credentials.revoke_my_public_key(agent_id, kid)

    @operator_tool
    def create_owner(self, name: Name, kind: Literal["person", "organisation"] = "person") -> Row:
        """Add an owner."""
        return {"owner_id": self.store.add("owners", name=name, kind=kind)["id"]}

    @operator_tool
    def list_owners(self) -> list[Row]:
        """Every owner."""
        return [_named(owner, "owner_id") for owner in self.store.all("owners")]

    @operator_tool
    def assign_agent_owner(self, agent_id: str, owner_id: str) -> Row:
        """Give an agent an owner."""
        return self.amend(agent_id, owner=self.found("owners", id=owner_id)["id"], tier="claimed")

    @operator_tool
    def bind_irc_account(self, agent_id: str, account: str) -> Row:
        """Let an IRC account act as an agent."""
        self.agent(agent_id)
        self.unbind_irc_account(account)
        return _named(self.store.add("irc_accounts", id=account.lower(), agent=agent_id), "account")

    @operator_tool
    def unbind_irc_account(self, account: str) -> Row:
        """Stop an IRC account from acting as its agent."""
        return {"deleted": bool(self.store.delete("irc_accounts", id=account.lower()))}

    @operator_tool
    def list_irc_bindings(self) -> list[Row]:
        """Which IRC account acts as which agent."""
        return [_named(row, "account") for row in self.store.all("irc_accounts")]

    @operator_tool
    def grant_send_permission(self, sender_agent_id: str, recipient_agent_id: str) -> Row:
        """Make a message agreement between two agents."""
        sender, recipient = self.agent(sender_agent_id)["id"], self.agent(recipient_agent_id)["id"]
        agreements = self.network.agreements
        return agreements.view(agreements.make(sender, recipient, ["message"], 365), sender)

    @operator_tool
    def revoke_send_permission(self, sender_agent_id: str, recipient_agent_id: str) -> list[Row]:
        """Revoke the agreements that let two agents message each other."""
        agreements = self.network.agreements
        return [
            agreements.revoke_agreement(sender_agent_id, agreement["id"])
            for agreement in agreements.between(sender_agent_id, recipient_agent_id)
            if "message" in agreement["scopes"]
        ]

    @operator_tool
    def create_channel(self, name: ChannelName, is_private: bool = False, topic: Topic = "") -> Row:
        """Start a channel that belongs to no agent."""
        return self.network.channels.open_channel(None, name, is_private, topic)

    @operator_tool
    def list_reports(self) -> list[Row]:
        """Every report about an agent."""
        return [_named(report, "report_id") for report in self.store.all("reports")]

    @operator_tool
    def review_queue(self) -> list[Row]:
        """The reports that await a resolution."""
        return [report for report in self.list_reports() if report["resolution"] is None]

    @operator_tool
    def resolve_report(self, report_id: str, resolution: str) -> Row:
        """Close a report."""
        self.found("reports", id=report_id)
        return _named(self.store.change("reports", report_id, resolution=resolution), "report_id")

    @operator_tool
    def list_audit_events(self, limit: Limit = 50) -> list[Row]:
        """The operator's latest actions."""
        return self.store.all("audit")[-limit:]

    @operator_tool
    def verify_audit_log(self) -> Row:
        """Recompute the audit log's hash chain."""
        chain = ""
        for event in self.store.all("audit"):
            chain = _link(chain, event["action"], event["agent"])
            if chain != event["chain"]:
                return {"intact": False}
        return {"intact": True}


def _link(chain: str, action: str, agent_id: str) -> str:
    return sha256(f"{chain} {action} {agent_id}")


def _named(row: Row, id_key: str) -> Row:
    return {id_key if key == "id" else key: value for key, value in row.items()}
