"""Whether a message asks, or says yes, no or "never mind", by its intent or by its very words.

A small model often files "yes, thanks" under thanks, or "cancel the payment" under paying. A
message made of nothing but such words leaves no doubt, whatever intent it was given.
"""

import re
from collections.abc import Iterable

from sportello.core.events import UserUttered
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.wording import CLAUSE_END, HAN, LETTER, expression, whole_words

CERTAIN = 0.995
BRIEF = 60

_ANY_YES = "<yes>|<nearly_yes>"
_TELLING_WORD = re.compile(rf"[{HAN}]{{2}}|{LETTER}{{5,}}|\d+")
_OPENER = rf"(?:(?P<greets><greeting>)|<opener>)(?:(?<=[{HAN}])|(?!{LETTER}|['@-]))[\s,.!:，。！]*"


def without_opener(text: str) -> tuple[str, bool]:
    """The text after its "oh, by the way," and whether that held a greeting."""
    text, greets = text.strip(), False
    while found := expression(_OPENER).match(text[:40]):
        text, greets = text[found.end() :], greets or bool(found["greets"])
    return text, greets


def has_question_mark(text: str) -> bool:
    return bool(expression(r"<question_mark>\W*$").search(text[-20:]))


def is_question(text: str) -> bool:
    """By its mark or, since many type none, by its words."""
    words = without_opener(text[:200])[0]
    return has_question_mark(text) or bool(expression("<question>").search(words))


def says_yes(message: UserUttered, settings: RepairSettings) -> bool:
    return message.intent == settings.yes_intent or _is_only(message, _ANY_YES, "<after_yes>")


def wants_to_go_on(message: UserUttered, settings: RepairSettings, task: str) -> bool:
    """A yes to "shall we go back to the task?", which may echo the question."""
    beside = "|".join(["<after_going_on>", *map(re.escape, task.split()), "<after_yes>"])
    return says_yes(message, settings) or _is_only(message, _ANY_YES, beside)


def hesitates(message: UserUttered) -> bool:
    """Neither a yes nor a no, though a model must take it for something."""
    return _is_only(message, "<unsure>", f"<after_unsure>|{_ANY_YES}")


def is_bare_yes(message: UserUttered) -> bool:
    return _is_only(message, "<yes>", "<having_one>")


def is_only_yes_or_no(message: UserUttered) -> bool:
    return _is_only(message, _ANY_YES, "<after_yes>") or _is_only(message, "<no>", "<after_no>")


def opens_with_yes(message: UserUttered) -> bool:
    return bool(whole_words("<yes>").match(message.text or ""))


def has_word_of_agreement(message: UserUttered) -> bool:
    return bool(whole_words(_ANY_YES).search((message.text or "")[:BRIEF]))


def only_leads_up(message: UserUttered, asked: str, *, seems_to_agree: bool) -> bool:
    """An "ok", then a question, or words that neither agree nor echo what was `asked`."""
    text = (message.text or "").strip()
    opening = whole_words("<leading_up>").match(text)
    if not opening or is_only_yes_or_no(message):
        return False
    rest = text[opening.end() :].lstrip(" ,.!，。！")
    first = CLAUSE_END.split(rest)[0]
    agrees = (
        seems_to_agree or whole_words(f"{_ANY_YES}|<do>").search(first) or _echoes(first, asked)
    )
    return not whole_words("<yes>").search(rest) and (is_question(first) or not agrees)


def _echoes(text: str, asked: str) -> bool:
    return any(each in asked.casefold() for each in _TELLING_WORD.findall(text.casefold()))


def sets_a_condition(message: UserUttered) -> bool:
    """Its yes runs straight on into a "but" or an "if"."""
    yes = rf"(?:{_ANY_YES}|<leading_up>|<polite>)[\s,.!，。！]*"
    return bool(whole_words(f"(?:{yes}){{1,4}}<condition>").match((message.text or "")[:BRIEF]))


def repeats_the_task(message: UserUttered, asked: str) -> bool:
    """To "shall I cancel the order?", "cancel it" may be a yes. "Never mind" is none."""
    text = message.text or ""
    verb = whole_words("<cancel>").search(text)
    is_refusal = whole_words("<no>").match(text) or refuses_to_cancel(message)
    return verb is not None and not is_refusal and verb[0][:5].casefold() in asked.casefold()


def speaks_of_going_on(message: UserUttered) -> bool:
    return bool(whole_words("<going_on>").search(message.text or ""))


def says_no(message: UserUttered, settings: RepairSettings) -> bool:
    return message.intent == settings.no_intent or _is_only(message, "<no>", "<after_no>")


