"""Whether a message asks something, in English, Italian or Chinese."""

import re

_OPENER = re.compile(
    r"(?:(?:(?P<greeting>h(?:i|ello|ey|iya)(?: there)?|good (?:morning|afternoon|evening)"
    r"|ciao|salve|buon(?:giorno|asera))"
    r"|o+h|a+h|u+[hm]+|hm+|erm?|ugh|ok(?:ay)?|so|and|but|well|lol|btw|by the way|sorry|sry"
    r"|actually|wait|h(?:ang|old) on|one sec|first|before (?:that|i forget)|quick question"
    r"|you know what|senti|scusa(?:mi)?|scusi|ma|e|allora|aspetta|prima|intanto|a proposito"
    r"|ehm|un attimo|una domanda)\b(?!['@-])"
    r"|(?P<chinese_greeting>[你您]好)|对了|请问|顺便问一?下|不好意思|等等|等一?下|哎呀?|哦|诶)"
    r"[\s,.!:，。！]*",
    re.IGNORECASE,
)
_QUESTION_MARK = re.compile(r"[?？吗]\W*$")
_QUESTION_WORDS = re.compile(
    r"^(?:(?:how|what|where|when|which|who|why)(?:'?s)? \w"
    r"|(?:can|could|do|does|is|are|will|would|should|may) (?:i|you|u|we|it|there|the|this|that)\b"
    r"|(?:posso|possiamo|si pu[oò]|si possono|quant[oaie']|quando|dove|qual[ei]?|come (?:si|faccio)"
    r"|a che ora|che \w+ (?:fate|avete)|c'è|ci sono|avete|siete)\b)"
    r"|[么呢]\W*$|哪|多少|几点|怎么|(.)不\1|有没有|\w{3}[不没]\W*$",
    re.IGNORECASE,
)


def without_opener(text: str) -> tuple[str, bool]:
    """The text after its "oh, by the way," and whether that held a greeting."""
    text, greets = text.strip(), False
    while found := _OPENER.match(text[:40]):
        text, greets = text[found.end() :], greets or bool(found.lastgroup)
    return text, greets


def has_question_mark(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text[-20:]))


def is_question(text: str) -> bool:
    """By its mark or, since many type none, by its words."""
    return has_question_mark(text) or bool(_QUESTION_WORDS.search(without_opener(text[:200])[0]))
