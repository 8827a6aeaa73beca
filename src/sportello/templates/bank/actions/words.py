"""Between the ledger's values and what people read and type."""

import re
from collections.abc import Sequence
from difflib import get_close_matches


def dollars(cents: int) -> str:
    return f"${cents / 100:,.2f}"


def buttons(options: Sequence[str], slot: str) -> list[dict[str, str]]:
    return [{"title": each, "payload": f"/SetSlots({slot}={each})"} for each in options]


def pick(text: object, options: Sequence[str]) -> str | None:
    """The option that the text names, or nearly spells."""
    named = [each for each in options if re.search(rf"\b{each}\b", str(text), re.IGNORECASE)]
    close = named or get_close_matches(str(text).title(), options, cutoff=0.8)
    return close[0] if len(close) == 1 else None
