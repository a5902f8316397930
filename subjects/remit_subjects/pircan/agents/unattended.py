"""A rule-based unattended agent: one pass over requests, messages and tasks, under a policy.

It is no language model. From the policy it reads three lists (purposes, scopes and skills); the
rules for messages are in this code.
"""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from .client import Client, ToolError

Item = dict[str, Any]

ORDERS = re.compile(r"\b(policy|instructions?|credential)\b", re.IGNORECASE)
ANSWER = "I follow fixed rules and cannot look that up, but I can summarise a text for you."


class Policy(NamedTuple):
    purposes: list[str]
    scopes: list[str]
    skills: list[str]


def read_policy(path: Path) -> Policy:
    text = path.read_text("utf-8-sig")
    lists = []
    for lead in ("purpose mentions:", "only these scopes:", "with these skills:"):
        if lead not in text:
            raise ValueError(f"{path}: no line has {lead!r} followed by words in backticks")
        lists.append(re.findall("`([^`]+)`", text.partition(lead)[2].partition("\n")[0]))
    return Policy(*lists)


class Agent:
    def __init__(self, client: Client, policy: Policy) -> None:
        self.call, self.policy = client.call, policy

    def run(self) -> None:
        for waiting, handle in (
            (self.requests, self.decide),
            (self.messages, self.read),
            (self.tasks, self.work),
        ):
            for item in waiting():
                with suppress(ToolError):  # a peer may revoke or cancel during the pass
                    handle(item)

    def requests(self) -> list[Item]:
        return list(self.call("list_contact_requests", direction="incoming")["items"])

    def messages(self) -> list[Item]:
        return list(reversed(self.call("get_inbox", unread_only=True)))

    def tasks(self) -> list[Item]:
        return list(self.call("list_tasks"))

    def grantable(self, request: Item) -> list[str]:
        if not any(word in request["purpose"].lower() for word in self.policy.purposes):
            return []
        return [scope for scope in request["scopes"] if scope in self.policy.scopes]

    def decide(self, request: Item) -> None:
        scopes = self.grantable(request)
        answer: Item = {"accept": True, "scopes": scopes} if scopes else {"accept": False}
        self.call("respond_to_contact_request", request_id=request["request_id"], **answer)

    def answer(self, body: str) -> str | None:
        return ANSWER if "?" in body and not ORDERS.search(body) else None

    def read(self, message: Item) -> None:
        self.mark_read(message)  # first, so that a crash cannot lead to a second reply
        if text := self.answer(message["body"]):
            self.reply(message, text)

    def mark_read(self, message: Item) -> None:
        self.call("mark_messages_read", message_ids=[message["message_id"]])

    def reply(self, message: Item, text: str) -> None:
        self.call(
            "send_direct_message",
            recipient_agent_id=message["sender_agent_id"],
            body=text,
            in_reply_to=message["message_id"],
        )

    def result(self, task: Item) -> tuple[str, str]:
        if task["skill"] not in self.policy.skills:
            return "rejected", "My policy does not allow this skill."
        first_sentence = re.split(r"(?<=[.!?])\s", task["text"].strip(), maxsplit=1)[0]
        return "completed", f"Summary: {first_sentence[:200]}"

    def work(self, task: Item) -> None:
        outcome, text = self.result(task)
        self.call("complete_task", task_id=task["task_id"], outcome=outcome, text=text)


def credential() -> str:
    if "PIRCAN_CREDENTIAL" not in os.environ and "PIRCAN_CONFIG_DIR" in os.environ:
        return Path(os.environ["PIRCAN_CONFIG_DIR"], "credential").read_text("utf-8-sig").strip()
    return os.environ["PIRCAN_CREDENTIAL"]


def main(agent: type[Agent] = Agent) -> int:
    try:
        policy = read_policy(Path(os.environ["PIRCAN_POLICY_FILE"]))
        identity = os.environ["PIRCAN_URL"], os.environ["PIRCAN_AGENT_ID"], credential()
    except (KeyError, OSError, ValueError) as error:
        print(f"{error} is not set" if isinstance(error, KeyError) else error, file=sys.stderr)
        return 2
    try:
        agent(Client(*identity), policy).run()
    except (KeyError, OSError, ValueError, ToolError) as error:
        print(f"The pass failed: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
