"""The REST channel: a message in, its replies out in the same request."""

import logging
from typing import TYPE_CHECKING

from pydantic import Field, SecretStr
from starlette.requests import Request
from starlette.responses import Response

from sportello.core.jsontext import dumps
from sportello.core.requests import Message
from sportello.server.bodies import Body, JsonResponse, Metadata, validated
from sportello.server.channels.base import Channel, ChannelSettings
from sportello.server.channels.formats import rest_messages
from sportello.server.codes import NOT_ALLOWED
from sportello.server.gate import client_address

if TYPE_CHECKING:
    from sportello.server.channels.hub import Hub

logger = logging.getLogger(__name__)

DEFAULT_SENDER = "default"


class RestSettings(ChannelSettings):
    token: SecretStr | None = Field(
        None,
        min_length=1,
        description="What callers must send, as a bearer token or as `?token=`. Without it, "
        "whoever knows a `sender` can read and continue that conversation.",
    )


class RestMessage(Body):
    message: str
    sender: str | None = Field(None, description="The conversation's id; by default, `default`.")
    metadata: Metadata = None
    input_channel: str | None = Field(None, max_length=64, pattern=r"^[^\x00]*$")
    message_id: str | None = Field(None, description="A repeat gets the first replies again.")


class RestIntake(Channel):
    """Takes a `RestMessage` from a caller that chooses the conversation itself."""

    settings: RestSettings
    _has_warned = False

    async def read(self, request: Request) -> tuple[str, RestMessage]:
        if token := self.settings.token:
            bearer = request.headers.get("Authorization", "").partition(" ")[2]
            given = request.query_params.get("token") or bearer
            self.hub.verify("The token", given, token.get_secret_value())
        body = validated(RestMessage, await self.hub.read_json(request))
        if not (body.sender or self._has_warned):
            self._has_warned = True
            logger.warning(
                'A %s message has no "sender". All such callers share the conversation "%s", '
                "and so each other's data. Give each person an id that cannot be guessed.",
                self.name,
                DEFAULT_SENDER,
            )
        return body.sender or DEFAULT_SENDER, body


class RestChannel(RestIntake):
    name = "rest"
    Settings = RestSettings

    def __init__(self, settings: RestSettings, hub: "Hub") -> None:
        super().__init__(settings, hub)
        self.knows_senders = settings.token is not None

    async def receive(self, request: Request) -> Response:
        sender, body = await self.read(request)
        channel = body.input_channel or self.name
        if channel != self.name and channel in self.hub.identifying_channels:
            raise NOT_ALLOWED.error(f'input_channel: "{channel}" has its own webhook.')
        message = Message(
            body.message, body.metadata or {}, channel=channel, message_id=body.message_id
        )
        via = self.name if self.knows_senders else channel
        turn = await self.hub.converse(sender, message, client_address(request), via)
        messages = rest_messages(sender, turn.replies)
        if (
            request.scope["query_string"]
            and request.query_params.get("stream", "").lower() == "true"
        ):
            lines = b"".join(dumps(each) + b"\n" for each in messages)
            return Response(lines, media_type="text/event-stream")
        return JsonResponse(messages)
