"""The value inside a free-text answer, or inside a correction of one."""

import re

from sportello.core.slots import Slot
from sportello.core.spelling import likeness
from sportello.dialogue.repertoire import is_persons_name
from sportello.dialogue.values import OWN_TYPES, bare_name
from sportello.dialogue.wording import CLAUSE_END, expanded, expression, find_words, readable

_BRIEF = 80
_ALIKE, _VERY_ALIKE = 0.5, 0.75


def takes_text(slot: Slot) -> bool:
    is_plain = slot.check is None and slot.type not in OWN_TYPES - {"person"}
    return is_plain and any(each.type == "from_text" for each in slot.mappings)


def looks_like_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= 4 and all(w.istitle() and w[-1].isalpha() for w in words)


def own_value(slot: Slot, text: str) -> str:
    """An answer without the words that lead up to it, as in "yes, my code is B12"."""
    if len(text) > _BRIEF:
        return text
    if is_persons_name(slot):
        return named_value(slot, text) or bare_name(text)
    title = slot.title or readable(slot.name)
    words = "|".join(map(re.escape, (title, *title.split())))
    # "The problem is back" and "yes, since Monday" are whole answers, unlike one with a code.
    lead = expanded(r"\W*<my_value>|(?:(?:<before_code>|TITLE)[\s,:]+)++(?=\S*\d\S*$)")
    found = re.match(lead.replace("TITLE", f"(?:{words})"), text, re.IGNORECASE)
    return (found and text[found.end() :].strip(" .!。！")) or text


def named_value(slot: Slot, text: str) -> str | None:
    """A value that comes with what it is for, as in "the code is B12" or "my name is Kim"."""
    if is_persons_name(slot) and (found := expression("<introduction>").search(text)):
        return _value(bare_name(CLAUSE_END.split(text[found.end() :])[0]))
    title = find_words(slot.title or readable(slot.name), text)
    named = title and expression(r"\s*<after_title>\s*(\S.*)").match(text, title.end())
    return _value(named[1]) if named else None


def revised(old: str, text: str, *, is_latest: bool) -> str | None:
    """What takes the place of `old`. `is_latest`: it answered the question before this one."""
    for wording in ("<replacement>", r"(.+?),? <replacing> OLD\W*$"):
        if found := re.search(expanded(wording).replace("OLD", re.escape(old)), text, re.I):
            value = found[found.lastindex or 0]
            return _value(value.removeprefix(_opener(value)))
    opener = _opener(text)
    if not (value := _value(text[len(opener) :].lstrip("* "))):
        return None
    is_respelled = likeness(old.casefold(), value.casefold()) >= (_ALIKE if opener else _VERY_ALIKE)
    return (
        value if is_respelled or (is_latest and expression("<owning_up>").search(opener)) else None
    )


def _opener(text: str) -> str:
    return found[0] if (found := expression(r"(?:\W*<second_try>)+\W*").match(text)) else ""


def _value(words: str) -> str | None:
    return None if expression("<no_value>").match(words) else words.rstrip(".!。！ ") or None
