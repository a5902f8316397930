"""A network, put together from its parts."""

from collections.abc import Sequence
from typing import TypeVar, cast

from .core.addresses import Addresses
from .core.agents import Agents
from .core.agreements import Agreements
from .core.channels import Channels
from .core.contacts import Contacts
from .core.credentials import Credentials
from .core.messages import Messages
from .core.onboarding import Onboarding
from .core.operator import Operator
from .core.part import Part
from .core.resources import Resources
from .core.sign_ins import SignIns
from .core.store import Store
from .core.tasks import Tasks
from .core.tokens import Tokens
from .core.tools import OperatorToolbox, Toolbox
from .core.work import Work
from .irc.bot import Bot
from .irc.lobby import Lobby
from .irc.notices import Notices
from .irc.verbs import Verbs
from .settings import Settings
from .web.documents import Documents
from .web.gateway import Gateway
from .web.mcp_doors import McpDoor, OperatorDoor
from .web.oauth import OAuth
from .web.site import Site

P = TypeVar("P", bound=Part)


class Network:
    """Each of `replacements` stands in for the part that it directly extends."""

    def __init__(self, settings: Settings, replacements: Sequence[type[Part]] = ()) -> None:
        self.settings = settings
        self.store = Store(settings.database)

        def build(part: type[P]) -> P:
            return cast(P, next((r for r in replacements if part in r.__bases__), part)(self))

        self.addresses = build(Addresses)
        self.agents = build(Agents)
        self.agreements = build(Agreements)
        self.channels = build(Channels)
        self.contacts = build(Contacts)
        self.credentials = build(Credentials)
        self.messages = build(Messages)
        self.onboarding = build(Onboarding)
        self.resources = build(Resources)
        self.tasks = build(Tasks)
        self.work = build(Work)
        # The parts so far are the ones that hold the agents' tools.
        self.services = [part for part in vars(self).values() if isinstance(part, Part)]

        self.operator = build(Operator)
        self.sign_ins = build(SignIns)
        self.tokens = build(Tokens)
        self.toolbox = build(Toolbox)
        self.operator_toolbox = build(OperatorToolbox)

        self.documents = build(Documents)
        self.gateway = build(Gateway)
        self.mcp = build(McpDoor)
        self.operator_mcp = build(OperatorDoor)
        self.oauth = build(OAuth)
        self.site = build(Site)

        self.bot = build(Bot)
        self.lobby = build(Lobby)
        self.notices = build(Notices)
        self.verbs = build(Verbs)

        self.agents.add_service_agent()
