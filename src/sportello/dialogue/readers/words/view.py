"""Any task as a form with slot mappings, which is the one shape that the word reader knows."""

from dataclasses import dataclass
from typing import Self

from sportello.core.domain import Domain, Entity, Form
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT
from sportello.core.situation import CONFIRMATION, Field, Question, Task
from sportello.core.slots import MappingCondition, Slot, SlotCheck, SlotMapping
from sportello.core.state import Loop, State
from sportello.dialogue.repertoire import Repertoire

_ENTITIES = {
    "money": ("amount-of-money", "number"),
    **{"number": ("number",), "date": ("time",), "time": ("time",)},
    **{"email": ("email",), "phone": ("phone-number",)},
}


@dataclass
class FormView:
    domain: Domain
    form: Form
    filled: JsonObject
    requested: str | None
    was_refused: bool = False
    """After a no to the read-back, "what would you like to change?" is the open question."""

    @classmethod
    def of(cls, task: Task, question: Question | None, repertoire: Repertoire) -> Self:
        domain = repertoire.domain
        is_read_back = question is not None and question.kind == "read_back"
        is_read_back |= question is not None and question.about == "change" and not task.asked
        is_read_back |= task.asked in (read_backs := repertoire.read_backs(task.name))
        fields = [each for each in task.fields if each.name not in read_backs]
        names = tuple(each.name for each in fields)
        form = domain.forms.get(task.name) or Form(name=task.name)
        if form.required_slots != names:  # Its validator may have required more.
            form = form.model_copy(update={"required_slots": names})
        slots = {each.name: _mapped(each, task.name, repertoire) for each in fields}
        if any(slot is not domain.slots.get(name) for name, slot in slots.items()):
            used = {each.entity for slot in slots.values() for each in slot.mappings if each.entity}
            entities = {name: Entity(name=name) for name in used} | domain.entities
            update = {"slots": slots, "forms": {form.name: form}, "entities": entities}
            domain = domain.model_copy(update=update)
        filled = {each.name: each.value for each in fields if each.value is not None}
        requested = CONFIRMATION if is_read_back else task.asked
        is_refused = (
            requested == CONFIRMATION and question is not None and question.about == "change"
        )
        return cls(domain, form, filled, requested, is_refused)

    @property
    def state(self) -> State:
        return State({**self.filled, REQUESTED_SLOT: self.requested}, loop=Loop(self.form.name))


def _mapped(field: Field, task: str, repertoire: Repertoire) -> Slot:
    """A slot that is left to readers takes its kind's entities, and any text when it is asked."""
    domain = repertoire.domain
    slot = domain.slots.get(field.name) or Slot(name=field.name)
    if task in domain.forms and slot.mappings:
        return slot
    anywhere = (MappingCondition(active_loop=task),)
    flows = {None, *(each.id for each in (repertoire.called(task) if task in domain.flows else ()))}
    mappings = [
        each.model_copy(update={"conditions": anywhere})
        for each in slot.mappings
        if not each.conditions or any(when.active_flow in flows for when in each.conditions)
    ]
    if rule := domain.decisions.get(task):
        wanted = next(each.entity.upper() for each in rule.slots if each.name == field.name)
        entities = tuple(name for name in domain.entities if name.upper() == wanted)
    else:
        entities = _ENTITIES.get(field.kind, ()) if slot.from_llm or not mappings else ()
    mappings = [each for each in mappings if each.type not in {"from_text", "custom"}]
    mappings += [SlotMapping(type="from_entity", entity=each) for each in entities]
    if (
        rule
        or slot.from_llm
        or not slot.mappings
        or any(e.type == "from_text" for e in slot.mappings)
    ):
        when = MappingCondition(active_loop=task, requested_slot=field.name)
        mappings.append(SlotMapping(type="from_text", conditions=(when,)))
    choices = tuple(str(each.value) for each in field.options)
    has_choices = choices and (field.kind == "choice" or rule)
    check = slot.check or (SlotCheck(choices=choices) if has_choices else None)
    if field.kind in {"number", "money"} and not choices:
        check = check or SlotCheck(min=float("-inf"))
    return slot.model_copy(update={"mappings": tuple(mappings), "check": check})
