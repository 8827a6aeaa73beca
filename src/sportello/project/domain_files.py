"""A domain, from one file or from several in any order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sportello.core.domain import Domain, Entity, Form, Intent, SessionConfig
from sportello.core.errors import Place, Problems
from sportello.core.slots import Slot
from sportello.project.codes import DEFINED_TWICE
from sportello.project.nodes import YamlList, YamlMap, skipping
from sportello.project.responses import Responses, read_responses
from sportello.project.slot_entries import read_slot
from sportello.project.translations import read_translation

DOMAIN_KEYS = (
    *("intents", "entities", "slots", "responses", "templates"),
    *("actions", "forms", "e2e_actions", "session_config"),
)
_INTENT_KEYS = (
    *("use_entities", "ignore_entities", "title", "translation"),
    *("triggers", "is_retrieval_intent"),
)
FORM_KEYS = ("required_slots", "ignored_intents", "title", "translation", "confirm")


@dataclass(frozen=True)
class DomainEntry:
    """A name in the domain, with what is written below it."""

    name: str
    details: YamlMap
    place: Place


@dataclass(frozen=True)
class DomainEntries:
    """The files' sections, merged but not yet interpreted."""

    files: Sequence[YamlMap]
    intents: list[DomainEntry]
    entities: list[DomainEntry]
    slots: list[DomainEntry]
    forms: list[DomainEntry]
    actions: list[DomainEntry]

    @classmethod
    def gather(cls, files: Sequence[YamlMap], problems: Problems) -> "DomainEntries":
        for file in files:
            file.warn_of_unknown_keys((*DOMAIN_KEYS, "version", "config"), problems)
        sections = ("intents", "entities", "slots", "forms", "actions")
        return cls(files, *(_merged(files, section, problems) for section in sections))


def read_domain(entries: DomainEntries, problems: Problems) -> Domain:
    # A faulty item is still declared, so that its one fault is not reported at every use.
    intents = {each.name: Intent(name=each.name, place=each.place) for each in entries.intents}
    entities = {each.name: Entity(name=each.name, place=each.place) for each in entries.entities}
    slots = {each.name: Slot(name=each.name, place=each.place) for each in entries.slots}
    forms = {each.name: Form(name=each.name, place=each.place) for each in entries.forms}
    actions: dict[str, Place | None] = {each.name: each.place for each in entries.actions}
    for entry in entries.intents:
        with skipping(problems):
            intents[entry.name] = _intent(entry, problems)
    for entry in entries.entities:
        with skipping(problems):
            entities[entry.name] = _entity(entry, problems)
    for entry in entries.slots:
        with skipping(problems):
            slots[entry.name] = read_slot(entry.name, entry.details, entry.place, problems)
    for entry in entries.forms:
        with skipping(problems):
            forms[entry.name] = _form(entry, entry.name in actions, problems)
    return Domain(
        intents=intents,
        entities=entities,
        slots=slots,
        responses=_responses(entries.files, problems),
        actions=actions,
        forms=forms,
        session_config=_session_config(entries.files, problems),
    )


def form_slots(details: YamlMap) -> YamlMap | None:
    """The slots of a 2.x form with their mappings, which before 2.6 stood directly below it."""
    if isinstance(slots := details.get("required_slots"), YamlMap):
        return slots
    if "required_slots" in details or not details.keys() - set(FORM_KEYS):
        return None
    holds_mappings = (
        value is None or (isinstance(value, list) and all(isinstance(each, dict) for each in value))
        for key, value in details.items()
        if key not in FORM_KEYS
    )
    return details if all(holds_mappings) else None


def _merged(files: Sequence[YamlMap], section: str, problems: Problems) -> list[DomainEntry]:
    merged: dict[str, DomainEntry] = {}
    for file in files:
        with skipping(problems):
            for entry in _entries(file, section, problems):
                known = merged.get(entry.name)
                if known is None or (entry.details and not known.details):
                    merged[entry.name] = entry
                elif entry.details and entry.details != known.details:
                    _warn_of_repeat(entry.name, entry.place, known.place, problems)
    return list(merged.values())


