"""Greetings and thanks, which reach the documents in a project that has no intent for them."""

import re

from sportello.answers import phrases
from sportello.answers.terms import words_of
from sportello.core.phrases import Phrase

_COURTESIES = {
    phrases.GREETING: r"(hi|hello|hey)( there)?|good (morning|afternoon|evening)"
    r"|ciao|salve|buon ?(giorno|pomeriggio)|buona ?sera|[你您]好",
    phrases.WELCOME: r"((ok|great|many|perfetto|mille) )?"
    r"(thanks( a lot)?|thank you( very much)?|(ti )?ringrazio|grazie( mille| tante)?)"
    r"|(谢谢|多谢)[你您]?",
}


def courteous_reply(text: str) -> Phrase | None:
    """Only for a message that says nothing else."""
    words = " ".join(words_of(text))
    return next((reply for reply, said in _COURTESIES.items() if re.fullmatch(said, words)), None)
