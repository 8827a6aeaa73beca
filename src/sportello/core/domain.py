"""What an assistant can understand, remember, say and do."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from sportello.core import names
from sportello.core.decision import Decision
from sportello.core.errors import Place
from sportello.core.flows import Flow
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record, Translation
from sportello.core.slots import Rejection, Slot

_TITLED = ("intents", "slots", "forms", "flows")


class Intent(Record):
    name: str
    use_entities: tuple[str, ...] | None = None
    """The entities that influence the dialogue; `None` means all of them."""
    ignore_entities: tuple[str, ...] = ()
    title: str | None = None
    """The label of the intent's button when the assistant asks what was meant."""
    translation: Translation = {}
    place: Place | None = None


class Entity(Record):
    name: str
    roles: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    influence_conversation: bool = True
    place: Place | None = None


class Variation(Record):
    """One way to say a response."""

    content: JsonObject
    """`text`, `buttons`, `image`, `custom` and the like, with `{slot}` placeholders."""
    channel: str | None = None
    condition: dict[str, Any] = {}
    """The slot values under which this variation is chosen."""
    predicate: str | None = None
    """The same, written as a flow's conditions are."""
    sets_slots: dict[str, Any] = {}
    unset_as: str | None = None
    """What an empty slot prints as; by default `None`, as in Rasa."""
    place: Place | None = None

    @property
    def is_jinja(self) -> bool:
        metadata = self.content.get("metadata")
        return isinstance(metadata, dict) and metadata.get("template") == "jinja"

    def text_in(self, language: str) -> str:
        own = (self.content.get("translation") or {}).get(language)
        text = own.get("text") if isinstance(own, dict) else own
        return str(text or self.content.get("text") or "")

    def as_written(self) -> JsonObject:
        """The variation as it stands in a Rasa domain."""
        data = dict(self.content)
        if self.channel:
            data["channel"] = self.channel
        if self.condition:
            data["condition"] = [
                {"type": "slot", "name": name, "value": value}
                for name, value in self.condition.items()
            ]
        elif self.predicate:
            data["condition"] = self.predicate
        return data


class Form(Record):
    name: str
    required_slots: tuple[str, ...] = ()
    ignored_intents: tuple[str, ...] = ()
    title: str | None = None
    """What the assistant calls the task, as in "Shall we go back to the transfer?"."""
    translation: Translation = {}
    confirm: bool = False
    """Read the values back, and submit only after a clear yes."""
    is_custom_action: bool = False
    """The whole loop is the project's own code, as forms were in Rasa 1.x."""
    place: Place | None = None


class SessionConfig(Record):
    session_expiration_time: float = 60
    """Minutes of silence that end a session; 0 means never."""
    carry_over_slots_to_new_session: bool = True


class Domain(Record):
    intents: dict[str, Intent] = {}
    entities: dict[str, Entity] = {}
    slots: dict[str, Slot] = {}
    responses: dict[str, tuple[Variation, ...]] = {}
    actions: dict[str, Place | None] = {}
    """The names under `actions:`. A default action listed here is overridden by the project."""
    forms: dict[str, Form] = {}
    decisions: dict[str, Decision] = {}
    flows: dict[str, Flow] = {}
    """The project's own, with the built-in patterns that it overrides."""
    session_config: SessionConfig = SessionConfig()

    @cached_property
    def all_slots(self) -> dict[str, Slot]:
        """The declared slots, and the two that the engine keeps."""
        built_in = [names.REQUESTED_SLOT] if self.forms or self.decisions else []
        built_in.append(names.SESSION_METADATA_SLOT)
        return self.slots | {name: Slot(name=name) for name in built_in if name not in self.slots}

    @cached_property
    def identity_slots(self) -> dict[str, Slot]:
        return {name: slot for name, slot in self.slots.items() if slot.claim}

    @cached_property
    def retrieval_intents(self) -> frozenset[str]:
        """Intents such as `faq`, which `utter_faq` answers with one of `utter_faq/...`."""
        keys = (name.removeprefix(names.RESPONSE_PREFIX) for name in self.responses)
        return frozenset(key.split("/")[0] for key in keys if "/" in key)

    @cached_property
    def intent_names(self) -> frozenset[str]:
        built_in = (*names.DEFAULT_INTENTS, *(names.PATTERN_INTENTS if self.flows else ()))
        return frozenset((*self.intents, *built_in, *self.retrieval_intents))

    @cached_property
    def action_names(self) -> frozenset[str]:
        retrieval = (names.RESPONSE_PREFIX + intent for intent in self.retrieval_intents)
        declared = (*self.actions, *self.responses, *self.forms, *self.decisions)
        of_patterns = (*names.PATTERN_ACTIONS, *names.PATTERN_RESPONSES) if self.flows else ()
        return frozenset((*names.DEFAULT_ACTIONS, *of_patterns, *declared, *retrieval))

    @cached_property
    def title_languages(self) -> frozenset[str]:
        """Those into which any name or title is translated."""
        items = (each for part in _TITLED for each in getattr(self, part).values())
        return frozenset(language for each in items for language in each.translation)

    def in_language(self, language: str) -> "Domain":
        """With its names and titles translated. A response is translated when it is said."""
        if language not in self.title_languages:
            return self
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        for part in _TITLED:
            fields[part] = {
                name: each.model_copy(update=each.translation.get(language))
                for name, each in fields[part].items()
            }
        for name, slot in fields["slots"].items():
            if slot.check and slot.labels:
                check = slot.check.model_copy(update={"labels": slot.labels})
                fields["slots"][name] = slot.model_copy(update={"check": check})
        return Domain(**fields)

    def rejections(self) -> Iterator[Rejection]:
        for slot in self.slots.values():
            yield from slot.validation.rejections if slot.validation else ()
        for flow in self.flows.values():
            yield from (each for step in flow.collects for each in step.rejections)

    def conditions(self) -> Iterator[tuple[str, Place | None]]:
        """Every condition in the language of `core.conditions`, with where it is written."""
        yield from ((each.condition, each.place) for each in self.rejections())
        for variations in self.responses.values():
            yield from ((each.predicate, each.place) for each in variations if each.predicate)
        for flow in self.flows.values():
            if flow.guard:
                yield flow.guard, flow.place
            for step in flow.steps.values():
                yield from ((each.condition, each.place) for each in step.next if each.condition)

    def slot_values(self, set_slots: Mapping[str, Any]) -> dict[str, Any]:
        """Every slot's value, given those that a conversation has set (`State.slots`)."""
        values = self._initial_values.copy()
        for name, value in set_slots.items():
            if slot := self.all_slots.get(name):
                wrap = slot.type == "list" and value is not None and not isinstance(value, list)
                values[name] = [value] if wrap else value
        return values

    @cached_property
    def _initial_values(self) -> dict[str, Any]:
        return {name: slot.initial_value for name, slot in self.all_slots.items()}
