"""What 1.x and 2.x domains say in older ways: slot mappings, `triggers` and renamed actions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from sportello.core import names
from sportello.core.domain import Domain, Entity
from sportello.core.errors import Problems
from sportello.core.names import REQUESTED_SLOT
from sportello.core.slots import MappingCondition, Slot, SlotMapping
from sportello.project.domain_files import DomainEntries, DomainEntry, form_slots
from sportello.project.model import Project
from sportello.project.nodes import skipping
from sportello.project.slot_entries import read_mappings
from sportello.project.stories import ActionStep, LoopStep, Rule, StoryStep, UserStep, map_steps


def modernise_domain(
    domain: Domain, entries: DomainEntries, has_markdown: bool, problems: Problems
) -> Domain:
    slots, forms = dict(domain.slots), dict(domain.forms)
    versions = {str(file.get("version") or "")[:1] for file in entries.files} - {""}
    has_mappings = any("mappings" in each.details for each in entries.slots)
    is_old = not ("3" in versions or has_mappings or domain.flows)
    added = list(_auto_fill(domain, entries, problems)) if is_old else []
    for form in entries.forms:
        with skipping(problems):
            added += _form_mappings(form, problems)
        if is_old and not form.details and f"validate_{form.name}" not in domain.actions:
            forms[form.name] = forms[form.name].model_copy(update={"is_custom_action": True})

    # These versions took any entity, declared or not; only the declared ones steered stories.
    entities = dict(domain.entities)
    for name, mapping in added:
        slot = slots.get(name) or Slot(name=name, place=mapping.place)
        slots[name] = slot.model_copy(update={"mappings": (*slot.mappings, mapping)})
        if mapping.entity and mapping.entity not in entities:
            entities[mapping.entity] = Entity(name=mapping.entity, influence_conversation=False)

    session = domain.session_config
    keys = {key for file in entries.files for key in file}
    if not versions and (has_markdown or "templates" in keys) and "session_config" not in keys:
        session = session.model_copy(update={"session_expiration_time": 0})
    return domain.model_copy(
        update={"slots": slots, "forms": forms, "entities": entities, "session_config": session}
    )


def _auto_fill(
    domain: Domain, entries: DomainEntries, problems: Problems
) -> Iterator[tuple[str, SlotMapping]]:
    """An entity filled the slot of its own name, whatever its role or group."""
    with skipping(problems):
        configs = (file.mapping("config") for file in entries.files)
        if not all(config.flag("store_entities_as_slots", True) for config in configs):
            return
    for slot in entries.slots:
        with skipping(problems):
            if slot.name == REQUESTED_SLOT or not slot.details.flag("auto_fill", True):
                continue
            entity = domain.entities.get(slot.name) or Entity(name=slot.name)
            for role, group in product((None, *entity.roles), (None, *entity.groups)):
                mapping = SlotMapping(
                    type="from_entity", entity=slot.name, role=role, group=group, place=slot.place
                )
                yield slot.name, mapping


def _form_mappings(form: DomainEntry, problems: Problems) -> Iterator[tuple[str, SlotMapping]]:
    slots = form_slots(form.details)
    if slots is None:
        return
    for name in slots:
        if slots is form.details and name == "ignored_intents":
            continue
        by_name = SlotMapping(type="from_entity", entity=name, place=slots.place(name))
        for mapping in read_mappings(slots.mappings(name), problems) or (by_name,):
            any_time = mapping.type in ("from_entity", "from_trigger_intent")
            condition = MappingCondition(
                active_loop=form.name, requested_slot=None if any_time else name
            )
            yield name, mapping.model_copy(update={"conditions": (condition,)})


def trigger_rules(intents: Sequence[DomainEntry], domain: Domain, problems: Problems) -> list[Rule]:
    rules: list[Rule] = []
    for intent in intents:
        with skipping(problems):
            if action := intent.details.text("triggers"):
                rules += _trigger_rules(intent, action, domain)
    return rules


def rename_actions(project: Project) -> Project:
    domain = project.domain
    renamed = {f"respond_{name}": names.RESPONSE_PREFIX + name for name in domain.retrieval_intents}
    if "action_deactivate_form" not in domain.actions:
        renamed["action_deactivate_form"] = names.ACTION_DEACTIVATE_LOOP
    # Until 2.0 responses had to be listed as actions too, which did not make them custom ones.
    said = {*renamed, *renamed.values(), *domain.responses} - {names.ACTION_DEACTIVATE_LOOP}
    actions = {
        name: place
        for name, place in domain.actions.items()
        if not (name in said and name.startswith((names.RESPONSE_PREFIX, "respond_")))
    }

    def rename(step: StoryStep) -> StoryStep:
        if isinstance(step, ActionStep) and step.name in renamed:
            return ActionStep(name=renamed[step.name], place=step.place)
        return step

    return replace(
        project,
        domain=domain.model_copy(update={"actions": actions}),
        stories=map_steps(project.stories, rename),
        rules=map_steps(project.rules, rename),
        test_stories=map_steps(project.test_stories, rename),
    )


def _trigger_rules(intent: DomainEntry, action: str, domain: Domain) -> list[Rule]:
    place = intent.details.place("triggers")
    name = f"{intent.name} triggers {action}"
    steps = UserStep(intent=intent.name, place=place), ActionStep(name=action, place=place)
    if action in domain.forms:
        return [Rule(name=name, steps=(*steps, LoopStep(name=action, place=place)), place=place)]
    # After a general rule a form asks its question again; after a trigger, it only listened.
    conditions = [(), *((LoopStep(name=form, place=place),) for form in domain.forms)]
    return [Rule(name=name, steps=steps, condition=each, place=place) for each in conditions]
