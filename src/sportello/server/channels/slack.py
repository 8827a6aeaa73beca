"""Slack's Events API, and button presses."""

import hmac
import html
import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, Literal
from urllib.parse import parse_qs

from pydantic import Field, HttpUrl, SecretStr
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject
from sportello.server.bodies import parse_json
from sportello.server.channels.base import Channel, ChannelSettings, Delivery
from sportello.server.channels.formats import (
    MARKDOWN_BOLD,
    MARKDOWN_LINK,
    Button,
    buttons_of,
    cards_as_replies,
    paragraphs,
    plain_text,
    split_text,
)
from sportello.server.channels.outgoing import TryLater, Undeliverable
from sportello.server.codes import BAD_REQUEST

_MAX_AGE_SECONDS = 300
_MAX_TEXT, _MAX_LABEL, _MAX_VALUE, _BUTTONS_PER_BLOCK = 3000, 75, 2000, 25
_ERRORS_THAT_PASS = {
    *("internal_error", "fatal_error", "service_unavailable", "request_timeout"),
    *("ratelimited", "rate_limited", "org_login_required", "team_added_to_org"),
    *("invalid_auth", "token_expired"),  # The owner will mend these.
}
_WRITTEN_SUBTYPES = (None, "file_share", "thread_broadcast", "me_message")
"""The others are edits, deletions and notices."""

_SLACK_LINK = re.compile(r"<(?:mailto:|tel:|(?=https?:))([^|<>]*)(?:\|([^<>]*))?>")


class SlackSettings(ChannelSettings):
    slack_token: SecretStr = Field(min_length=1, description="The bot's token.")
    slack_signing_secret: SecretStr = Field(min_length=1, description="The app's signing secret.")
    slack_channel: str | None = Field(
        None, description="The id of a channel where it answers without being mentioned."
    )
    use_threads: bool = Field(False, description="Answer in a thread.")
    conversation_granularity: Literal["sender", "channel", "thread"] = Field(
        "sender", description="A conversation for each person, or for each in a channel or thread."
    )
    api_url: HttpUrl = Field(HttpUrl("https://slack.com/api"), description="The Web API.")


class SlackChannel(Channel):
    name = "slack"
    Settings = SlackSettings
    settings: SlackSettings
    knows_senders = True

    async def receive(self, request: Request) -> Response:
        """Only stores the message, since Slack waits for no more than three seconds."""
        body = await request.body()
        self._check_signature(request, body)
        if "form-urlencoded" in request.headers.get("content-type", ""):
            body = parse_qs(body.decode(errors="replace")).get("payload", [""])[0].encode()
        match parse_json(body, self.hub.settings.max_json_depth):
            case {"type": "url_verification", "challenge": str(challenge)}:
                return PlainTextResponse(challenge)
            case {"type": "event_callback", "event": dict(event)} as envelope:
                await self._take_event(event, envelope)
            case {"user": {"id": str(user)}, "actions": [dict(action), *_]} as press:
                await self._take_press(user, action, press)
        return Response()

    async def send(self, delivery: Delivery) -> None:
        channel = delivery.metadata.get("out_channel") or self.settings.slack_channel
        address = {"channel": channel or delivery.conversation_id}
        if self.settings.use_threads and (thread := delivery.metadata.get("thread_id")):
            address["thread_ts"] = thread
        url = f"{str(self.settings.api_url).rstrip('/')}/chat.postMessage"
        headers = {"Authorization": f"Bearer {self.settings.slack_token.get_secret_value()}"}
        for reply in (delivery.reply, *cards_as_replies(delivery.reply)):
            for message in delivery.unsent(_messages(reply)):
                answer = await self.hub.caller.post(url, address | message, headers)
                if not answer.body.get("ok"):
                    error = str(answer.body.get("error", answer.status))
                    raise TryLater(error) if error in _ERRORS_THAT_PASS else Undeliverable(error)

    def _check_signature(self, request: Request, body: bytes) -> None:
        sent_at = request.headers.get("X-Slack-Request-Timestamp", "")
        secret = self.settings.slack_signing_secret.get_secret_value().encode()
        expected = "v0=" + hmac.new(secret, f"v0:{sent_at}:".encode() + body, sha256).hexdigest()
        given = request.headers.get("X-Slack-Signature", "")
        if not hmac.compare_digest(given.encode(), expected.encode()):
            raise BAD_REQUEST.error("X-Slack-Signature is missing or wrong.")
        if not sent_at.isdecimal() or abs(time.time() - int(sent_at)) > _MAX_AGE_SECONDS:
            raise BAD_REQUEST.error("X-Slack-Request-Timestamp is more than five minutes off.")

    async def _take_event(self, event: JsonObject, envelope: JsonObject) -> None:
        kind, channel = event.get("type"), event.get("channel")
        is_for_us = kind == "app_mention" or (
            kind == "message"
            and (event.get("channel_type") == "im" or channel == self.settings.slack_channel)
        )
        is_from_person = event.get("user") and not event.get("bot_id")
        if not (is_for_us and is_from_person and event.get("subtype") in _WRITTEN_SUBTYPES):
            return
        bots = [each.get("user_id") for each in envelope.get("authorizations") or ()]
        text = _as_typed(event.get("text") or "", bots) or None
        # In a channel, people also share files with each other.
        is_addressed = kind == "app_mention" or event.get("channel_type") == "im"
        if text or (event.get("files") and is_addressed):
            # Not the event's id: one mention can come as two events, with two ids.
            key = f"{channel}:{event.get('ts') or envelope.get('event_id')}:{text}"
            await self._accept(event["user"], channel, event, text, key)

    async def _take_press(self, user: str, action: JsonObject, press: JsonObject) -> None:
        if value := _chosen(action):
            key = f"{user}:{action.get('action_ts') or press.get('trigger_id') or time.time()}"
            channel = (press.get("channel") or {}).get("id")
            await self._accept(user, channel, press.get("message") or {}, value, key)

    async def _accept(
        self, user: str, channel: Any, about: JsonObject, text: str | None, key: str
    ) -> None:
        thread = about.get("thread_ts") or about.get("ts")
        parts = {"sender": [user], "channel": [user, channel], "thread": [user, channel, thread]}
        sender = "_".join(map(str, parts[self.settings.conversation_granularity]))
        metadata = {"out_channel": channel, "thread_id": thread}
        await self.hub.accept(self.name, sender, text, key, metadata)


