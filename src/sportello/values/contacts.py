"""E-mail addresses, URLs and phone numbers, which need no language."""

import re
from collections.abc import Iterator

from sportello.core.jsontext import JsonObject

# Every repetition is bounded and starts only at the edge of a word, so searching stays linear.
# `re` compiles and keeps each pattern when a message first needs it.
_HOST = r"(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}"
_LOCAL = r"a-z0-9_%+ß-öø-ÿ"
_EMAIL = rf"(?i)(?<![{_LOCAL}])[{_LOCAL}][{_LOCAL}.'-]{{0,63}}@{_HOST}[a-z]{{2,24}}(?![a-z0-9])"
_DOT = " (?:dot|punto) "
_SPOKEN_EMAIL = (
    rf"(?<![\w.+-])([\w.+-]{{1,64}}(?:{_DOT}[\w+-]{{1,64}}){{0,3}}) (?:at|chiocciola) "
    rf"((?:[\w-]{{1,63}}{_DOT}){{1,4}}[a-z]{{2,24}})\b"
)
_URL = (
    r"(?i)(?<![a-z0-9_@.-])(?P<scheme>[a-z]{2,10}://)?"
    rf"(?P<host>{_HOST}(?P<ending>[a-z]{{2,24}})|localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}})"
    r"(?![a-z0-9@])(?P<rest>(?::\d{1,5})?(?:[/?#][!#-;=?-~]{0,2000}(?<![.,;:!?)']))?)"
)
# Without a scheme, "www" or a path, only these endings tell a site from a forgotten space.
_COMMON_ENDINGS = (
    "com|org|net|edu|gov|info|biz|io|ai|app|dev|co|eu|uk|it|cn|de|fr|es|ch|nl|ca|au|jp|tw|hk|br|ru"
)
_PHONE = (
    r"(?i)(?<![0-9a-z+/])(?<!\d[.,:-])(?:\(?\+(?P<country>\d{1,3})\)?[ .-]{0,3}(?<!\d))?"
    r"(?P<number>\+?(?:\(\d{1,5}\)[ .-]?)?\d{1,15}(?:(?:[ .-]| - | ?\(\d{1,5}\) ?)\d{1,12}){0,7})"
    r"(?: ?(?:ext\.?|x|int\.?|转) ?(?P<extension>\d{1,6}))?(?![0-9a-z]|[.,:/]\d)"
)
_DATE_OR_AMOUNT = (
    r"\d{4}([.-])\d\d?\1\d\d?( \d\d?)?|\d\d?([.-])\d\d?\3\d{4}( \d\d?)?|\d+\.\d\d?|\d\.\d+"
    r"|\d{1,3}([. ]000)+|\d{1,2}(\.\d{3})+|(19|20)\d\d ?- ?(19|20)\d\d"
)
_SEVEN_DIGITS = re.compile(r"\d(?:[ ().-]{0,3}\d){6}")

Found = Iterator[tuple[int, int, JsonObject]]


def find_emails(text: str) -> Found:
    if "@" in text:
        for match in re.finditer(_EMAIL, text):
            yield *match.span(), {"type": "value", "value": match[0]}
    if " dot " in text or " chiocciola " in text:
        for match in re.finditer(_SPOKEN_EMAIL, text):
            address = re.sub(_DOT, ".", f"{match[1]}@{match[2]}")
            yield *match.span(), {"type": "value", "value": address}


def find_urls(text: str) -> Found:
    if "." not in text and "localhost" not in text:
        return
    for match in re.finditer(_URL, text):
        host = match["host"].lower()
        is_marked = match["scheme"] or match["rest"] or host.startswith("www.")
        if is_marked or host == "localhost" or re.fullmatch(_COMMON_ENDINGS, match["ending"] or ""):
            domain = host.removeprefix("www.")
            yield *match.span(), {"type": "value", "value": match[0], "domain": domain}


def find_phone_numbers(text: str) -> Found:
    if not _SEVEN_DIGITS.search(text):
        return
    for match in re.finditer(_PHONE, text):
        number = re.sub(r"[^\d+]", "", match["number"])
        if not 7 <= len(number.lstrip("+")) <= 15 or re.fullmatch(_DATE_OR_AMOUNT, match[0]):
            continue
        country = f"(+{match['country']}) " if match["country"] else ""
        extension = f" ext {match['extension']}" if match["extension"] else ""
        yield *match.span(), {"type": "value", "value": f"{country}{number}{extension}"}


FINDERS = {"email": find_emails, "url": find_urls, "phone-number": find_phone_numbers}
