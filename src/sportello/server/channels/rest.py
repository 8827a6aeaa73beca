"""The REST channel: a message in, its replies out in the same request."""

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response

from sportello.core.jsontext import JsonObject, dumps
from sportello.core.requests import Message
from sportello.server.bodies import Body, JsonResponse, validated
from sportello.server.channels.base import Channel
from sportello.server.channels.formats import rest_messages
from sportello.server.codes import NOT_ALLOWED
from sportello.server.gate import client_address

DEFAULT_SENDER = "default"


class RestMessage(Body):
    message: str
    sender: str | None = Field(None, description="The conversation's id; by default, `default`.")
    metadata: JsonObject | None = None
    input_channel: str | None = Field(None, max_length=64, pattern=r"^[^\x00]*$")
    message_id: str | None = Field(None, description="A repeat gets the first replies again.")


class RestChannel(Channel):
    name = "rest"

    async def receive(self, request: Request) -> Response:
        body = validated(RestMessage, await self.hub.read_json(request))
        sender, channel = body.sender or DEFAULT_SENDER, body.input_channel or self.name
        if channel in self.hub.identifying_channels:
            raise NOT_ALLOWED.error(f'input_channel: "{channel}" has its own webhook.')
        message = Message(
            body.message, body.metadata or {}, channel=channel, message_id=body.message_id
        )
        turn = await self.hub.converse(sender, message, client_address(request))
        messages = rest_messages(sender, turn.replies)
        if (
            request.scope["query_string"]
            and request.query_params.get("stream", "").lower() == "true"
        ):
            lines = b"".join(dumps(each) + b"\n" for each in messages)
            return Response(lines, media_type="text/event-stream")
        return JsonResponse(messages)
