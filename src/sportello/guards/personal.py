"""The `personal_data` and `output_personal_data` guards."""

import re
from collections.abc import Iterable
from itertools import chain

from sportello.core.codes import BAD_SETTING
from sportello.core.slots import Slot
from sportello.guards import phrases
from sportello.guards.guard import Finding, Guard, Setup, Subject
from sportello.guards.identifiers import EMAIL, PHONE, find_identifiers
from sportello.guards.patterns import listed
from sportello.guards.plain import PlainText
from sportello.guards.settings import PersonalDataOptions
from sportello.languages import base_language, table

_DOMAIN = re.compile(r"\*?(@[a-z0-9.-]+)")
_LONGEST_PREFIX = 5
"""An international prefix such as 0039, which one spelling of a number has and another lacks."""


class PersonalData(Guard):
    verdict = "personal_data"
    refusal = phrases.PERSONAL
    finds_personal_data = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options.read(PersonalDataOptions, setup.problems)
        self._kinds = set(options.kinds)
        self._regions = _regions(options, setup)
        self._public = PublicContacts(setup.public_contacts)

    def check(self, subject: Subject) -> Finding | None:
        plain = PlainText(subject.text)
        found = [
            each
            for each in find_identifiers(plain.text, self._regions)
            if each.kind in self._kinds
            and (value := plain.text[each.start : each.end]) not in self._public
            and not any(_wants(slot, each.kind, value) for slot in subject.asked)
        ]
        if not found:
            return None
        spans = [plain.span(each.start, each.end, f"[{each.kind}]") for each in found]
        return Finding(", ".join(dict.fromkeys(each.kind for each in found)), spans)


class OutputPersonalData(PersonalData):
    verdict = "output_personal_data"
    stage = "output"
    refusal = phrases.WITHHELD


def _regions(options: PersonalDataOptions, setup: Setup) -> tuple[str, ...]:
    if not options.regions:
        languages = map(base_language, (setup.language, *setup.additional_languages))
        regions = (table(each, "guards").get("regions", [each.upper()]) for each in languages)
        return tuple(dict.fromkeys(chain.from_iterable(regions)))
    from phonenumbers import SUPPORTED_REGIONS

    for region in options.regions:
        if region.upper() not in SUPPORTED_REGIONS:
            place, fix = setup.options.place("regions"), "Use two-letter codes such as GB or IT."
            raise BAD_SETTING.error(f'regions: "{region}" is not a country.', place, fix)
    return tuple(map(str.upper, options.regions))


def _wants(slot: Slot, kind: str, value: str) -> bool:
    """Judged by the slot's type, by what it and its entities are called, and by its pattern."""
    entities = (each.entity for each in slot.mappings)
    names = " ".join(filter(None, (slot.name, slot.title, slot.type, *entities)))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", names).lower()
    if re.search(listed(f"{kind}_slot"), spaced):
        return True
    pattern = slot.check and slot.check.pattern
    if not pattern or re.fullmatch(pattern, "just a few ordinary words", re.IGNORECASE):
        return False
    return re.fullmatch(pattern, value, re.IGNORECASE) is not None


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
