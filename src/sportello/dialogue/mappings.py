"""Which slot mappings a message satisfies."""

import re
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from sportello.core.commands import written_value
from sportello.core.domain import Domain, Form
from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT, SESSION_METADATA_SLOT
from sportello.core.slots import Slot, SlotMapping
from sportello.core.state import State

_SET_SLOTS = re.compile(r"/SetSlots\((.*)\)", re.DOTALL)
_PAIR = re.compile(r"""\s*([^\s=,]+)\s*=\s*("[^"]*"|'[^']*'|[^,]*)\s*(?:,|$)""")


class Fill(NamedTuple):
    """A value for a slot; for a custom mapping, the mapping's action will find it."""

    slot: str
    value: Any
    mapping: SlotMapping

    @property
    def how(self) -> str:
        mapping = self.mapping
        source = mapping.entity or mapping.action or ", ".join(mapping.intent)
        return f"{mapping.type} {source}".strip()


def fills(
    domain: Domain, state: State, message: UserUttered, flows: Container[str | None] = ()
) -> Iterator[Fill]:
    """In the order of the domain. A slot's first mapping that gives a value wins.

    `flows` are those that are running.
    """
    for slot in domain.slots.values():
        if slot.name in {REQUESTED_SLOT, SESSION_METADATA_SLOT}:
            continue
        for mapping in slot.mappings:
            wanted = domain.flows and {each.active_flow for each in mapping.conditions}
            if wanted and not any(each is None or each in flows for each in wanted):
                continue
            values = _values(mapping, domain, state, message)
            if not values or not _applies(mapping, slot, domain, state, message):
                continue
            if mapping.type == "custom":
                yield Fill(slot.name, None, mapping)
                continue
            value = values if slot.type == "list" else values[-1]
            if value is not None or state.slots.get(slot.name, slot.initial_value) is not None:
                yield Fill(slot.name, value, mapping)
                break


def wants_intent(mapping: SlotMapping, form: Form | None, intent: str | None) -> bool:
    if mapping.intent:
        return intent in mapping.intent
    concerns_form = form and (
        not mapping.conditions or any(each.active_loop == form.name for each in mapping.conditions)
    )
    ignored = form.ignored_intents if form and concerns_form else ()
    return intent not in mapping.not_intent and intent not in ignored


def _values(mapping: SlotMapping, domain: Domain, state: State, message: UserUttered) -> list[Any]:
    match mapping.type:
        case "from_entity":
            known = message.entities and mapping.entity in domain.entities
            return mapping.values_in(message.entities) if known else []
        case "from_text":
            return [message.text]
        case "from_intent":
            return [mapping.value] if domain.intent_names.issuperset(mapping.intent) else []
        case "from_trigger_intent":
            loops = [each.active_loop for each in mapping.conditions]
            return [mapping.value] if state.loop and (not loops or state.loop.name in loops) else []
        case "custom":
            return [None] if mapping.action else []


def _applies(
    mapping: SlotMapping, slot: Slot, domain: Domain, state: State, message: UserUttered
) -> bool:
    form = domain.forms.get(state.loop_name or "")
    if not wants_intent(mapping, form, message.intent):
        return False
    requested = state.slots.get(REQUESTED_SLOT)
    if mapping.conditions and mapping.type != "from_trigger_intent":
        if state.loop and state.loop.rejected and requested == slot.name:
            return False
        if not any(
            each.active_loop == state.loop_name
            and (each.active_loop is None or each.requested_slot in {None, requested})
            for each in mapping.conditions
        ):
            return False
    if form and mapping.type == "from_entity" and requested != slot.name:
        return slot.name not in form.required_slots or not _is_shared(mapping, form, domain)
    return True


def _is_shared(mapping: SlotMapping, form: Form, domain: Domain) -> bool:
    """An entity that could fill two of a form's slots goes only to the one being asked for."""

    def same(other: SlotMapping) -> bool:
        return vars(other) | {"place": None} == vars(mapping) | {"place": None}

    slots = (domain.slots[name] for name in form.required_slots if name in domain.slots)
    return sum(same(other) for slot in slots for other in slot.mappings) > 1


def slots_in(payload: str) -> JsonObject | None:
    """The values of `/SetSlots(size=large, hot=true)`."""
    if not (found := _SET_SLOTS.fullmatch(payload.strip())):
        return None
    return {name: written_value(value.strip()) for name, value in _PAIR.findall(found[1])}
