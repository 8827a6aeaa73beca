"""Why the engine did something: a code with values, which reads as English wherever text is due."""

import re
from functools import cache
from typing import Any, Self

from sportello.core.jsontext import JsonObject

REASONS = {
    # Why an action ran
    "follow_up": "a follow-up",
    "reminder": "a reminder",
    "rule": 'rule "{rule}"',
    "story": 'story "{story}"',
    "conversation": 'conversation "{story}"',
    "resembles": "resembles the stories",
    "built_in": "the built-in intent {intent}",
    "form_waits": "{form} waits for an answer",
    "form_active": "{form} is active",
    "no_rule": "no rule applies",
    "abstains": "abstains",
    "no_policy": "no policy knows",
    "flow_step": "step {step} of {flow}",
    "task_goes_on": "{task} is the open task",
    "answers_question": "the message answers the open question",
    "unclaimed": "no intent claims the message",
    "form_asks_again": "the question was answered, so the form asks again",
    "nothing_more": "there is nothing more to do",
    # Why a repair was made
    "cancel": "the person gave up {task}",
    "correct": "the message gives another value for {slot}",
    "change": "the person wants to change an answer",
    "early_answers": "the message also answers {slots}",
    "switch_task": "{task} is set aside for {other}",
    "question": "{task} waits while a question is answered",
    "resume": "{task} is taken up again",
    "offer_resume": "{task} was set aside",
    "offer_person": "{count} messages in a row were not understood",
    "offer_retry": "an action of {task} failed",
    "go_back": "{slot} is asked again",
    "nothing_before": "nothing came before",
    "skip": "{slot} is optional",
    "cannot_skip": "{slot} is not optional",
    "explain": "the person asked why {slot} is needed",
    "repeat": "the person asked to hear it again",
    "wait": "the person needs a moment",
    "clarify": "{options} fit the message alike",
    "ask_back": "the reader is not sure enough of {command}",
    "no_clear_yes": "the message is no clear yes to the values as they stand",
    "no_answer": "the message settles nothing",
    "not_understood": "the message is neither an answer nor anything else known",
    "nothing_open": "{command} came with no task open",
    "left_out": '"{words}" has no place in the task',
    "not_allowed": "{command} is not possible now",
    "pronoun": "{value} stands for a thing, and is no number",
    "saying": "{value} is part of a saying",
    "inside_word": "{value} is part of a word",
    "article": "{value} is an article, and no number",
    "denied": "{value} is denied in favour of another",
    # Where a slot's value came from
    "by_command": "a command",
    "by_message": "the message",
    "failed_check": "failed check",
    # Why a hand-over began or ended
    "handoff": "the person asked for, or took, a hand-over",
    "stopped_waiting": "the person stopped waiting",
    "person_left": "the person left",
    "nobody_came": "no operator came in time",
    "given_back": "the operator gave the conversation back",
    # What a guard found
    "too_long": "{length} characters; the limit is {limit}",
    "drops_instructions": "asks to drop the instructions",
    "wants_instructions": "asks for the instructions",
    "lawless_role": "asks for a role without rules",
    "imitates_system": "imitates a system message",
    "threat": "a threat",
    "insult": "an insult",
    "slur": "a slur",
    "swearing": "strong swearing",
    "listed_phrase": "a phrase listed in config.yml",
    "ungrounded": "not in any source: {kinds}",
    "guard_failed": "the guard failed",
}
"""Each code's English wording, which is also what the monitor's catalogues translate."""


class Reason(str):
    """Its text is the English sentence, so it can stand wherever a reason was plain text."""

    __slots__ = ("code", "values")
    code: str
    values: JsonObject

    def __new__(cls, code: str, /, **values: Any) -> Self:
        reason = super().__new__(cls, REASONS[code].format(**values))
        reason.code, reason.values = code, values
        return reason

    def __getnewargs_ex__(self) -> tuple[tuple[str], JsonObject]:
        return (self.code,), self.values


def recorded(reason: str) -> JsonObject:
    """What a step's detail holds: the text and, under `why`, the code with its values."""
    coded = {"why": {"code": reason.code, **reason.values}} if isinstance(reason, Reason) else {}
    return {"reason": str(reason), **coded}


def recognised(text: str) -> JsonObject | None:
    """The code and values of a reason that was stored as text: a vote's, or an older log's."""
    found = ((code, pattern.fullmatch(text)) for code, pattern in _patterns())
    return next(({"code": code, **match.groupdict()} for code, match in found if match), None)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """The longest first, since a name can hold the words of a shorter one."""
    wordings = sorted(REASONS.items(), key=lambda each: -len(each[1]))
    escaped = ((code, re.escape(wording)) for code, wording in wordings)
    return [
        (code, re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", each))) for code, each in escaped
    ]
