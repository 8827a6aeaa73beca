"""Serves a project's actions over Rasa's protocol, to Sportello or to Rasa."""

import asyncio
import hmac
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from aiohttp import web
from pydantic import BaseModel, ValidationError

from sportello.actions.functions import list_faults
from sportello.actions.registry import ActionRegistry
from sportello.actions.settings import ActionEndpoint
from sportello.core.action import ActionRejected, Context
from sportello.core.domain import Domain, Form, Variation
from sportello.core.errors import SportelloError
from sportello.core.events import UserUttered, event_from_json
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.limits import limits
from sportello.core.slots import Slot
from sportello.core.state import Loop
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn

logger = logging.getLogger(__name__)

MAX_REQUEST_BYTES = 100_000_000
"""A request holds a whole session and the domain, so it can be far larger than a message."""


class _TrackerState(BaseModel):
    sender_id: str
    slots: JsonObject = {}
    latest_message: JsonObject | None = None
    active_loop: JsonObject | None = None
    events: list[JsonObject] = []


class _DomainState(BaseModel):
    forms: dict[str, JsonObject | None] = {}
    responses: dict[str, list[JsonObject]] = {}


class _Call(BaseModel):
    next_action: str
    tracker: _TrackerState
    domain: _DomainState | None = None
    language: str = "en"


class Webhook:
    def __init__(self, registry: ActionRegistry, endpoint: ActionEndpoint) -> None:
        self._registry = registry
        self._token_name = endpoint.token_name
        self._token = None if endpoint.token is None else str(endpoint.token)

    def app(self) -> web.Application:
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_get("/health", self._health)
        app.router.add_get("/actions", self._list)
        app.router.add_post("/webhook", self._call)
        app.on_startup.append(lambda _: self._registry.start())
        app.on_cleanup.append(lambda _: self._registry.close())
        return app

    async def _health(self, request: web.Request) -> web.Response:
        return _json({"status": "ok"})

    async def _list(self, request: web.Request) -> web.Response:
        if (refusal := self._refusal(request)) is not None:
            return refusal
        return _json([{"name": name} for name in self._registry.names])

    async def _call(self, request: web.Request) -> web.Response:
        if (refusal := self._refusal(request)) is not None:
            return refusal
        body = await request.read()
        try:
            call = _Call.model_validate_json(body)
        except ValidationError as error:
            # Not 400, which in this protocol means that the action declined.
            return _json({"error": f"This is not an action call: {list_faults(error)}."}, 422)
        key = unquote(request.headers.get("Idempotency-Key", ""))
        name = call.next_action
        try:
            async with asyncio.timeout(limits().action_timeout):
                reply = await self._run(call, body, key)
        except ActionRejected:
            return _json({"error": "The action declined to run.", "action_name": name}, 400)
        except (SportelloError, TimeoutError) as error:
            logger.error("%s", str(error) or f'"{name}" timed out.', exc_info=error.__cause__)
            return _json({"error": "The action failed.", "action_name": name}, 500)
        if reply is None:
            logger.error("%s", self._registry.missing(name))
            return _json({"error": "There is no such action.", "action_name": name}, 404)
        return _json(reply)

    async def _run(self, call: _Call, body: bytes, key: str) -> JsonObject | None:
        local = self._registry.local
        if local and (webhook := local.webhooks.get(call.next_action)):
            return await webhook(body)
        action = self._registry.find(call.next_action)
        if action is None:
            return None
        context = _context(call, key)
        await action(context)
        events = [event.to_json() for event in context.events]
        return {"events": events, "responses": context.messages}

    def _refusal(self, request: web.Request) -> web.Response | None:
        given = request.query.get(self._token_name, "")
        if self._token and not hmac.compare_digest(given.encode(), self._token.encode()):
            return _json({"error": "The token is missing or wrong."}, 401)
        if "Origin" in request.headers:
            # Any page that the owner visits could otherwise post to a server on loopback.
            return _json({"error": "Browsers may not call actions."}, 403)
        return None


def _context(call: _Call, key: str) -> Context:
    """Replays the events, then trusts the caller's state: it may have sent only the last ones."""
    sent = call.tracker
    tracker = Tracker(sent.sender_id)
    for data in sent.events:
        with suppress(SportelloError):  # Rasa Pro has events of its own.
            tracker.add(event_from_json(data))
    if tracker.latest_message is None and (said := sent.latest_message):
        data = {"event": "user", "parse_data": said, "metadata": said.get("metadata")}
        message = event_from_json(data | {"text": said.get("text")})
        tracker.latest_message = message if isinstance(message, UserUttered) else None
    loop = (sent.active_loop or {}).get("name")
    tracker.state = tracker.state._replace(slots=sent.slots, loop=Loop(loop) if loop else None)
    domain = _domain(call.domain or _DomainState(), sent.slots)
    turn = Turn(sent.sender_id)
    return Context(call.next_action, tracker, domain, turn, call.language, idempotency_key=key)


def _domain(sent: _DomainState, slots: JsonObject) -> Domain:
    return Domain(
        slots={name: Slot(name=name) for name in slots},
        forms={
            name: Form(name=name, required_slots=tuple((form or {}).get("required_slots", ())))
            for name, form in sent.forms.items()
        },
        responses={
            name: tuple(Variation(content=each) for each in variations)
            for name, variations in sent.responses.items()
        },
    )


def _json(data: Any, status: int = 200) -> web.Response:
    return web.Response(body=dumps(data), status=status, content_type="application/json")
