"""From a profile's cases to the conversations that a correct runner has with its subjects."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from remit_runner.ijson import Json, Object

from .spelling import meaning, spell, text_bytes

DECLARATION = {"name": "scripted", "version": "1", "claims": ["all"]}
_NOTHING = [{"result": None}]

Order: TypeAlias = tuple[str, Json]  # one thing for subject.py to do


class Due(NamedTuple):
    """A message that the runner has to send."""

    message: Object
    after_ms: float = 0  # the least time since the message before
    optional: bool = False  # the time may be up by then


@dataclass
class Life:
    """One subject process: what it has to be sent, and what it does."""

    due: list[Due] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    closing: list[Order] = field(default_factory=list)
    seq: int = -1

    def exchange(self, message: Object, actions: list[Object], after_ms: float = 0) -> None:
        self.seq += 1
        self._expect(message, after_ms)
        self.orders += self.orders_for(actions)

    def orders_for(self, actions: list[Object]) -> list[Order]:
        orders: list[Order] = []
        for action in actions:
            if "times" in action:
                orders += self.orders_for(action["each"] * action["times"])
            elif "call" in action:
                orders.append(self._line({"port": action["call"], "args": action.get("args", {})}))
                if "reply" in action:
                    reply = self._numbered({"type": "reply", "result": action["reply"]})
                    self.due.append(Due(reply, optional="if_in_time" in action))
                    orders.append(("read", None))
            elif "result" in action or "error" in action:
                orders.append(self._line(action))
            else:
                ((kind, operand),) = action.items()
                if kind in ("line", "write", "log"):
                    operand = text_bytes(operand, self.seq) + b"\n" * (kind == "line")
                orders.append(("write" if kind == "line" else kind, operand))
        return orders

    def _expect(self, message: Object, after_ms: float) -> None:
        self.due.append(Due(self._numbered(message), after_ms))
        if self.seq:  # the subject has read its hello already, to find its script
            self.orders.append(("read", None))

    def _numbered(self, message: Object) -> Object:
        return dict(meaning(message), seq=self.seq)

    def _line(self, members: Object) -> Order:
        return "write", spell({"seq": self.seq, **members}).encode() + b"\n"


def declaration_of(profile: Object) -> Json:
    """None where the first hello fails."""
    stated = profile.get("declares", {})
    return None if stated is None else DECLARATION | stated


def lives_of(profile: Object, family: str, users_claims: list[str]) -> list[Life]:
    hello = {
        "type": "hello",
        "protocol": 1,
        "family": family,
        "profile": profile["settings"],
        "claims": users_claims,
    }
    answer = {"decline": profile["declines"]} if "declines" in profile else declaration_of(profile)
    lives = []
    for subject in profile.get("subjects", _usual_subjects(profile)):
        life = Life()
        life.exchange(hello, subject.get("hello", profile.get("hello", [{"result": answer}])))
        for number in subject.get("cases", ()):
            _play(life, profile["cases"][number - 1])
        life.closing = life.orders_for(subject.get("closing", []))
        lives.append(life)
    return lives


def _usual_subjects(profile: Object) -> list[Object]:
    """One subject, and another for the next case to be sent after each fault."""
    if not profile.get("selected", True):
        return []
    if "declines" in profile or declaration_of(profile) is None:
        return [{}]
    groups: list[list[int]] = [[]]
    for number, letters in enumerate(profile["outcomes"], 1):
        if letters[-1] in "pe":
            if groups[-1] and profile["cases"][groups[-1][-1] - 1].get("fault"):
                groups.append([])
            groups[-1].append(number)
    return [{"cases": group} for group in groups]


def _play(life: Life, case: Object) -> None:
    life.exchange({"type": "begin", "world": case["world"]}, case.get("begin", _NOTHING))
    for step in case["steps"]:
        message = {"type": "step", "op": step["op"], "args": step.get("sent", step.get("args"))}
        message |= {"at": step["at"]} if "at" in step else {}
        for again, actions in enumerate(step["exchanges"]):
            life.exchange(message, actions, step["poll"]["every_ms"] if again else 0)
    if "end" in case or not case.get("fault"):
        life.exchange({"type": "end"}, case.get("end", _NOTHING))
