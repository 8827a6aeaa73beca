"""The words that back up a model's guess at a command.

A small model takes "un libro" for "un attimo" and "hold on" for "call it off". A guess below the
confident level therefore counts only when the message has a word of that command.
"""

import re

from sportello.core.events import UserUttered
from sportello.core.names import NLU_FALLBACK
from sportello.core.phrases import base_language
from sportello.dialogue.asking import without_opener
from sportello.dialogue.repair import examples as intents
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.stance import CERTAIN, CLAUSE_END, refuses_to_cancel, without_politeness

# For each command: whole words in English and Italian, then Chinese, which has no spaces.
_WORDS = {
    intents.CANCEL: (
        r"don'?t|do not|not (?:now|today|interested|do\w*)|no (?:longer|more|need)|any ?more|later"
        r"|(?:an)?other (?:time|day)|mind|forget|cancel|stop|leave|drop|scrap|scratch|quit"
        r"|più|non voglio|lasci\w+|annull\w+|niente|ripensato|idea|altra volta|stesso",
        r"不.{1,6}了|不想|算了|取消|别|下次|改天",
    ),
    intents.GO_BACK: (
        r"back|previous|undo|redo|indietro|precedente|torn\w+",
        r"上一|返回|退回|回到",
    ),
    intents.REPEAT: (
        r"again|repeat|pardon|what|catch|miss\w*|ripet\w+|come|cosa|capito|sentito",
        r"再说|重复|什么|啥|没[听看]",
    ),
    intents.EXPLAIN: (
        r"why|how come|whats?\b.{1,40}\bfor(?=\W*$)|necessary|perch[eé]|come mai|a (?:che|cosa)"
        r"|really need|have to|obbligatorio|devo proprio|ci fa(?:i|te)",
        r"为什么|为啥|干嘛|干什么|必须|一定要",
    ),
    intents.SKIP: (
        r"skip|next|blank|empty|rather not|none|nothing|salt\w+|avanti|nessun\w?|niente|preferi\w+",
        r"跳过|略过|不填|不想说|没有",
    ),
    intents.CHANGE: (
        r"change|wrong|mistake|fix|edit|cambi\w+|sbagli\w+|corregg\w+|errore",
        r"改|错",
    ),
    intents.WAIT: (
        r"wait|h(?:ang|old) on|moment|sec|second|minute|think|check|right back"
        r"|aspett\w+|attim\w+|moment\w+|secondo|minuto|pensare|controllare|subito",
        r"等|想一?想|看看|马上",
    ),
}
CUED = frozenset(_WORDS)
_CUES = {
    command: re.compile(rf"\b(?:{spaced})\b|{unspaced}", re.IGNORECASE)
    for command, (spaced, unspaced) in _WORDS.items()
}
_SKIPPING = re.compile(r"\b(?:skip|rather not|prefer\w*|salt\w+|dirlo)\b|[跳略]过|不.?[填说]", re.I)
_TALKING = re.compile(r"talk|speak|chat|human|agent|operat|staff|parlare|人工|客服|真人", re.I)
_BRIEF = 60
_STRANGE_SHARE = 0.3


def has_cue(command: str, message: UserUttered) -> bool:
    text = (message.text or "").replace("’", "'")
    # A button or a training example needs no word, so other languages work too.
    is_certain = message.intent == command and message.confidence >= CERTAIN
    return is_certain or (len(text) <= _BRIEF and bool(_CUES[command].search(text)))


def says_more(command: str, message: UserUttered, language: str, asked: str) -> bool:
    """Much of it is in words that no command has: "back pain" is not "go back"."""
    known = intents.words_in(base_language(language))
    cue, clauses = _CUES[command], CLAUSE_END.split(without_opener(message.text or "")[0].lower())
    clause = next(filter(cue.search, clauses), " ".join(clauses))
    words = intents.WORD.findall(without_politeness(clause))
    new = [each for each in words if not (each in known or each in asked or cue.search(each))]
    return bool(known) and len("".join(new)) > _STRANGE_SHARE * len("".join(words))


def asks_to_skip(message: UserUttered) -> bool:
    """Stricter than a cue: "nothing works" describes a problem."""
    return bool(_SKIPPING.search(message.text or ""))


def asks_for_person(message: UserUttered) -> bool:
    """A model also takes "wrong person" and "someone else" for that."""
    return bool(_TALKING.search(message.text or ""))


def best_guess(message: UserUttered) -> str | None:
    """The likeliest intent, even where the model fell back."""
    ranked = (each.get("name") for each in message.parse_data.get("intent_ranking") or ())
    return next((name for name in (message.intent, *ranked) if name != NLU_FALLBACK), None)


def is_sure_to_cancel(message: UserUttered, settings: RepairSettings) -> bool:
    is_sure = message.confidence >= settings.confident or has_cue(intents.CANCEL, message)
    return message.intent == intents.CANCEL and is_sure and not refuses_to_cancel(message)
