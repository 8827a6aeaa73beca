"""Adds to a project the intents, and their examples, that the engine itself listens for."""

from dataclasses import replace

from sportello.core.domain import Entity, Intent
from sportello.core.phrases import base_language
from sportello.dialogue.repair import examples as known
from sportello.dialogue.settings import RepairSettings
from sportello.project.examples import Example
from sportello.project.model import Project


def with_repair_vocabulary(project: Project, settings: RepairSettings) -> Project:
    domain = project.domain
    if not (settings.enabled or any(form.confirm for form in domain.forms.values())):
        return project
    intents = {known.YES: settings.yes_intent, known.NO: settings.no_intent}
    intents |= {name: name for name in enabled_commands(settings)}

    # Where the project has the same words under an intent of its own, that one keeps them.
    taken = {_plain(example.text) for example in project.nlu.examples}
    examples = [
        Example(text, intents[kind])
        for kind, texts in known.examples_in(base_language(project.config.language)).items()
        for text in texts
        if kind in intents and _plain(text) not in taken
    ]
    # A button that offers an intent with no title shows the intent's first example.
    first = {each.intent: each.text for each in reversed(project.nlu.examples)}
    titled = {
        name: intent.model_copy(update={"title": intent.title or first.get(name)})
        for name, intent in domain.intents.items()
    }
    added = {name: Intent(name=name) for name in intents.values()}
    slot_entity = Entity(name=known.SLOT_ENTITY, influence_conversation=False)
    fields = {name: getattr(domain, name) for name in type(domain).model_fields}
    fields |= {
        "intents": added | titled,
        "entities": domain.entities | {slot_entity.name: slot_entity},
    }
    nlu = replace(project.nlu, examples=(*project.nlu.examples, *examples))
    return replace(project, domain=type(domain)(**fields), nlu=nlu)


def enabled_commands(settings: RepairSettings) -> list[str]:
    switches = {
        known.CANCEL: settings.cancel,
        known.GO_BACK: settings.go_back,
        known.REPEAT: settings.repeat,
        known.EXPLAIN: settings.explain,
        known.SKIP: settings.skip,
        known.CHANGE: settings.correct,
        known.WAIT: settings.wait,
    }
    return [intent for intent, is_on in switches.items() if is_on and settings.enabled]


def _plain(text: str) -> str:
    return text.casefold().strip(" .!?。！？")
