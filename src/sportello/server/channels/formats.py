"""The pieces of a reply, as more than one channel needs them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject

_BREAKS = ("\n\n", "\n", "。", ". ", "，", " ")


class Button(NamedTuple):
    title: str
    payload: str
    url: str | None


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
    elements = reply.data.get("elements")
    for card in elements if isinstance(elements, list) else ():
        if isinstance(card, dict):
            text = f"{card.get('title', '')} : {card.get('subtitle', '')}"
            yield BotUttered(text, {"buttons": card.get("buttons")})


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
