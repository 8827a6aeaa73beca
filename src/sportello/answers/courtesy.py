"""Greetings, thanks and a stray yes or no, which reach the documents when no intent claims them."""

import re

from sportello.answers import phrases
from sportello.answers.terms import words_of
from sportello.core.phrases import Phrase
from sportello.languages import pattern

_REPLIES = {
    "greeting": phrases.GREETING,
    "thanks": phrases.WELCOME,
    "yes": phrases.INVITE_QUESTION,
    "no": phrases.INVITE_QUESTION,
}


def says_only(kind: str, text: str) -> bool:
    return re.fullmatch(pattern("answers", kind), " ".join(words_of(text))) is not None


def courteous_reply(text: str) -> Phrase | None:
    return next((reply for kind, reply in _REPLIES.items() if says_only(kind, text)), None)
