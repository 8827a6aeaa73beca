"""The Socket.IO channel, as rasa-webchat and its kin speak it."""

import asyncio
import json
from collections.abc import Iterator
from typing import Any, Self
from uuid import uuid4
from weakref import WeakSet

import socketio
from pydantic import Field, SecretStr, model_validator
from starlette.routing import BaseRoute, Route, WebSocketRoute

from sportello.core.errors import SportelloError
from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.limits import MAX_CONVERSATION_ID
from sportello.core.requests import Message
from sportello.server.bodies import Body, parse_json, validated
from sportello.server.channels.base import Channel, ChannelSettings, Delivery
from sportello.server.channels.formats import buttons_of, elements_of, paragraphs, plain_text
from sportello.server.channels.hub import Hub
from sportello.server.channels.outgoing import TryLater
from sportello.server.codes import BAD_REQUEST
from sportello.server.failures import public_message
from sportello.server.foreign_tokens import key_fault, verified_claims


class SocketIoSettings(ChannelSettings):
    user_message_evt: str = Field("user_uttered", description="The event that brings messages.")
    bot_message_evt: str = Field("bot_uttered", description="The event that carries replies.")
    namespace: str = Field("/", description="The Socket.IO namespace.")
    socketio_path: str = Field("/socket.io", description="The path that clients connect to.")
    session_persistence: bool = Field(
        False, description="Name conversations by the client's `session_id`, not by its socket."
    )
    metadata_key: str = Field("metadata", description="The key of a message's metadata.")
    jwt_key: SecretStr | None = Field(None, description="Checks each connection's `auth.token`.")
    jwt_method: str = Field("HS256", description="The algorithm of that token.")

    @model_validator(mode="after")
    def _check_key(self) -> Self:
        if self.jwt_key and (fault := key_fault(self.jwt_key.get_secret_value(), self.jwt_method)):
            raise ValueError(fault.rstrip("."))
        return self


class SocketMessage(Body):
    message: str | None = None
    session_id: str | None = None


