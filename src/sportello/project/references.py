"""Checks that every name that a project uses is one that its domain defines."""

from collections.abc import Collection

from sportello.core import conditions, flows, names
from sportello.core.errors import Code, Place, Problems, did_you_mean
from sportello.core.slots import Slot, SlotMapping
from sportello.project import codes
from sportello.project.knowledge.entries import replies_of
from sportello.project.model import Project
from sportello.project.stories import (
    ActionStep,
    CheckpointStep,
    LoopStep,
    SlotStep,
    StoryStep,
    UserStep,
    all_steps,
)

REPAIR_PREFIX = "repair_"


class References:
    """Reports each unknown name once for each file, at its first use."""

    def __init__(self, project: Project, problems: Problems) -> None:
        self._project = project
        self._domain = project.domain
        self._problems = problems
        self._reported: set[tuple[str, str, str | None]] = set()

    def check(self) -> None:
        self._check_domain()
        for example in self._project.nlu.examples:
            if example.intent not in self._domain.flows:
                self._intent(example.intent, example.place)
            for annotation in example.entities:
                self._entity(annotation.entity, example.place)
        for step in all_steps((*self._project.stories, *self._project.rules)):
            self._check_step(step)

    def _check_domain(self) -> None:
        domain = self._domain
        for intent in domain.intents.values():
            for entity in (*(intent.use_entities or ()), *intent.ignore_entities):
                self._entity(entity, intent.place)
        for slot in domain.slots.values():
            self._check_slot(slot)
        for form in domain.forms.values():
            for name in form.required_slots:
                self._slot(name, form.place, is_error=True)
            for name in form.ignored_intents:
                self._intent(name, form.place)
        for variation in (each for response in domain.responses.values() for each in response):
            for name in variation.condition:
                self._slot(name, variation.place)
        for decision in domain.decisions.values():
            for name in replies_of(decision):
                self._action(name, decision.place, is_error=False)
        for flow in domain.flows.values():
            self._check_flow(flow)
        for rejection in domain.rejections():
            self._action(rejection.utter, rejection.place, is_error=True)
        for condition, place in domain.conditions():
            self._check_condition(condition, place)

    def _check_flow(self, flow: flows.Flow) -> None:
        for trigger in flow.nlu_trigger:
            self._intent(trigger.intent, trigger.place)
        for step in flow.steps.values():
            match step:
                case flows.ActionStep() if "{{" not in step.action:
                    self._action(step.action, step.place, is_error=True)
                case flows.CollectStep():
                    self._slot(step.slot, step.place, is_error=True)
                case flows.SetSlotsStep():
                    for name in step.values:
                        self._slot(name, step.place, is_error=True)
        for name in flow.persisted_slots:
            self._slot(name, flow.place, is_error=True)

    def _check_condition(self, condition: str, place: Place | None) -> None:
        for name in conditions.parse(condition).names:
            root, _, rest = name.partition(".")
            if (
                "{{" in name
                or root == "context"
                or root in self._domain.all_slots.keys() - {"slots"}
            ):
                continue
            if root == "slots":
                self._slot(rest.partition(".")[0], place, is_error=True)
            else:
                message = f"In this condition, {name} is no slot and so has no value."
                fix = f'Write "{name}" in quotes if it is text, or slots.NAME for a slot.'
                self._problems.warn(codes.BAD_CONDITION, message, place, fix)

    def _check_slot(self, slot: Slot) -> None:
        for mapping in slot.mappings:
            self._check_mapping(mapping)
        for name in slot.ask_if:
            self._slot(name, slot.place, is_error=True)
        if slot.check and slot.check.response:
            self._action(slot.check.response, slot.place, is_error=True)
        if slot.validation and slot.validation.refill_utter:
            self._action(slot.validation.refill_utter, slot.place, is_error=True)
        for name in slot.from_llm.active_flows if slot.from_llm else ():
            self._flow(name, slot.place)

    def _check_mapping(self, mapping: SlotMapping) -> None:
        place = mapping.place
        if mapping.type == "from_entity" and mapping.entity:
            self._entity(mapping.entity, place)
        for intent in (*mapping.intent, *mapping.not_intent):
            self._intent(intent, place)
        if mapping.action:
            self._action(mapping.action, place, is_error=False)
        for condition in mapping.conditions:
            if condition.active_loop:
                self._form(condition.active_loop, place)
            if condition.requested_slot:
                self._slot(condition.requested_slot, place)
            if condition.active_flow:
                self._flow(condition.active_flow, place)

    def _check_step(self, step: StoryStep) -> None:
        match step:
            case UserStep(intent=str(intent)):
                self._intent(intent, step.place)
                for entity in step.entities:
                    self._entity(entity["entity"], step.place)
            case ActionStep():
                self._action(step.name, step.place, is_error=True)
            case LoopStep(name=str(name)):
                self._form(name, step.place)
            case CheckpointStep():
                for name in step.conditions:
                    self._slot(name, step.place)
            case SlotStep():
                for name in (*step.values, *step.filled):
                    self._slot(name, step.place)
                    self._check_category(name, step.values.get(name), step.place)

    def _check_category(self, name: str, value: object, place: Place | None) -> None:
        slot = self._domain.slots.get(name)
        if not slot or slot.type != "categorical" or not slot.influence_conversation:
            return
        listed = {"__other__", "none", *(each.lower() for each in slot.values)}
        if str(value).lower() not in listed:
            message = f'The slot "{name}" does not list the value "{value}".'
            fix = did_you_mean(str(value), slot.values, "Add it to the slot's values.")
            self._problems.warn(codes.UNKNOWN_CATEGORY, message, place, fix)

    def _intent(self, name: str, place: Place | None) -> None:
        known = self._domain.intent_names
        is_built_in = name.startswith(REPAIR_PREFIX) and self._project.config.settings.get("repair")
        if name not in known and not is_built_in:
            base = name.partition("/")[0]
            self._expect(codes.UNKNOWN_INTENT, "intent", base, known, place, "intents", False)

    def _entity(self, name: str, place: Place | None) -> None:
        known = self._domain.entities
        self._expect(codes.UNKNOWN_ENTITY, "entity", name, known, place, "entities", False)

    def _slot(self, name: str, place: Place | None, *, is_error: bool = False) -> None:
        if name != names.REQUESTED_SLOT:
            known = self._domain.all_slots
            self._expect(codes.UNKNOWN_SLOT, "slot", name, known, place, "slots", is_error)

    def _action(self, name: str, place: Place | None, *, is_error: bool) -> None:
        is_response = name.startswith(names.RESPONSE_PREFIX) or self._domain.decisions
        section, known = "responses" if is_response else "actions", self._domain.action_names
        kind = "response" if self._domain.decisions else "action"
        self._expect(codes.UNKNOWN_ACTION, kind, name, known, place, section, is_error)

    def _flow(self, name: str, place: Place | None) -> None:
        known = (*self._domain.flows, *names.PATTERNS)
        self._expect(codes.UNKNOWN_TARGET, "flow", name, known, place, "flows", False)

    def _form(self, name: str, place: Place | None) -> None:
        """Only a warning: until 3.6, Rasa trained on stories that name any form."""
        # Any action can be a loop, as the two-stage fallback is.
        if name not in self._domain.action_names:
            known = self._domain.forms
            self._expect(codes.UNKNOWN_FORM, "form", name, known, place, "forms", False)

    def _expect(
        self,
        code: Code,
        kind: str,
        name: str,
        known: Collection[str],
        place: Place | None,
        section: str,
        is_error: bool,
    ) -> None:
        if (
            name in known
            or (use := (code.id, name, place.file if place else None)) in self._reported
        ):
            return
        self._reported.add(use)
        fix = did_you_mean(name, sorted(known), f'Add it under "{section}:".')
        note = self._problems.error if is_error else self._problems.warn
        note(code, f'Unknown {kind} "{name}".', place, fix)
