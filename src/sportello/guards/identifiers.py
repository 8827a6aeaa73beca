"""Finds personal identifiers in `PlainText`. Shapes propose; checksums and number plans decide."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sportello.guards.patterns import END, START
from sportello.languages import pattern

EMAIL = re.compile(
    r"(?<![a-z0-9._%+-])[a-z0-9._%+-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}" + END
)
_IBAN = re.compile(START + r"[a-z]{2}\d{2}(?:[ -]?[a-z0-9]){11,30}" + END)
_CARD = re.compile(
    START + r"[2-6]\d{3}(?:\d{9,15}|(?:[ .-]\d{4}){3}(?:[ .-]\d{3})?|[ .-]\d{6}[ .-]\d{4,5})" + END
)
_CODICE_FISCALE = re.compile(
    START + r"[a-z]{3} ?[a-z]{3} ?[0-9l-v]{2}[a-ehlmprst][0-9l-v]{2} ?[a-z][0-9l-v]{3} ?[a-z]" + END
)
_RESIDENT_ID = re.compile(START + r"[1-9]\d{5}[ -]?(?:19|20)\d{6}[ -]?\d{3}[\dx]" + END)
PHONE = re.compile(r"(?<![a-z0-9#/=_])(?<!\d[.,:-])[+(]{0,2}\d(?:[ ./()-]{0,2}\d){6,16}" + END)

_NOT_A_PHONE = re.compile(
    r"\d{1,3}(?:\.\d{1,3}){3}|\d{1,3}(?:\.\d{3}){2,5}|(?:19|20)\d\d[./-]\d\d?[./-]\d\d?(?!\d).*"
    r"|\d\d?[./-]\d\d?[./-](?:19|20)\d\d(?!\d).*|(?:19|20)\d\d(?:[ ()-]{1,3}(?:19|20)\d\d)+"
    r"|\d\d?\.\d\d ?- ?\d\d?\.\d\d.*|\d+\.\d{1,2}"
)
_PHONE_CUE = re.compile(rf"(?:{pattern('guards', 'before_phone')})\D{{0,16}}$")
_OTHER_CUE = re.compile(rf"(?:{pattern('guards', 'before_other_number')})\D{{0,12}}$")
_MOST_PHONE_GROUPS = 6
_WORD_END = re.compile(r"[a-z0-9]" + END)


class Identifier(NamedTuple):
    kind: str
    start: int
    end: int


def find_identifiers(text: str, regions: Sequence[str]) -> list[Identifier]:
    """Each is blanked once found, so that part of an IBAN is not also a phone number."""
    found: list[Identifier] = []
    finders: dict[str, Callable[[str], Iterator[tuple[int, int]]]] = {
        "email": lambda rest: (match.span() for match in EMAIL.finditer(rest)),
        "iban": lambda rest: _valid(_IBAN, rest, _is_iban),
        "resident_id": lambda rest: _valid(_RESIDENT_ID, rest, _is_resident_id),
        "card": lambda rest: _valid(_CARD, rest, _is_card),
        "codice_fiscale": lambda rest: _valid(_CODICE_FISCALE, rest, _is_codice_fiscale),
        "phone": lambda rest: _phones(rest, regions),
    }
    for kind, find in finders.items():
        if spans := list(find(text)):
            characters = list(text)
            for start, end in spans:
                found.append(Identifier(kind, start, end))
                characters[start:end] = "_" * (end - start)
            text = "".join(characters)
    return found


def _valid(
    shape: re.Pattern[str], text: str, is_valid: Callable[[str], bool]
) -> Iterator[tuple[int, int]]:
    position = 0
    while match := shape.search(text, position):
        end = next(
            (end for end in _ends(match) if is_valid(_compact(text[match.start() : end]))), 0
        )
        if end:
            yield match.start(), end
        position = end or match.start() + 1


def _ends(match: re.Match[str]) -> list[int]:
    """A shape may have swallowed the next word or number, so shorter readings are tried too."""
    return [match.start() + each.end() for each in _WORD_END.finditer(match[0])][::-1][:6]


def _compact(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()


def _is_iban(number: str) -> bool:
    from stdnum import iban

    return len(number) >= 15 and bool(iban.is_valid(number, check_country=False))


def _is_card(number: str) -> bool:
    from stdnum import luhn

    # Fifteen digits pass the same checksum in a phone's IMEI; only American Express has them.
    has_length = len(number) >= 13 and (len(number) != 15 or number[:2] in ("34", "37"))
    return has_length and bool(luhn.is_valid(number))


def _is_codice_fiscale(code: str) -> bool:
    from stdnum.it import codicefiscale

    return len(code) == 16 and bool(codicefiscale.is_valid(code))


def _is_resident_id(number: str) -> bool:
    from stdnum.iso7064 import mod_11_2

    return len(number) == 18 and bool(mod_11_2.is_valid(number))


def _phones(text: str, regions: Sequence[str]) -> Iterator[tuple[int, int]]:
    position = 0
    while match := PHONE.search(text, position):
        start, position = match.span()
        before = text[max(0, start - 30) : start]
        is_announced = _PHONE_CUE.search(before) is not None
        is_other = _OTHER_CUE.search(before) and not is_announced and "+" not in match[0]
        if is_other or _NOT_A_PHONE.fullmatch(match[0]):
            continue
        valid = (end for end in _ends(match) if _is_phone(text[start:end], regions))
        if end := next(valid, position if is_announced else 0):
            yield start, end
            position = end


def _is_phone(candidate: str, regions: Sequence[str]) -> bool:
    import phonenumbers

    groups = re.findall(r"\d+", candidate)
    if sum(map(len, groups)) < 9 or len(groups) > _MOST_PHONE_GROUPS:
        return False
    for region in regions:
        try:
            if phonenumbers.is_valid_number(phonenumbers.parse(candidate, region)):
                return True
        except phonenumbers.NumberParseException:
            continue
    return False