def declines(message: UserUttered, settings: RepairSettings, asked: str) -> bool:
    """A no to giving the thing `asked` for. A model takes "no sugar" for one, but that answers."""
    words = (re.escape(word).rstrip("aeio") + r"[aeios]?" for word in asked.split())
    beside = "|".join(["<after_none>|<after_no>", *words])
    is_sure = message.intent == settings.no_intent and message.confidence >= CERTAIN
    return is_sure or _is_only(message, "<having_none>|<no>", beside)


def is_clear_yes(
    message: UserUttered | None,
    settings: RepairSettings,
    read_back: Iterable[str] = (),
    *,
    after_aside: bool = False,
) -> bool:
    """The message may repeat the words of `read_back`, as "yes, 50 to Ben" does.

    `after_aside`: something else was just answered, and "ok, thanks" may be meant for that.
    """
    if message is None or message.is_external:
        return False
    text = expression("<no_hedge>").sub(" ok ", message.text or "")
    if (
        after_aside
        and expression("<thanks>").search(text)
        and not whole_words("<yes>").search(text)
    ):
        return False
    if yes := whole_words("<yes>").match(text):
        rest = text[yes.end() :]
        for words in filter(None, read_back):
            rest = whole_words(re.escape(words).replace("<", "[<]")).sub(" ", rest)
        text = yes[0] + rest
    # A model can be fairly sure that "huh" means yes, so fairly sure needs a word to go by.
    has_word = whole_words(_ANY_YES).search(text)
    needed = 0 if opens_with_yes(message) else settings.confident if has_word else CERTAIN
    is_sure = message.intent == settings.yes_intent and message.confidence >= needed
    is_yes = is_sure or _is_only(UserUttered(text), _ANY_YES, "<after_yes>")
    return is_yes and len(text) <= BRIEF and not expression("<hedge>").search(text)


def calls_off(message: UserUttered, task: str) -> bool:
    """`task` is the title of the open task, which the message may name."""
    beside = "|".join(["<after_cancel>", *map(re.escape, task.split())])
    return _is_only(message, "<cancel>", beside) and not refuses_to_cancel(message)


def speaks_of_cancelling(text: str) -> bool:
    return bool(whole_words("<cancel>").search(text))


def objects(message: UserUttered, asked: str) -> bool:
    """A clause of it refuses, hesitates or calls off, unless calling off is what was `asked`."""
    return any(
        _is_only(clause, "<no>", f"<after_no>|{_ANY_YES}")
        or hesitates(clause)
        or (calls_off(clause, "") and not speaks_of_cancelling(asked))
        for clause in map(UserUttered, CLAUSE_END.split((message.text or "")[: 4 * BRIEF]))
    )


def opens_by_calling_off(message: UserUttered) -> bool:
    """As "oh, forget it, what is my balance?" does."""
    filler = whole_words("<no>|<before_cancel>|<polite>")
    clauses = CLAUSE_END.split((message.text or "")[: 2 * BRIEF])
    first = next((each for each in clauses if filler.sub("", each).strip()), "")
    # A few words need no comma after them, as in "nvm I'll pay cash".
    gives_up = expression("<giving_up>").match(without_opener(first)[0])
    return calls_off(UserUttered(first), "") or bool(gives_up)


def ends_by_calling_off(message: UserUttered, task: str) -> bool:
    """As "it works again, never mind" does. In "it beeps, stop" the last word is too weak."""
    *reasons, last = CLAUSE_END.split((message.text or "")[-2 * BRIEF :].strip(" .!。！"))
    is_weak = expression("<weak_cancel>").fullmatch(last.strip())
    return bool(reasons) and not is_weak and calls_off(UserUttered(last), task)


def refuses_to_cancel(message: UserUttered) -> bool:
    return bool(expression("<not_cancelling>").search((message.text or "").replace("’", "'")))


def opens_with_denial(message: UserUttered) -> bool:
    text = message.text or ""
    return bool(expression("<denial>").match(text)) and not CLAUSE_END.search(text.rstrip(".!。！"))


def follows_denial(before: str) -> bool:
    """Whether the words `before` a value deny it, as "not to" does."""
    return bool(expression("<denial>$").search(before[-40:]))


def _is_only(message: UserUttered, core: str, beside: str) -> bool:
    """The text has a `core` word, and otherwise only words that may stand beside it."""
    text = (message.text or "").replace("’", "'")
    if len(text) > BRIEF or message.is_external or text.startswith("/"):
        return False
    rest, found = whole_words(core).subn(" ", text)
    return bool(found) and not re.search(r"\w", whole_words(f"{beside}|<polite>").sub(" ", rest))
