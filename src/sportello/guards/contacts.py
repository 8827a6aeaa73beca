"""Addresses and numbers that the owner has made public."""

import re
from collections.abc import Iterable

from sportello.guards.identifiers import EMAIL, PHONE
from sportello.guards.plain import PlainText

_DOMAIN = re.compile(r"\*?(@[a-z0-9.-]+)")
_LONGEST_PREFIX = 5
"""An international prefix such as 0039, which one spelling of a number has and another lacks."""


class PublicContacts:
    def __init__(self, entries: Iterable[str]) -> None:
        texts = [PlainText(entry).text.strip() for entry in entries]
        self._addresses = {address for text in texts for address in EMAIL.findall(text)}
        self._domains = tuple(match[1] for text in texts if (match := _DOMAIN.fullmatch(text)))
        self._numbers = {_digits(number) for text in texts for number in PHONE.findall(text)}
        self._whole = {_compact(text) for text in texts}

    def __contains__(self, value: str) -> bool:
        if "@" in value:
            return value in self._addresses or value.endswith(self._domains)
        digits = _digits(value)
        return _compact(value) in self._whole or any(
            (digits.endswith(number) or number.endswith(digits))
            and abs(len(digits) - len(number)) <= _LONGEST_PREFIX
            for number in self._numbers
        )


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text)).lstrip("0")


def _compact(text: str) -> str:
    return "".join(filter(str.isalnum, text))
