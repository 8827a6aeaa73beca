"""The value inside a free-text answer, or inside a correction of one."""

import re
from difflib import SequenceMatcher

from sportello.core.slots import Slot
from sportello.dialogue.stance import CLAUSE_END
from sportello.dialogue.wording import find_words, readable

_PERSONS_NAME = re.compile(
    r"(?:(?:first|last|full|your|customer|guest|passenger|patient|contact) )?name|surname"
    r"|nome(?: e cognome| completo)?|cognome|nominativo|姓名|名字|称呼",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(
    r"\b(?:name(?:'s| is)|(?:under|in) the name(?: of)?|call me|mi chiamo|a nome(?: di)?)\s+"
    r"|我叫|我姓|免贵姓|叫我|名字(?:是|叫|改[成为]|写成?)",
    re.IGNORECASE,
)
_BEFORE_NAME = re.compile(
    r"^(?:(?:ok(?:ay)?|[ao]h(?=,| ok)|fine|sure|sorry|it'?s|it is|i'?m|i am|this is|put"
    r"|allora|va bene|sono|scrivi|metti)[\s,]+(?=\w)|(?:好[吧的]|那就|我是|就?写)[，,]?(?=\w))+",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(r"(?:\W+(?:please|thanks|grazie)|就行|就好|吧)?\W*$", re.IGNORECASE)
_AFTER_TITLE = re.compile(
    r"\s*(?:(?:is|to|should be|è|in|con|deve essere)\b|[:=：]|应该是|改成|改为|换成|是)\s*"
    r"(?:(?:actually|really|in realtà)\s+)?(?P<value>\S.*)",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(
    r"(?:(?:that|it)(?:'?s| is) |è )?(?:wrong|incorrect|not\b|off$|missp|sbagliat|errat|non\b)"
    r"|i (?:don'?t|do not)|错|不对|没有",
    re.IGNORECASE,
)
_SECOND_TRY = re.compile(
    r"(?:\W*(?:(?:no+|nope|oh|ah|sorry|oops|wait|actually|typo|i meant?|it(?:'s| is| was)"
    r"|scusa\w*|ops|aspetta|anzi|volevo dire|intendevo|ho sbagliato|è|era)\b"
    r"|不对|不好意思|[说写打]错了|应该是|我是说|是|不(?=\W)|哦|啊))+\W*",
    re.IGNORECASE,
)
_OWNS_UP = re.compile(
    r"i meant|typo|no\W+(?:sorry|wait|scusa|aspetta)|anzi|volevo dire|intendevo|sbagliato"
    r"|不对|错了|应该是|我是说",
    re.IGNORECASE,
)
_REPLACEMENTS = (
    r"\b(?:not|non)(?: è| era)? {old}\W+(?:but |ma |it'?s |è )?(?P<value>.+)",
    r"(?P<value>.+?),? (?:not|non|instead of|invece di) {old}\W*$",
    r"\b(?:change|cambia) {old} (?:to|in|con) (?P<value>.+)",
    r"不[是要]{old}了?\W*[是要](?P<value>.+)|{old}[改换][成为](?P<other>.+)",
)
_BRIEF = 80
_ALIKE, _VERY_ALIKE = 0.5, 0.75


def takes_text(slot: Slot) -> bool:
    return slot.check is None and any(each.type == "from_text" for each in slot.mappings)


def is_persons_name(slot: Slot) -> bool:
    """Such a slot takes any text, but a question or a number is not meant for it."""
    return any(_PERSONS_NAME.fullmatch(each) for each in (readable(slot.name), slot.title or ""))


def looks_like_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= 4 and all(w.istitle() and w[-1].isalpha() for w in words)


def bare_name(text: str) -> str:
    """The Kim of "it's Kim, thanks"."""
    return _AFTER_NAME.sub("", _BEFORE_NAME.sub("", text)) if len(text) <= _BRIEF else text


def own_value(slot: Slot, text: str) -> str:
    """An answer without the words that lead up to it, as in "yes, my code is B12"."""
    if len(text) > _BRIEF:
        return text
    if is_persons_name(slot):
        return named_value(slot, text) or bare_name(text)
    title = slot.title or readable(slot.name)
    words = "|".join(map(re.escape, (title, *title.split())))
    # "The problem is back" and "yes, since Monday" are whole answers, unlike one with a code.
    wording = rf"\W*(?:(?:my|il mio|la mia|我的)\s*(?:{words})(?: is | è |是)|(?:{words})[:：是])"
    code = rf"(?:(?:yes|s[iì]|it'?s|the|il|{words}|is|è)[\s,:]+)++(?=\S*\d\S*$)"
    found = re.match(f"{wording}|{code}", text, re.IGNORECASE)
    return (found and text[found.end() :].strip(" .!。！")) or text


def named_value(slot: Slot, text: str) -> str | None:
    """A value that comes with what it is for, as in "the code is B12" or "my name is Kim"."""
    if is_persons_name(slot) and (found := _INTRODUCTION.search(text)):
        return _value(bare_name(CLAUSE_END.split(text[found.end() :])[0]))
    title = find_words(slot.title or readable(slot.name), text)
    named = title and _AFTER_TITLE.match(text, title.end())
    return _value(named["value"]) if named else None


def revised(old: str, text: str, *, is_latest: bool) -> str | None:
    """What takes the place of `old`. `is_latest`: it answered the question before this one."""
    for wording in _REPLACEMENTS:
        if found := re.search(wording.format(old=re.escape(old)), text, re.IGNORECASE):
            value = found[found.lastgroup or 0]
            return _value(value.removeprefix(_opener(value)))
    opener = _opener(text)
    if not (value := _value(text[len(opener) :].lstrip("* "))):
        return None
    likeness = SequenceMatcher(None, old.casefold(), value.casefold()).ratio()
    is_respelled = likeness >= (_ALIKE if opener else _VERY_ALIKE)
    return value if is_respelled or (is_latest and _OWNS_UP.search(opener)) else None


def _opener(text: str) -> str:
    return found[0] if (found := _SECOND_TRY.match(text)) else ""


def _value(words: str) -> str | None:
    return None if _NO_VALUE.match(words) else words.rstrip(".!。！ ") or None