def _entries(file: YamlMap, section: str, problems: Problems) -> Iterator[DomainEntry]:
    """Takes a mapping by name, and a list of bare names or of such mappings."""
    given = file.get(section)
    items = given if isinstance(given, YamlMap) else file.sequence(section)
    if isinstance(items, YamlMap):
        yield from _named_entries(items, problems)
        return
    for index in items.positions():
        with skipping(problems):
            yield from _list_entries(items, index, problems)


def _list_entries(items: YamlList, index: int, problems: Problems) -> Iterator[DomainEntry]:
    if isinstance(items[index], YamlMap):
        yield from _named_entries(items[index], problems)
    else:
        yield DomainEntry(items.name(index), YamlMap(items.file), items.place(index))


def _named_entries(items: YamlMap, problems: Problems) -> Iterator[DomainEntry]:
    for name in items:
        details = YamlMap(items.file)
        with skipping(problems):
            details = items.mapping(name)
        yield DomainEntry(name, details, items.place(name))


def _warn_of_repeat(name: str, place: Place, first: Place | None, problems: Problems) -> None:
    message = f'"{name}" is defined differently at {first}, and that definition is used.'
    problems.warn(DEFINED_TWICE, message, place, "Keep one.")


def _intent(entry: DomainEntry, problems: Problems) -> Intent:
    details = entry.details
    details.warn_of_unknown_keys((*_INTENT_KEYS, "used_entities"), problems)
    used = details.get("use_entities", True)
    if used == "None":  # As Rasa 1.x's documentation spelt it.
        used = None
    return Intent(
        name=entry.name,
        use_entities=None if used is True else details.names("use_entities") if used else (),
        ignore_entities=details.names("ignore_entities") if details.get("ignore_entities") else (),
        title=details.text("title"),
        translation=read_translation(details, "title", problems),
        place=entry.place,
    )


def _entity(entry: DomainEntry, problems: Problems) -> Entity:
    entry.details.warn_of_unknown_keys(("roles", "groups", "influence_conversation"), problems)
    return Entity(
        name=entry.name,
        roles=entry.details.names("roles"),
        groups=entry.details.names("groups"),
        influence_conversation=entry.details.flag("influence_conversation", True),
        place=entry.place,
    )


def _form(entry: DomainEntry, is_overridden: bool, problems: Problems) -> Form:
    details = entry.details
    slots = form_slots(details)
    if slots is details:
        names = tuple(name for name in details if name != "ignored_intents")
        ignored = details.names("ignored_intents")
        return Form(
            name=entry.name, required_slots=names, ignored_intents=ignored, place=entry.place
        )
    details.warn_of_unknown_keys(FORM_KEYS, problems)
    return Form(
        name=entry.name,
        required_slots=details.names("required_slots") if slots is None else tuple(slots),
        ignored_intents=details.names("ignored_intents"),
        title=details.text("title"),
        translation=read_translation(details, "title", problems),
        confirm=details.flag("confirm", False),
        is_custom_action=is_overridden,
        place=entry.place,
    )


def _responses(files: Sequence[YamlMap], problems: Problems) -> Responses:
    merged: Responses = {}
    first: dict[str, YamlMap] = {}
    for file in files:
        for key in ("responses", "templates"):
            with skipping(problems):
                section = file.mapping(key)
                for name, variations in read_responses(section, problems).items():
                    merged.setdefault(name, variations)
                    if first.setdefault(name, section)[name] != section[name]:
                        _warn_of_repeat(
                            name, section.place(name), first[name].place(name), problems
                        )
    return merged


def _session_config(files: Sequence[YamlMap], problems: Problems) -> SessionConfig:
    config = SessionConfig()
    for file in files:
        with skipping(problems):
            given = file.mapping("session_config")
            given.warn_of_unknown_keys(SessionConfig.model_fields, problems)
            config = SessionConfig(
                session_expiration_time=given.number(
                    "session_expiration_time", config.session_expiration_time
                ),
                carry_over_slots_to_new_session=given.flag(
                    "carry_over_slots_to_new_session", config.carry_over_slots_to_new_session
                ),
            )
    return config
