"""Between the ledger's values and the conversation."""

import re
from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches

from babel.dates import format_date
from babel.numbers import format_currency

from sportello import Context


def customer(ctx: Context) -> str:
    """Whose books to open. So that it can be tried at once, a stranger gets a sample account."""
    return ctx.slots["customer"] or f"guest {ctx.conversation_id}"


def dollars(cents: int, language: str) -> str:
    return format_currency(cents / 100, "USD", locale=language)


def written(day: date, language: str) -> str:
    return format_date(day, "d MMMM y", locale=language)


def buttons(options: Sequence[str], slot: str) -> list[dict[str, str]]:
    return [{"title": each, "payload": f"/SetSlots({slot}={each})"} for each in options]


def pick(text: object, options: Sequence[str]) -> str | None:
    """The option that the text names, or nearly spells."""
    named = [each for each in options if re.search(rf"\b{each}\b", str(text), re.IGNORECASE)]
    close = named or get_close_matches(str(text).title(), options, cutoff=0.8)
    return close[0] if len(close) == 1 else None
