"""The web chat's settings, and the waiting for news that its routes do."""

import asyncio
from itertools import count
from typing import Any

from pydantic import Field
from starlette.routing import BaseRoute

from sportello.server.channels.base import Channel, ChannelSettings, Delivery
from sportello.server.channels.hub import Hub
from sportello.server.signed_in import IdentitySettings
from sportello.server.tasks import wait_for
from sportello.store.handovers import Handovers

_POLL_SECONDS = 0.5
_POLLS_PER_PRESENCE = 10
_LONGEST_WAIT = 25


class WebChatWords(ChannelSettings):
    title: str | None = Field(None, description="The heading of the chat.")
    greeting: str | None = Field(None, description="Markdown that opens every conversation.")
    suggestions: tuple[str, ...] = Field((), description="Messages offered under the greeting.")


class WebChatSettings(WebChatWords):
    translation: dict[str, WebChatWords] = Field(
        {}, description="By language: its own `title`, `greeting` and `suggestions`."
    )
    sites: tuple[str, ...] = Field(("*",), description="Origins that may embed the widget.")
    identity: IdentitySettings | None = Field(
        None, description="How to check the site's tokens, which say who is signed in."
    )


class WebChatChannel(Channel):
    """Browsers read replies from the stored turns, so any worker can serve any of them."""

    name = "webchat"
    Settings = WebChatSettings
    settings: WebChatSettings

    def __init__(self, settings: Any, hub: Hub) -> None:
        super().__init__(settings, hub)
        self.handovers = Handovers(hub.database)
        self._waiting: dict[asyncio.Event, tuple[str, int]] = {}

    def routes(self) -> list[BaseRoute]:
        """They are part of the API: see `routes.webchat`."""
        return []

    async def send(self, delivery: Delivery) -> None:
        for news, (conversation_id, _) in self._waiting.items():
            if conversation_id == delivery.conversation_id:
                news.set()

    async def wait_for_turn(self, conversation_id: str, after: int) -> None:
        """Returns when there is a newer turn, or sooner than a proxy would give up."""
        news = asyncio.Event()
        self._waiting[news] = (conversation_id, after)
        try:
            await wait_for(news, _LONGEST_WAIT)
        finally:
            del self._waiting[news]

    async def run(self) -> None:
        """One query looks for news for all of this worker's waiting browsers."""
        for poll in count():
            await asyncio.sleep(_POLL_SECONDS)
            if self._waiting and not poll % _POLLS_PER_PRESENCE:
                await self.handovers.note_present({each for each, _ in self._waiting.values()})
            oldest_last = sorted(self._waiting.values(), reverse=True)
            found = await self.hub.turns.after(dict(oldest_last))
            latest = {each.turn.conversation_id: each.id for each in found}
            for news, (conversation_id, after) in self._waiting.items():
                if latest.get(conversation_id, 0) > after or self.hub.draining.is_set():
                    news.set()
