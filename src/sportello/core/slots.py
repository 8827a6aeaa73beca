"""Slots: their types, how messages fill them, and what a task accepts for them."""

from collections.abc import Iterable
from typing import Any, Literal

from sportello.core.errors import Place
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record, Translation

RasaType = Literal["text", "bool", "categorical", "float", "list", "any"]
SlotType = Literal[RasaType, "date", "time", "money", "person", "email", "phone"]
MappingType = Literal["from_entity", "from_text", "from_intent", "from_trigger_intent", "custom"]
"""`controlled` is Rasa's newer name for `custom`, and is read as that."""


class MappingCondition(Record):
    active_loop: str | None = None
    requested_slot: str | None = None
    active_flow: str | None = None


class SlotMapping(Record):
    type: MappingType
    entity: str | None = None
    role: str | None = None
    group: str | None = None
    intent: tuple[str, ...] = ()
    not_intent: tuple[str, ...] = ()
    value: Any = None
    action: str | None = None
    """Runs after every message: `action` of `custom`, `run_action_every_turn` of `controlled`."""
    conditions: tuple[MappingCondition, ...] = ()
    place: Place | None = None

    def values_in(self, entities: Iterable[JsonObject]) -> list[Any]:
        """The values of the entities with this mapping's very name, role and group."""
        wanted = (self.entity, self.role, self.group)
        return [
            each.get("value")
            for each in entities
            if (each["entity"], each.get("role"), each.get("group")) == wanted
        ]


class FromLlm(Record):
    """The mapping `from_llm`: the reader may fill the slot from a person's own words."""

    allow_nlu_correction: bool = False
    """It may also correct a value that an entity or an intent gave."""
    active_flows: tuple[str, ...] = ()
    """Only within these flows, if any are named."""


class SlotCheck(Record):
    """`check:` on a slot: what a form accepts without a validator in Python."""

    choices: tuple[str, ...] = ()
    labels: dict[str, str] = {}
    """The slot's own."""
    min: float | None = None
    max: float | None = None
    pattern: str | None = None
    date: Literal["future", "past"] | None = None
    response: str | None = None
    """Said when the check fails; by default `utter_invalid_<slot>`, else a built-in sentence."""


class Rejection(Record):
    """A value for which `condition` holds is refused with the response `utter`."""

    condition: str
    utter: str
    place: Place | None = None


class SlotValidation(Record):
    """`validation:` on a slot: it applies whenever a message fills the slot."""

    rejections: tuple[Rejection, ...] = ()
    refill_utter: str | None = None
    """Asks again; by default `utter_ask_<slot>`."""


class Slot(Record):
    name: str
    type: SlotType = "any"
    initial_value: Any = None
    influence_conversation: bool = False
    values: tuple[str, ...] = ()
    min_value: float = 0.0
    max_value: float = 1.0
    mappings: tuple[SlotMapping, ...] = ()
    from_llm: FromLlm | None = None
    """In a project with flows, this is also what a slot without mappings has."""
    claim: str | None = None
    """The mapping `from_identity`: the slot holds this claim, and nothing else can set it."""
    validation: SlotValidation | None = None
    shared_for_coexistence: bool = False
    """`action_reset_routing` keeps the value."""

    description: str | None = None
    """What the value is, for the reader. A `collect` step's own description comes first."""
    currency: str | None = None
    """Of a `money` slot, as an ISO 4217 code."""
    title: str | None = None
    """What the assistant calls the slot when it reads values back."""
    labels: dict[str, str] = {}
    """What it calls some of the `values`. Only a translation has these."""
    translation: Translation = {}
    check: SlotCheck | None = None
    ask_if: dict[str, Any] = {}
    """A form asks only while each named slot has the given value, or one of a list of them."""
    optional: bool = False
    """A form asks for the slot, but the person may skip it."""
    place: Place | None = None
