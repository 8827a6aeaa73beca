"""Telegram's Bot API, by webhook or by polling."""

import asyncio
import hmac
import logging
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

from pydantic import Field, HttpUrl, SecretStr
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from sportello.core.errors import SportelloError
from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject
from sportello.server.channels.base import (
    Channel,
    ChannelSettings,
    Delivery,
    TryLater,
    Undeliverable,
)
from sportello.server.channels.formats import (
    Button,
    buttons_of,
    cards_as_replies,
    paragraphs,
    plain_text,
    split_text,
)
from sportello.server.codes import BAD_CHANNEL, NOT_AUTHENTICATED
from sportello.store.leases import Lease

logger = logging.getLogger(__name__)

_MAX_TEXT, _MAX_CALLBACK_BYTES = 4096, 64
_HASHED = "#sha256:"
_POLL_SECONDS, _LEASE_SECONDS = 5, 10
_UPDATES = ["message", "edited_message", "callback_query"]
_MEDIA = {"photo", "voice", "audio", "video", "video_note", "document", "sticker", "contact"}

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
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(), self._secret.encode()):
            raise NOT_AUTHENTICATED.error("X-Telegram-Bot-Api-Secret-Token is missing or wrong.")
        await self._take(await self.hub.read_json(request))
        return PlainTextResponse("success")

    async def send(self, delivery: Delivery) -> None:
        for reply in (delivery.reply, *cards_as_replies(delivery.reply)):
            for method, arguments in _calls(reply):
                await self._call(method, chat_id=delivery.conversation_id, **arguments)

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
            case {"callback_query": {"id": press_id, "data": str(data)} as press}:
                chat = _chat_of(press.get("message")) or _chat_of({"chat": press.get("from")})
                text = await self._payload_for(chat, data) if chat else None
            case {"message": dict(message)} | {"edited_message": dict(message)}:
                chat, text, press_id = _chat_of(message), _text_of(message), None
            case _:
                return
        if chat and (text or _is_only_media(update.get("message"))):
            await self.hub.accept(self.name, chat, text, f"{chat}:{update.get('update_id')}")
        if press_id:
            with suppress(TryLater, Undeliverable):  # It only stops the button's spinner.
                await self._call("answerCallbackQuery", callback_query_id=press_id)

    async def _payload_for(self, chat: str, data: str) -> str | None:
        """A payload too long for a button went as its hash, and is found among those sent."""
        if not data.startswith(_HASHED):
            return data
        replies = [reply for each in await self.hub.turns.of(chat) for reply in each.turn.replies]
        cards = [card for reply in replies for card in cards_as_replies(reply)]
        sent = (button.payload for reply in replies + cards for button in buttons_of(reply))
        return next((payload for payload in sent if _callback_data(payload) == data), None)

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


def _calls(reply: BotUttered) -> Iterator[tuple[str, JsonObject]]:
    """No `parse_mode`: a person's words in a reply must stay words."""
    texts = [part for each in paragraphs(plain_text(reply)) for part in split_text(each, _MAX_TEXT)]
    keyboard = [[_key(button)] for button in buttons_of(reply)]
    messages: list[JsonObject] = [{"text": text} for text in texts]
    if keyboard:
        messages = messages or [{"text": "…"}]
        messages[-1]["reply_markup"] = {"inline_keyboard": keyboard}
    yield from (("sendMessage", message) for message in messages)
    if isinstance(custom := reply.data.get("custom"), dict):
        arguments = {key: value for key, value in custom.items() if key != "chat_id"}
        if key := next((key for key in _CUSTOM_METHODS if key in custom), None):
            yield _CUSTOM_METHODS[key], arguments
        else:
            logger.warning("A custom payload has none of the keys that Telegram can send.")
    if image := reply.data.get("image"):
        yield "sendPhoto", {"photo": image}


def _key(button: Button) -> JsonObject:
    target = (
        {"url": button.url} if button.url else {"callback_data": _callback_data(button.payload)}
    )
    return {"text": button.title, **target}


def _callback_data(payload: str) -> str:
    raw = payload.encode()
    return payload if len(raw) <= _MAX_CALLBACK_BYTES else _HASHED + sha256(raw).hexdigest()[:32]
