"""The `personal_data` and `output_personal_data` guards."""

import re

from sportello.core.codes import BAD_SETTING
from sportello.core.phrases import base_language
from sportello.core.slots import Slot
from sportello.guards import phrases
from sportello.guards.contacts import PublicContacts
from sportello.guards.guard import Finding, Guard, Setup, Subject
from sportello.guards.identifiers import find_identifiers
from sportello.guards.patterns import words
from sportello.guards.plain import PlainText
from sportello.guards.settings import PersonalDataOptions

_REGIONS = {"en": ("US", "GB"), "it": ("IT",), "zh": ("CN",)}
_SLOT_NAMES = {
    "email": "mail|邮箱|邮件|" + words("pec|posta|contact|contatto|recapito|user ?name|login"),
    "phone": "phone|telefon|cellulare|电话|手机|联系|"
    + words("tel|mobile|cell|contact|contatto|recapito|callback"),
    "iban": "iban|银行账|" + words("bank account|account number|conto"),
    "card": "卡号|" + words("(?:credit)?card(?:number)?|carta"),
    "codice_fiscale": "fiscal|" + words("cf|tax (?:id|code)"),
    "resident_id": "身份证|" + words("resident|national id|id (?:number|card)|identity"),
}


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
        language = base_language(setup.language)
        return _REGIONS.get(language, (language.upper(),))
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
    if re.search(_SLOT_NAMES[kind], spaced):
        return True
    pattern = slot.check and slot.check.pattern
    if not pattern or re.fullmatch(pattern, "just a few ordinary words", re.IGNORECASE):
        return False
    return re.fullmatch(pattern, value, re.IGNORECASE) is not None
