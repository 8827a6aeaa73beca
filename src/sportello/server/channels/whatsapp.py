"""WhatsApp, through Meta's Cloud API. It uses only what is promised to any channel."""

import hmac
import re
import time
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from pydantic import Field, HttpUrl, SecretStr
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from sportello.server.channels.base import Channel, ChannelSettings, Delivery
from sportello.server.channels.formats import Button, ReplyPart, split_text
from sportello.server.channels.outgoing import TryLater, Undeliverable

WINDOW_SECONDS = 24 * 3600
"""After a person's last message, for so long they can be sent something other than a template."""

_MAX_TEXT, _MAX_TEXT_WITH_BUTTONS = 4096, 1024
_MAX_BUTTONS, _MAX_BUTTON_TITLE = 3, 20
_MAX_ROWS, _MAX_ROW_TITLE, _MAX_ROW_DESCRIPTION = 10, 24, 72
_MAX_KEY = 190
"""A row's id holds 200 characters, and starts with the row's number."""
_MAX_VARIABLE = 800
"""A template holds 1,024 characters, its own words included."""

_ROW_NUMBER = re.compile(r"^#\d+:")
_NOT_ADDRESSED_TO_US = {"reaction", "system", "request_welcome", "edit", "revoke"}

_WINDOW_CLOSED = 131047
_ERRORS_THAT_PASS = {
    *(0, 190),  # a token that the owner will renew
    *(4, 80007, 130429, 131056),  # too many messages
    *(1, 2, 131000, 131016, 131057),  # an outage or maintenance
}


class WhatsAppSettings(ChannelSettings):
    phone_number_id: str = Field(pattern=r"^\d+$", description="The id of the business number.")
    access_token: SecretStr = Field(min_length=1, description="A system user's token.")
    app_secret: SecretStr = Field(min_length=1, description="Checks each webhook's signature.")
    verify_token: SecretStr = Field(
        min_length=1, description="A word of your choice, which Meta sends to verify the webhook."
    )
    late_template: str | None = Field(
        None, description="A template with one variable, which carries replies after 24 hours."
    )
    late_template_language: str = Field("en", description="The code of that template's language.")
    list_label: str = Field(
        "Menu", min_length=1, max_length=20, description="The button that opens a list of choices."
    )
    api_url: HttpUrl = Field(
        HttpUrl("https://graph.facebook.com/v25.0"), description="The Graph API, with its version."
    )


class _WindowClosedError(Undeliverable):
    pass


