"""Rasa 1.x `triggers` as rules, and the actions that have since been renamed."""

from collections.abc import Sequence
from dataclasses import replace

from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.project.domain_files import DomainEntry
from sportello.project.model import Project
from sportello.project.nodes import skipping
from sportello.project.stories import ActionStep, LoopStep, Rule, StoryStep, UserStep, map_steps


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
