"""The intents that repair listens for, their examples, and the words that back a guess at one.

A small model takes "un libro" for "un attimo" and "hold on" for "call it off". A guess below the
confident level therefore counts only when the message has a word of that command.
"""

import re
from dataclasses import replace
from functools import cache

from sportello.core.domain import Entity, Intent
from sportello.core.events import UserUttered
from sportello.dialogue.readers.words.stance import BRIEF, CERTAIN, without_opener
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.wording import CLAUSE_END, HAN, expression, whole_words
from sportello.languages import table
from sportello.project.examples import Example
from sportello.project.model import Project

CANCEL, GO_BACK, REPEAT = "repair_cancel", "repair_back", "repair_repeat"
EXPLAIN, SKIP, CHANGE, WAIT = "repair_explain", "repair_skip", "repair_change", "repair_wait"
COMMANDS = {
    **{CANCEL: "cancel", GO_BACK: "go_back", REPEAT: "repeat", EXPLAIN: "explain"},
    **{SKIP: "skip", CHANGE: "correct", WAIT: "wait"},
}
"""Each with the setting that switches it off."""

SLOT_ENTITY = "repair_slot"
"""Names the slot in the payload of a `repair_change` button."""
WORD = re.compile(rf"[^\W\d{HAN}]{{3,}}")

_STRANGE_SHARE = 0.3


def enabled_commands(settings: RepairSettings) -> list[str]:
    return [intent for intent, switch in COMMANDS.items() if getattr(settings, switch)]


def with_repair_vocabulary(project: Project, settings: RepairSettings) -> Project:
    """Adds these intents to a project, which may give them more examples."""
    domain = project.domain
    if not (settings.enabled or any(form.confirm for form in domain.forms.values())):
        return project
    intents = {"yes": settings.yes_intent, "no": settings.no_intent}
    intents |= {name: name for name in enabled_commands(settings) if settings.enabled}

    # Where the project has the same words under an intent of its own, that one keeps them.
    taken = {plain(example.text) for example in project.nlu.examples}
    # With no examples of the project's to set against them, every message would be a repair.
    is_wanted = project.teaches_intents or not domain.flows
    written = (each for language in project.config.languages for each in examples_in(language))
    examples = [
        Example(text, intents[kind])
        for text, kind in dict.fromkeys(written)
        if kind in intents and plain(text) not in taken and is_wanted
    ]
    # A button that offers an intent with no title shows the intent's first example.
    first = {each.intent: each.text for each in reversed(project.nlu.examples)}
    titled = {
        name: intent.model_copy(update={"title": intent.title or first.get(name)})
        for name, intent in domain.intents.items()
    }
    added = {name: Intent(name=name) for name in intents.values()}
    slot_entity = Entity(name=SLOT_ENTITY, influence_conversation=False)
    fields = {name: getattr(domain, name) for name in type(domain).model_fields}
    fields |= {"intents": added | titled, "entities": domain.entities | {SLOT_ENTITY: slot_entity}}
    nlu = replace(project.nlu, examples=(*project.nlu.examples, *examples))
    return replace(project, domain=type(domain)(**fields), nlu=nlu)


@cache
def examples_in(language: str) -> list[tuple[str, str]]:
    written = table(language, "dialogue").get("examples", {})
    return [(each.strip(), kind) for kind, texts in written.items() for each in texts.split("|")]


@cache
def kinds_by_example(language: str) -> dict[str, str]:
    return {plain(text): kind for text, kind in examples_in(language)}


@cache
def words_in(language: str) -> frozenset[str]:
    return frozenset(
        word for text, _ in examples_in(language) for word in WORD.findall(text.lower())
    )


def plain(text: str) -> str:
    return text.casefold().strip(" .!?。！？")


def has_cue(command: str, message: UserUttered) -> bool:
    text = (message.text or "").replace("’", "'")
    # A button or a training example needs no word, so other languages work too.
    is_certain = message.intent == command and message.confidence >= CERTAIN
    return is_certain or (len(text) <= BRIEF and bool(whole_words(f"<{command}>").search(text)))


def is_sure_to_cancel(message: UserUttered, settings: RepairSettings) -> bool:
    is_sure = message.confidence >= settings.confident or has_cue(CANCEL, message)
    refuses = expression("<not_cancelling>").search(message.text or "")
    return message.intent == CANCEL and is_sure and not refuses


def says_more(command: str, message: UserUttered, language: str, asked: str) -> bool:
    """Much of it is in words that no command has: "back pain" is not "go back"."""
    known, cue = words_in(language), whole_words(f"<{command}>")
    clauses = CLAUSE_END.split(without_opener(message.text or "")[0].lower())
    clause = next(filter(cue.search, clauses), " ".join(clauses))
    words = WORD.findall(whole_words("<polite>").sub(" ", clause))
    new = [each for each in words if not (each in known or each in asked or cue.search(each))]
    return bool(known) and len("".join(new)) > _STRANGE_SHARE * len("".join(words))