class WhatsAppChannel(Channel):
    name = "whatsapp"
    Settings = WhatsAppSettings
    settings: WhatsAppSettings
    knows_senders = True
    id_prefix = "wa:"

    def routes(self) -> list[BaseRoute]:
        return [*super().routes(), Route(f"/webhooks/{self.name}/webhook", self._handshake)]

    async def receive(self, request: Request) -> Response:
        secret = self.settings.app_secret.get_secret_value().encode()
        signature = "sha256=" + hmac.new(secret, await request.body(), sha256).hexdigest()
        self.hub.verify(
            "X-Hub-Signature-256", request.headers.get("X-Hub-Signature-256"), signature
        )
        for entry in _objects(await self.hub.read_json(request), "entry"):
            for change in _objects(entry, "changes"):
                match change:
                    case {"field": "messages", "value": {"metadata": dict(number)} as news}:
                        # One app's webhook gets the messages of all its numbers.
                        if number.get("phone_number_id") == self.settings.phone_number_id:
                            await self._take(news)
        return Response()

    async def send(self, delivery: Delivery) -> None:
        """Without a template, Meta decides: it also knows of messages that ran no turn."""
        person = delivery.conversation_id.removeprefix(self.id_prefix)
        has_template = bool(self.settings.late_template)
        is_late = has_template and is_outside_window(delivery)
        for part in delivery.parts:
            try:
                messages = self._late_messages(part) if is_late else self._messages(part)
                for message in delivery.unsent(messages):
                    await self._post(person, message)
            except _WindowClosedError:
                if is_late or not has_template:
                    raise
                for message in delivery.unsent(self._late_messages(part)):
                    await self._post(person, message)

    async def _handshake(self, request: Request) -> Response:
        asked = request.query_params
        given = asked.get("hub.verify_token") if asked.get("hub.mode") == "subscribe" else None
        self.hub.verify("hub.verify_token", given, self.settings.verify_token.get_secret_value())
        return PlainTextResponse(asked.get("hub.challenge", ""))

    async def _take(self, news: Any) -> None:
        for status in _objects(news, "statuses"):
            if status.get("status") == "failed":
                person = status.get("recipient_id") or status.get("recipient_user_id")
                reason = "; ".join(map(_explain, _objects(status, "errors")))
                self.hub.undelivered(self.name, f"{self.id_prefix}{person}", reason)
        contacts = _objects(news, "contacts")
        for message in _objects(news, "messages"):
            # Someone who has a user name may keep their number to themselves.
            person = message.get("from") or message.get("from_user_id")
            is_for_us = message.get("type") not in _NOT_ADDRESSED_TO_US
            if person and message.get("id") and is_for_us and "group_id" not in message:
                sender, sent_at = f"{self.id_prefix}{person}", str(message.get("timestamp"))
                metadata = {
                    "sent_at": int(sent_at) if sent_at.isdecimal() else int(time.time()),
                    "profile_name": _profile_name(person, contacts),
                }
                text = await self._text_of(sender, message)
                await self.hub.accept(self.name, sender, text, str(message["id"]), metadata)

    async def _text_of(self, sender: str, message: dict[str, Any]) -> str | None:
        match message.get(str(message.get("type"))):
            case {"body": str(text)} | {"caption": str(text)} | {"payload": str(text)}:
                return text or None
            case {"button_reply": {"id": str(key)} as row} | {
                "list_reply": {"id": str(key)} as row
            }:
                return await self.hub.pressed(sender, _ROW_NUMBER.sub("", key)) or row.get("title")
            case {"latitude": latitude, "longitude": longitude}:
                return location_text(latitude, longitude)
        return None

    def _messages(self, part: ReplyPart) -> Iterator[dict[str, Any]]:
        texts, choices = split_text(part.plain(bold="*"), _MAX_TEXT), part.choices
        if choices and texts:
            texts += split_text(texts.pop(), _MAX_TEXT_WITH_BUTTONS)
        question = texts.pop() if choices and texts else "…"
        # A picture takes longer to arrive, so it goes first and leaves the question last.
        if part.image:
            yield {"type": "image", "image": {"link": part.image}}
        yield from ({"type": "text", "text": {"body": text}} for text in texts)
        for start in range(0, len(choices), _MAX_ROWS):
            menu = self._menu(choices[start : start + _MAX_ROWS])
            body = {"text": "…" if start else question}
            yield {"type": "interactive", "interactive": {"body": body, **menu}}
        if part.custom and "type" in part.custom:
            yield part.custom

    def _menu(self, choices: list[Button]) -> dict[str, Any]:
        """Buttons where all of them fit, else a list, whose rows have room for more words."""
        rows = [
            {"id": f"#{number}:{choice.key(_MAX_KEY)}".strip(), "title": choice.title}
            for number, choice in enumerate(choices)
        ]
        titles = {choice.title for choice in choices}
        fit = all(title == _cut(title, _MAX_BUTTON_TITLE) for title in titles)
        if fit and len(titles) == len(rows) <= _MAX_BUTTONS:
            buttons = [{"type": "reply", "reply": row} for row in rows]
            return {"type": "button", "action": {"buttons": buttons}}
        for row in rows:
            if (short := _cut(row["title"], _MAX_ROW_TITLE)) != row["title"]:
                row.update(title=short, description=_cut(row["title"], _MAX_ROW_DESCRIPTION))
        action = {"button": self.settings.list_label, "sections": [{"rows": rows}]}
        return {"type": "list", "action": action}

    def _late_messages(self, part: ReplyPart) -> Iterator[dict[str, Any]]:
        if part.custom and part.custom.get("type") == "template":
            yield part.custom
            return
        for text in template_variables(part):
            template = {
                "name": self.settings.late_template,
                "language": {"code": self.settings.late_template_language},
                "components": [{"type": "body", "parameters": [{"type": "text", "text": text}]}],
            }
            yield {"type": "template", "template": template}

    async def _post(self, person: str, message: dict[str, Any]) -> None:
        settings = self.settings
        url = f"{str(settings.api_url).rstrip('/')}/{settings.phone_number_id}/messages"
        headers = {"Authorization": f"Bearer {settings.access_token.get_secret_value()}"}
        body = {key: value for key, value in message.items() if key not in ("to", "recipient")}
        body |= {"messaging_product": "whatsapp", "recipient_type": "individual"}
        body["to" if person.removeprefix("+").isdecimal() else "recipient"] = person
        answer = await self.hub.caller.post(url, body, headers)
        if answer.status < 300:
            return
        if not isinstance(error := answer.body.get("error"), dict):
            raise Undeliverable(f"HTTP {answer.status}")
        if error.get("code") in _ERRORS_THAT_PASS:
            raise TryLater(_explain(error))
        is_closed = error.get("code") == _WINDOW_CLOSED
        raise (_WindowClosedError if is_closed else Undeliverable)(_explain(error))


def is_outside_window(delivery: Delivery) -> bool:
    """A minute early, since a reply takes time to arrive."""
    sent_at = delivery.metadata.get("sent_at")
    return not isinstance(sent_at, int) or time.time() - sent_at > WINDOW_SECONDS - 60


def template_variables(part: ReplyPart) -> list[str]:
    """A variable holds no line break, and no buttons."""
    choices = " / ".join(choice.title for choice in part.choices)
    text = f"{part.plain(bold='*')} {choices} {part.image or ''}"
    return split_text(" ".join(text.split()), _MAX_VARIABLE)


def location_text(latitude: object, longitude: object) -> str:
    return f'/locationData{{"Latitude": "{latitude}", "Longitude": "{longitude}"}}'


def _objects(parent: Any, key: str) -> list[dict[str, Any]]:
    found = parent.get(key) if isinstance(parent, dict) else None
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _profile_name(person: str, contacts: list[dict[str, Any]]) -> str | None:
    for contact in contacts:
        match contact:
            case {"profile": {"name": str(name)}} if person in contact.values():
                return name
    return None


def _cut(text: str, limit: int) -> str:
    return (
        text
        if split_text(text, limit) == [text]
        else "".join(split_text(text, limit - 1)[:1]) + "…"
    )


def _explain(error: dict[str, Any]) -> str:
    if error.get("code") == _WINDOW_CLOSED:
        return "the person last wrote over 24 hours ago. Set late_template in credentials.yml"
    match error:
        case {"error_data": {"details": cause}} | {"message": cause} | {"title": cause}:
            return f"{cause} ({error.get('code')})"
    return f"error {error.get('code')}"
