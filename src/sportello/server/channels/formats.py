"""The pieces of a reply, as more than one channel needs them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject

_BREAKS = ("\n\n", "\n", "。", ". ", "，", " ")
HASHED = "#sha256:"

MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\((https?://[^\s()|]{1,2000})\)")
MARKDOWN_BOLD = re.compile(r"\*\*([^*\n]{1,500})\*\*")


class Button(NamedTuple):
    title: str
    payload: str
    url: str | None

    def key(self, max_bytes: int) -> str:
        """The payload, or 40 bytes that stand for it if it is too long. See `Hub.pressed`."""
        raw = self.payload.encode()
        return self.payload if len(raw) <= max_bytes else HASHED + sha256(raw).hexdigest()[:32]


@dataclass(frozen=True)
class ReplyPart:
    """A reply, or one card of its carousel."""

    text: str
    buttons: list[Button]
    image: str | None
    custom: JsonObject | None
    is_markdown: bool
    """What an operator or an editor typed is not."""

    @property
    def choices(self) -> list[Button]:
        """The buttons that are not links."""
        return [button for button in self.buttons if not button.url]

    def plain(self, bold: str = "") -> str:
        """The text and the link buttons, for a service without links. `bold` is its mark."""
        text = self.text
        if self.is_markdown:
            text = MARKDOWN_BOLD.sub(lambda found: bold + found[1] + bold, text)
            text = MARKDOWN_LINK.sub(r"\1 (\2)", text)
        links = (f"{button.title}: {button.url}" for button in self.buttons if button.url)
        return "\n".join([text, *links]).strip()


def parts_of(reply: BotUttered) -> list[ReplyPart]:
    return [
        ReplyPart(
            plain_text(each),
            buttons_of(each),
            str(image) if (image := each.data.get("image")) else None,
            custom if isinstance(custom := each.data.get("custom"), dict) else None,
            is_markdown=not each.is_verbatim,
        )
        for each in (reply, *cards_as_replies(reply))
    ]


def buttons_of(reply: BotUttered) -> list[Button]:
    """Those without a title are left out."""
    return [
        Button(
            str(each["title"]),
            str(each["title"] if each.get("payload") in (None, "") else each["payload"]),
            str(each["url"]) if each.get("url") else None,
        )
        for each in reply.buttons
        if each.get("title") not in (None, "")
    ]


def paragraphs(text: str | None) -> list[str]:
    return [part for part in (text or "").strip().split("\n\n") if part.strip()]


def cards_as_replies(reply: BotUttered) -> Iterator[BotUttered]:
    """Carousel `elements` as text with buttons, for channels that have no carousel."""
    for element in elements_of(reply):
        for card in element if isinstance(element, list) else [element]:
            if isinstance(card, dict):
                text = f"{card.get('title', '')} : {card.get('subtitle', '')}"
                yield BotUttered(text, {"buttons": card.get("buttons")})


def elements_of(reply: BotUttered) -> list[Any]:
    """Each is a card, or, as projects write it for rasa-webchat, a list of cards."""
    elements = reply.data.get("elements")
    return elements if isinstance(elements, list) else []


def plain_text(reply: BotUttered) -> str:
    """The text, with an attachment's address under it."""
    attachment = reply.data.get("attachment")
    is_link = isinstance(attachment, str) and attachment != reply.data.get("image")
    return "\n\n".join(filter(None, (reply.text, attachment if is_link else None)))


def rest_messages(recipient: str, replies: Iterable[BotUttered]) -> list[JsonObject]:
    return [{"recipient_id": recipient, **part} for each in replies for part in _rest_parts(each)]


def _rest_parts(reply: BotUttered) -> Iterator[JsonObject]:
    if buttons := reply.data.get("quick_replies") or reply.data.get("buttons"):
        yield ({} if reply.text is None else {"text": reply.text}) | {"buttons": buttons}
    else:
        yield from ({"text": part} for part in paragraphs(reply.text))
    for key in ("custom", "image", "attachment"):
        is_copy = key == "attachment" and reply.data.get(key) == reply.data.get("image")
        if reply.data.get(key) and not is_copy:
            yield {key: reply.data[key]}
    for card in cards_as_replies(reply):
        yield from _rest_parts(card)


def split_text(text: str, limit: int) -> list[str]:
    """Parts of at most `limit` UTF-16 units, as services count, cut at the best break near each."""
    parts, rest = [], text.strip()
    while rest:
        fitting = rest[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
        end = len(fitting)
        if end < len(rest):
            ends = (fitting.rfind(mark) + len(mark) for mark in _BREAKS if mark in fitting)
            end = next((each for each in ends if each > len(fitting) // 2), end)
        parts.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return parts
