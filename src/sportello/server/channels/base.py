"""What a channel is. Built-in channels and a project's own subclass `Channel` alike."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject, dumps
from sportello.server.bodies import JsonResponse
from sportello.server.channels.formats import ReplyPart, parts_of
from sportello.server.channels.hub import Hub
from sportello.server.codes import NOT_FOUND

Piece = TypeVar("Piece")


class ChannelSettings(BaseModel):
    """A channel's entry in `credentials.yml`."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)


@dataclass(frozen=True)
class Delivery:
    """A stored reply on its way out."""

    conversation_id: str
    reply: BotUttered
    metadata: JsonObject
    """That of the person's last message, where a channel can keep a return address."""
    sent: list[str] = field(default_factory=list)
    """Digests of the pieces that have gone out, in this attempt or an earlier one."""

    @property
    def parts(self) -> list[ReplyPart]:
        return parts_of(self.reply)

    def unsent(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """Skips what an earlier attempt sent. A piece counts as sent once the loop moves on."""
        earlier = self._sent_earlier
        for piece in pieces:
            digest = sha256(dumps(piece)).hexdigest()[:16]
            earlier[digest] -= 1
            if earlier[digest] < 0:
                yield piece
                self.sent.append(digest)

    @cached_property
    def _sent_earlier(self) -> Counter[str]:
        return Counter(self.sent)


class Channel:
    name: ClassVar[str]
    """Names its routes, `/webhooks/<name>/...`, and its turns."""
    Settings: ClassVar[type[ChannelSettings]] = ChannelSettings

    knows_senders = False
    """It checks who is writing, so channels that do not are kept out of its conversations."""
    id_prefix: ClassVar[str | None] = None
    """Keeps them out of every id that starts so, even before that conversation has begun."""

    def __init__(self, settings: Any, hub: Hub) -> None:
        self.settings, self.hub = settings, hub

    def routes(self) -> list[BaseRoute]:
        return [
            Route(f"/webhooks/{self.name}/webhook", self.receive, methods=["POST"]),
            Route(f"/webhooks/{self.name}/", _is_up),
        ]

    async def receive(self, request: Request) -> Response:
        """Answers the webhook, and hands its message to `hub.converse` or `hub.accept`."""
        raise NOT_FOUND.error(f"The {self.name} channel has no webhook.")

    async def send(self, delivery: Delivery) -> None:
        """Pushes a reply. It is sent again, later, on any exception but `Undeliverable`."""
        raise NotImplementedError

    @property
    def can_push(self) -> bool:
        return type(self).send is not Channel.send

    def reachable(self) -> list[str] | None:
        """The conversations that this worker can send to just now; `None` for all of them."""
        return None

    async def run(self) -> None:
        """Background work, such as polling. It is cancelled at the end, and rerun if it raises."""


async def _is_up(_: Request) -> Response:
    return JsonResponse({"status": "ok"})