def _chosen(action: JsonObject) -> str | None:
    """What a button, menu or picker stands for. Several choices are joined by commas."""
    match action:
        case {"value": str(value)} | {"selected_option": {"value": str(value)}}:
            return value
        case {"selected_date_time": int(seconds)}:
            return datetime.fromtimestamp(seconds, UTC).isoformat()
        case {"selected_options": list(options)}:
            return ", ".join(str(each.get("value")) for each in options)
    for kind in ("date", "time", "user", "channel", "conversation"):
        if picked := action.get(f"selected_{kind}") or action.get(f"selected_{kind}s"):
            return ", ".join(picked) if isinstance(picked, list) else str(picked)
    return None


def _as_typed(text: str, bots: list[str]) -> str:
    """Without the mention of the bot, and without the mark-up that Slack adds to addresses."""
    for bot in bots:
        text = text.replace(f"<@{bot}>", "")
    text = _SLACK_LINK.sub(lambda link: link[2] or link[1], text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _mrkdwn(text: str) -> str:
    """Escaped first, so that a person's words in a reply cannot mention or notify anyone."""
    escaped = html.escape(text, quote=False)
    return MARKDOWN_BOLD.sub(r"*\1*", MARKDOWN_LINK.sub(r"<\2|\1>", escaped))


def _messages(reply: BotUttered) -> Iterator[JsonObject]:
    if reply.is_verbatim:
        for text in split_text(html.escape(reply.text or "", quote=False), _MAX_TEXT):
            yield {"text": text, "mrkdwn": False}
        return
    parts = paragraphs(_mrkdwn(plain_text(reply)))
    messages: list[JsonObject] = [
        {"text": text} for part in parts for text in split_text(part, _MAX_TEXT)
    ]
    if buttons := [_button(each) for each in buttons_of(reply)]:
        text = messages.pop()["text"] if messages else "…"
        rows = range(0, len(buttons), _BUTTONS_PER_BLOCK)
        blocks = [
            {"type": "section", "text": {"type": "mrkdwn", "text": text}},
            *({"type": "actions", "elements": buttons[i : i + _BUTTONS_PER_BLOCK]} for i in rows),
        ]
        messages.append({"text": text, "blocks": blocks})
    yield from messages
    if isinstance(custom := reply.data.get("custom"), dict):
        yield custom
    if image := reply.data.get("image"):
        block = {"type": "image", "image_url": image, "alt_text": "image"}
        yield {"text": _mrkdwn(str(image)), "blocks": [block]}


def _button(button: Button) -> JsonObject:
    target = {"url": button.url} if button.url else {"value": button.payload[:_MAX_VALUE]}
    label = {"type": "plain_text", "text": button.title[:_MAX_LABEL]}
    return {"type": "button", "text": label, **target}