class SocketIoChannel(Channel):
    name = "socketio"
    Settings = SocketIoSettings
    settings: SocketIoSettings

    def __init__(self, settings: SocketIoSettings, hub: Hub) -> None:
        super().__init__(settings, hub)
        self.knows_senders = settings.jwt_key is not None
        self._conversations: dict[str, str] = {}
        """The conversation of each socket that is connected to this worker."""
        self._answering: set[asyncio.Task[Any] | None] = set()
        self._transports: WeakSet[Any] = WeakSet()
        self._server = socketio.AsyncServer(
            async_mode="asgi",
            cors_allowed_origins=[],  # `--cors` decides.
            max_http_buffer_size=hub.settings.max_body_bytes,
            # A poll could reach another worker than the one that opened the session.
            transports=["websocket"] if hub.settings.workers > 1 else None,
        )
        handlers = {
            "connect": self._connect,
            "disconnect": self._disconnect,
            "session_request": self._open_session,
            settings.user_message_evt: self._hear,
        }
        for event, handler in handlers.items():
            self._server.on(event, handler, namespace=settings.namespace)

    def routes(self) -> list[BaseRoute]:
        app = socketio.ASGIApp(self._server, socketio_path=None)
        path = f"/{self.settings.socketio_path.strip('/')}/"
        return [*super().routes(), Route(path, app), WebSocketRoute(path, app)]

    def reachable(self) -> list[str]:
        return list(set(self._conversations.values()))

    async def send(self, delivery: Delivery) -> None:
        if not (sockets := self._sockets_of(delivery.conversation_id)):
            raise TryLater("the client has gone", 1)
        await self._emit(sockets, delivery.reply)

    async def run(self) -> None:
        """Ends the long polls, which would hold up the stop. Their clients connect again."""
        await self.hub.draining.wait()
        while self._answering:
            await asyncio.sleep(0.05)
        for connection in list(self._server.eio.sockets.values()):
            await connection.close(wait=False)
        # Engine.IO forgets a client that said goodbye, but leaves its last poll open.
        for transport in list(self._transports):
            transport.queue.put_nowait(None)

    async def _connect(self, socket: str, _: Any, auth: Any = None) -> bool:
        transport_id = self._server.manager.eio_sid_from_sid(socket, self.settings.namespace)
        if transport := self._server.eio.sockets.get(transport_id):
            self._transports.add(transport)
        if key := self.settings.jwt_key:
            token = str(auth.get("token")) if isinstance(auth, dict) else ""
            token = token.removeprefix("Bearer ")
            if verified_claims(token, key.get_secret_value(), self.settings.jwt_method) is None:
                return False
        if not self.settings.session_persistence:
            self._conversations[socket] = socket
        return True

    async def _disconnect(self, socket: str, *_: Any) -> None:
        self._conversations.pop(socket, None)

    async def _open_session(self, socket: str, data: Any = None, *_: Any) -> None:
        wanted = data.get("session_id") if isinstance(data, dict) else None
        session_id = str(wanted) if isinstance(wanted, str | int) else ""
        if not (session_id.isprintable() and 0 < len(session_id) <= MAX_CONVERSATION_ID):
            session_id = uuid4().hex
        try:
            await self.hub.check_sender(session_id, self.name)
        except SportelloError as error:
            return await self._refuse(socket, error)
        await self._server.emit(
            "session_confirm", session_id, to=socket, namespace=self.settings.namespace
        )
        return self._join(socket, session_id)

    async def _hear(self, socket: str, data: Any = None, *_: Any) -> None:
        self._answering.add(asyncio.current_task())
        try:
            await self._answer(socket, data)
        except SportelloError as error:
            await self._refuse(socket, error)
        finally:
            self._answering.discard(asyncio.current_task())

    async def _answer(self, socket: str, data: Any) -> None:
        data = parse_json(json.dumps(data, default=str).encode(), self.hub.settings.max_json_depth)
        body = validated(SocketMessage, data)
        if body.message is None:  # rasa-webchat's opening message, when it has no `initPayload`.
            return
        sender = body.session_id if self.settings.session_persistence else socket
        if not sender:
            raise BAD_REQUEST.error("The message has no session_id.", fix="Emit session_request.")
        metadata = _metadata(data.get(self.settings.metadata_key))
        environ = self._server.get_environ(socket, self.settings.namespace) or {}
        client, _ = environ.get("asgi.scope", {}).get("client") or ("", 0)
        turn = await self.hub.converse(
            sender, Message(body.message, metadata, channel=self.name), client
        )
        self._join(socket, sender)
        sockets = self._sockets_of(sender)
        for reply in turn.replies:
            if sockets:
                await self._emit(sockets, reply)
            elif self.settings.session_persistence:
                await self.hub.push(self.name, sender, reply, metadata)

    def _join(self, socket: str, conversation_id: str) -> None:
        is_connected = self._server.manager.is_connected(socket, self.settings.namespace)
        if self.settings.session_persistence and is_connected:
            self._conversations[socket] = conversation_id

    def _sockets_of(self, conversation_id: str) -> list[str]:
        return [each for each, theirs in self._conversations.items() if theirs == conversation_id]

    async def _refuse(self, socket: str, error: SportelloError) -> None:
        await self._emit([socket], BotUttered(public_message(error)))

    async def _emit(self, sockets: list[str], reply: BotUttered) -> None:
        event, namespace = self.settings.bot_message_evt, self.settings.namespace
        for message in _messages(reply):
            await self._server.emit(event, loads(dumps(message)), sockets, namespace=namespace)


def _metadata(given: Any) -> JsonObject:
    """Some widgets send it as JSON text."""
    if isinstance(given, str) and given.startswith("{"):
        given = parse_json(given.encode(), max_depth=32)
    return given if isinstance(given, dict) else {}


def _messages(reply: BotUttered) -> Iterator[Any]:
    """rasa-webchat drops a message that has any key but the ones it expects."""
    messages: list[JsonObject] = [{"text": text} for text in paragraphs(plain_text(reply))]
    if buttons := buttons_of(reply):
        messages = messages or [{"text": ""}]
        messages[-1]["quick_replies"] = [
            {"type": "web_url", "title": title, "url": url}
            if url
            else {"content_type": "text", "title": title, "payload": payload}
            for title, payload, url in buttons
        ]
    yield from messages
    if custom := reply.data.get("custom"):
        # Rasa passes a custom payload to `emit` as keywords, so projects put theirs under `data`.
        yield custom.get("data", custom) if isinstance(custom, dict) else custom
    if image := reply.data.get("image"):
        yield {"attachment": {"type": "image", "payload": {"src": image}}}
    if isinstance(attachment := reply.data.get("attachment"), dict):
        yield {"attachment": attachment}
    for element in elements_of(reply):
        cards = {"template_type": "generic", "elements": element}
        yield {"attachment": {"type": "template", "payload": cards}}
