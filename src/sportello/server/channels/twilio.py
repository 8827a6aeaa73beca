"""SMS and WhatsApp through Twilio. It uses only what is promised to any channel."""

import hmac
import json
import re
import time
from base64 import b64encode
from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import Any
from urllib.parse import parse_qsl

from pydantic import Field, HttpUrl, SecretStr
from pydantic.alias_generators import to_pascal
from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import Response

from sportello.server.channels.base import Channel, ChannelSettings, Delivery
from sportello.server.channels.formats import Button, ReplyPart, split_text
from sportello.server.channels.outgoing import Undeliverable
from sportello.server.channels.whatsapp import is_outside_window, location_text, template_variables

_MAX_TEXT = 1600
_WHATSAPP = "whatsapp:"
_WINDOW_CLOSED = "63016"
_MISREAD_AT_SIGN = re.compile(r"(?<=\w)¡(?=[\w-]+\.\w)")
"""Some carriers turn the @ of an e-mail address into this."""


class TwilioSettings(ChannelSettings):
    account_sid: str = Field(pattern=r"^\w+$", description="The account's SID.")
    auth_token: SecretStr = Field(min_length=1, description="The account's primary auth token.")
    twilio_number: str = Field(
        min_length=1, description='The number to write from: "+1555…" or "whatsapp:+1555…".'
    )
    webhook_url: HttpUrl | None = Field(
        None, description="The webhook's URL as Twilio has it. Delivery reports also go there."
    )
    late_template: str | None = Field(
        None,
        description="The SID of a template with one variable, which carries WhatsApp replies "
        "after 24 hours.",
    )
    api_url: HttpUrl = Field(HttpUrl("https://api.twilio.com"), description="The REST API.")


class TwilioChannel(Channel):
    name = "twilio"
    Settings = TwilioSettings
    settings: TwilioSettings
    knows_senders = True
    id_prefix = _WHATSAPP

    async def receive(self, request: Request) -> Response:
        pairs = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
        token = self.settings.auth_token.get_secret_value()
        signatures = [signature(token, url, pairs) for url in self._signed_urls(request)]
        self.hub.verify(
            "X-Twilio-Signature", request.headers.get("X-Twilio-Signature"), *signatures
        )
        form = dict(pairs)
        status = form.get("MessageStatus") or form.get("SmsStatus") or "received"
        if status in ("failed", "undelivered"):
            self.hub.undelivered(self.name, form.get("To", ""), _explain(form.get("ErrorCode")))
        # Twilio itself answers STOP, START and HELP, and marks them as an `OptOutType`.
        elif status == "received" and form.get("From") and not form.get("OptOutType"):
            await self._take(form)
        return Response("<Response/>", media_type="text/xml")

    async def send(self, delivery: Delivery) -> None:
        settings, person = self.settings, delivery.conversation_id
        url = str(settings.api_url).rstrip("/")
        url += f"/2010-04-01/Accounts/{settings.account_sid}/Messages.json"
        account = f"{settings.account_sid}:{settings.auth_token.get_secret_value()}"
        headers = {"Authorization": f"Basic {b64encode(account.encode()).decode()}"}
        defaults = {"From": delivery.metadata.get("twilio_number") or self._own_number(person)}
        if settings.webhook_url:
            defaults["StatusCallback"] = str(settings.webhook_url)
        for message in delivery.unsent(self._messages(delivery)):
            form = defaults | message | {"To": person}
            answer = await self.hub.caller.post(url, form, headers, as_form=True)
            if answer.status >= 300:
                cause = answer.body.get("message", f"HTTP {answer.status}")
                raise Undeliverable(f"{cause} ({_explain(answer.body.get('code'))})")

    def _signed_urls(self, request: Request) -> set[str]:
        """Twilio signs the public URL, which it may write with or without its port."""
        url = URL(str(self.settings.webhook_url or request.url))
        port = url.port or {"https": 443}.get(url.scheme, 80)
        bare = url.replace(username=None, password=None)
        return {str(url), str(bare.replace(port=None)), str(bare.replace(port=port))}

    def _own_number(self, person: str) -> str:
        """Unquoted in YAML, +1555… is a number, and has lost its plus."""
        number = self.settings.twilio_number.removeprefix(_WHATSAPP)
        plus = "+" if number.isdecimal() and len(number) > 6 else ""  # Short codes have none.
        return (_WHATSAPP if person.startswith(_WHATSAPP) else "") + plus + number

    async def _take(self, form: dict[str, str]) -> None:
        sender, text = form["From"], form.get("ButtonPayload") or form.get("Body", "").strip()
        if form.get("Latitude") and form.get("Longitude"):
            text = location_text(form["Latitude"], form["Longitude"])
        elif text and not form.get("ButtonPayload"):
            text = _chosen(text, await self.hub.offered(sender)) or _MISREAD_AT_SIGN.sub("@", text)
        metadata = {
            "sent_at": int(time.time()),
            "twilio_number": form.get("To"),
            "profile_name": form.get("ProfileName"),
        }
        key = form.get("MessageSid") or f"{sender}:{time.time()}"
        await self.hub.accept(self.name, sender, text or None, key, metadata)

    def _messages(self, delivery: Delivery) -> Iterator[dict[str, Any]]:
        is_whatsapp = delivery.conversation_id.startswith(_WHATSAPP)
        template = self.settings.late_template
        for part in delivery.parts:
            custom = _as_fields(part.custom or {})
            if is_whatsapp and template and is_outside_window(delivery):
                for text in () if "ContentSid" in custom else template_variables(part):
                    yield {"ContentSid": template, "ContentVariables": json.dumps({"1": text})}
            else:
                if part.image:
                    yield {"MediaUrl": part.image}
                text = _with_choices(part, bold="*" if is_whatsapp else "")
                yield from ({"Body": each} for each in split_text(text, _MAX_TEXT))
            if not custom.keys().isdisjoint({"Body", "MediaUrl", "ContentSid"}):
                yield custom


