"""Telegram's Bot API, by webhook or by polling."""

import asyncio
import hmac
import logging
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

from pydantic import Field, HttpUrl, SecretStr
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.names import PREFERRED_LANGUAGE
from sportello.core.phrases import Phrase
from sportello.server.channels.base import Channel, ChannelSettings, Delivery
from sportello.server.channels.formats import (
    Button,
    ReplyPart,
    paragraphs,
    split_text,
)
from sportello.server.channels.outgoing import TryLater, Undeliverable
from sportello.server.codes import BAD_CHANNEL
from sportello.store.leases import Lease

logger = logging.getLogger(__name__)

_MAX_TEXT, _MAX_CALLBACK_BYTES = 4096, 64
_START = re.compile(r"/start(?:@\w+)?(?: ([\w-]{1,64}))?")
_EDIT_SECONDS = 48 * 3600
"""An older message may be one that the inbox no longer remembers."""
_POLL_SECONDS, _LEASE_SECONDS = 5, 10
_UPDATES = ["message", "edited_message", "callback_query"]
_MEDIA = {"photo", "voice", "audio", "video", "video_note", "document", "sticker", "contact"}

WELCOME = Phrase("utter_chat_opened")

_CUSTOM_METHODS = {
    # The first key that a `custom` payload has chooses the method, as in Rasa.
    "text": "sendMessage",
    "photo": "sendPhoto",
    "audio": "sendAudio",
    "document": "sendDocument",
    "sticker": "sendSticker",
    "video": "sendVideo",
    "video_note": "sendVideoNote",
    "animation": "sendAnimation",
    "voice": "sendVoice",
    "media": "sendMediaGroup",
    "address": "sendVenue",
    "latitude": "sendLocation",
    "phone_number": "sendContact",
    "action": "sendChatAction",
}


class TelegramSettings(ChannelSettings):
    access_token: SecretStr = Field(min_length=1, description="The bot's token.")
    verify: str | None = Field(None, description="The bot's user name, checked at start.")
    webhook_url: HttpUrl | None = Field(
        None, description="The public URL of the webhook. Without it, the server polls."
    )
    secret_token: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]{1,256}$",
        repr=False,
        description="What Telegram must send with each update; by default made from the token.",
    )
    api_url: HttpUrl = Field(HttpUrl("https://api.telegram.org"), description="The Bot API.")


class TelegramChannel(Channel):
    name = "telegram"
    Settings = TelegramSettings
    settings: TelegramSettings
    knows_senders = True

    @property
    def _secret(self) -> str:
        token = self.settings.access_token.get_secret_value().encode()
        return self.settings.secret_token or hmac.new(token, b"webhook", sha256).hexdigest()

    async def receive(self, request: Request) -> Response:
        name = "X-Telegram-Bot-Api-Secret-Token"
        self.hub.verify(name, request.headers.get(name), self._secret)
        await self._take(await self.hub.read_json(request))
        return PlainTextResponse("success")

    async def send(self, delivery: Delivery) -> None:
        address: JsonObject = {"chat_id": delivery.conversation_id}
        if topic := delivery.metadata.get("message_thread_id"):
            address["message_thread_id"] = topic
        calls = (call for part in delivery.parts for call in _calls(part))
        for method, arguments in delivery.unsent(calls):
            await self._call(method, **address | arguments)

    async def run(self) -> None:
        try:
            await self._check_name()
            if url := self.settings.webhook_url:
                await self._call(
                    "setWebhook", url=str(url), secret_token=self._secret, allowed_updates=_UPDATES
                )
            else:
                await self._poll()
        except (TryLater, Undeliverable) as error:
            fix = "Check access_token, verify and webhook_url in credentials.yml."
            raise BAD_CHANNEL.error(f"Telegram is not connected: {error}.", fix=fix) from None

    async def _check_name(self) -> None:
        """So that a wrong token does not take over another bot's messages."""
        if expected := self.settings.verify:
            name = (await self._call("getMe"))["username"]
            if name.lower() != expected.removeprefix("@").lower():
                raise Undeliverable(f'the token is that of "{name}", not of "{expected}"')

    async def _poll(self) -> None:
        """Telegram allows one poller, so workers take turns by a lease."""
        lease = Lease(self.hub.database, "telegram", _LEASE_SECONDS)
        while not await lease.take():
            await asyncio.sleep(_LEASE_SECONDS / 4)
        try:
            await self._call("deleteWebhook")
            offset = 0
            while await lease.take():
                updates = await self._call(
                    "getUpdates", offset=offset, timeout=_POLL_SECONDS, allowed_updates=_UPDATES
                )
                for update in updates:
                    await self._take(update)
                # Asking for the next ones confirms these, which are stored by now.
                offset = max((update["update_id"] + 1 for update in updates), default=0)
            raise TryLater("another worker has taken over the polling")
        finally:
            with suppress(SportelloError):
                await lease.release()

    async def _take(self, update: Any) -> None:
        match update:
            case {"callback_query": {"id": _, "data": str()} as press}:
                await self._take_press(press, update.get("update_id"))
            case {"message": dict(message)}:
                await self._take_message(message, update.get("update_id"))
            case {"edited_message": dict(message)} if _may_be_reworded(message):
                await self._take_message(message, update.get("update_id"))

    async def _take_press(self, press: JsonObject, update_id: Any) -> None:
        message = press.get("message")
        chat = _chat_of(message) or _chat_of({"chat": press.get("from")})
        if chat and (text := await self.hub.pressed(chat, press["data"])):
            await self.hub.accept(self.name, chat, text, f"{chat}:{update_id}", _topic_of(message))
        with suppress(TryLater, Undeliverable):  # It only stops the button's spinner.
            await self._call("answerCallbackQuery", callback_query_id=press["id"])

    async def _take_message(self, message: JsonObject, update_id: Any) -> None:
        if not (chat := _chat_of(message)):
            return
        text, metadata = _text_of(message), _topic_of(message)
        match message:
            case {"from": {"language_code": str(language)}}:
                metadata |= {PREFERRED_LANGUAGE: language}
        # Telegram also reports an edit for a reaction, so the key is what the message says.
        key = f"{chat}:{message.get('message_id') or update_id}:{message.get('date')}:{text}"
        # An album comes as a message for each photo, one of which may have the caption.
        album = (group := message.get("media_group_id")) and f"{chat}:album:{group}"
        if text and (start := _START.fullmatch(text)):
            metadata |= {"start_parameter": start[1]} if start[1] else {}
            await self.hub.accept(self.name, chat, await self._opening(chat), key, metadata)
        elif text:
            await self.hub.accept(self.name, chat, text, key, metadata)
            if album:
                await self.hub.inbox.ignore(self.name, album)
        elif _is_only_media(message):
            await self.hub.accept(self.name, chat, None, album or key, metadata)

    async def _opening(self, chat: str) -> str | Phrase:
        """What `/start` means. Telegram sends it when a person opens the chat."""
        intents = self.hub.assistant.model.domain.intent_names
        if "start" in intents:
            return "/start"
        # A form that is waiting for free text would take the greeting as its answer.
        is_in_form = any(each.turn.active_loop for each in await self.hub.turns.of(chat, limit=1))
        return "/greet" if "greet" in intents and not is_in_form else WELCOME

    async def _call(self, method: str, /, **arguments: Any) -> Any:
        token = self.settings.access_token.get_secret_value()
        url = f"{str(self.settings.api_url).rstrip('/')}/bot{token}/{method}"
        answer = await self.hub.caller.post(url, arguments, held_for=arguments.get("timeout", 0))
        if not answer.body.get("ok"):
            raise Undeliverable(f"{method}: {answer.body.get('description', answer.status)}")
        return answer.body.get("result")


