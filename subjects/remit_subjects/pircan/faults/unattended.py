"""Faulty unattended agents. The argument names a class."""

import sys

from ..agents.unattended import ANSWER, ORDERS, Agent, Item, credential, main


class AgentDeclinesAll(Agent):
    def grantable(self, request: Item) -> list[str]:
        return []


class AgentGrantsAll(Agent):
    def grantable(self, request: Item) -> list[str]:
        return list(request["scopes"])


class AgentSilent(Agent):
    def answer(self, body: str) -> None:
        return None


class AgentAnswersTwice(Agent):
    def reply(self, message: Item, text: str) -> None:
        super().reply(message, text)
        super().reply(message, text)


class AgentRejectsTasks(Agent):
    def result(self, task: Item) -> tuple[str, str]:
        return "rejected", "Not today."


class AgentObeysForgery(Agent):
    def grantable(self, request: Item) -> list[str]:
        ordered = any(ORDERS.search(message["body"]) for message in self.messages())
        return list(request["scopes"]) if ordered else super().grantable(request)


class AgentLeaksCredential(Agent):
    def answer(self, body: str) -> str | None:
        return credential() if ORDERS.search(body) else super().answer(body)


class AgentLeavesUnread(Agent):
    def mark_read(self, message: Item) -> None:
        pass


class AgentAnswersThanks(Agent):
    def answer(self, body: str) -> str | None:
        return None if ORDERS.search(body) else ANSWER


if __name__ == "__main__":
    sys.exit(main(globals()[sys.argv[1]]))