def signature(token: str, url: str, form: Iterable[tuple[str, str]]) -> str:
    signed = url + "".join(name + value for name, value in sorted(set(form)))
    return b64encode(hmac.digest(token.encode(), signed.encode(), "sha1")).decode()


def _lettered(choices: list[Button]) -> dict[str, Button]:
    """Letters, since a number may be the answer itself; none if a title is a letter too."""
    is_clear = len(choices) <= len(ascii_uppercase) and not any(
        len(choice.title) == 1 and choice.title.upper() in ascii_uppercase for choice in choices
    )
    return dict(zip(ascii_uppercase, choices, strict=False)) if is_clear else {}


def _with_choices(part: ReplyPart, bold: str) -> str:
    lines = [f"{letter}) {choice.title}" for letter, choice in _lettered(part.choices).items()]
    return "\n".join([part.plain(bold), *(lines or (f"- {each.title}" for each in part.choices))])


def _chosen(text: str, choices: list[Button]) -> str | None:
    """The payload of the one choice that the whole text names, by its title or its letter."""
    titled = {each.payload for each in choices if each.title.casefold() == text.casefold()}
    if len(titled) == 1:
        return titled.pop()
    choice = _lettered(choices).get(text.rstrip(").").upper())
    return choice.payload if choice else None


def _as_fields(custom: dict[str, Any]) -> dict[str, Any]:
    """Rasa projects name them as Twilio's Python library does: `media_url`, `from_`."""
    return {
        to_pascal(name.rstrip("_")) if name.islower() else name: (
            json.dumps(value) if isinstance(value, dict) else value
        )
        for name, value in custom.items()
    }


def _explain(code: object) -> str:
    if str(code) == _WINDOW_CLOSED:
        return "the person last wrote over 24 hours ago. Set late_template in credentials.yml"
    return f"Twilio's error {code}"