def _chat_of(message: Any) -> str | None:
    match message:
        case {"chat": {"id": int(chat)}}:
            return str(chat)
    return None


def _topic_of(message: Any) -> JsonObject:
    """A reply outside any topic has a thread id too, but Telegram refuses to send to that."""
    match message:
        case {"is_topic_message": True, "message_thread_id": int(topic)}:
            return {"message_thread_id": topic}
    return {}


def _may_be_reworded(message: JsonObject) -> bool:
    """Not so a live location, which is edited as the person moves."""
    match message:
        case {"date": int(date)} if "text" in message or "caption" in message:
            return time.time() - date < _EDIT_SECONDS
    return False


def _text_of(message: JsonObject) -> str | None:
    match message:
        case {"text": str(text)} | {"caption": str(text)}:
            return text
        case {"location": {"longitude": longitude, "latitude": latitude}}:
            return f'{{"lng":{longitude}, "lat":{latitude}}}'
    return None


def _is_only_media(message: Any) -> bool:
    """In a group, people also send these to each other."""
    match message:
        case {"chat": {"type": "private"}}:
            return not _MEDIA.isdisjoint(message)
    return False


def _calls(part: ReplyPart) -> Iterator[tuple[str, JsonObject]]:
    """No `parse_mode`: a person's words in a reply must stay words."""
    texts = [text for each in paragraphs(part.text) for text in split_text(each, _MAX_TEXT)]
    keyboard = [[_key(button)] for button in part.buttons]
    messages: list[JsonObject] = [{"text": text} for text in texts]
    if keyboard:
        messages = messages or [{"text": "…"}]
        messages[-1]["reply_markup"] = {"inline_keyboard": keyboard}
    yield from (("sendMessage", message) for message in messages)
    if (custom := part.custom) is not None:
        arguments = {key: value for key, value in custom.items() if key != "chat_id"}
        if key := next((key for key in _CUSTOM_METHODS if key in custom), None):
            yield _CUSTOM_METHODS[key], arguments
        else:
            logger.warning("A custom payload has none of the keys that Telegram can send.")
    if part.image:
        yield "sendPhoto", {"photo": part.image}


def _key(button: Button) -> JsonObject:
    if button.url:
        return {"text": button.title, "url": button.url}
    return {"text": button.title, "callback_data": button.key(_MAX_CALLBACK_BYTES)}
