"""Rasa 1.x `triggers` as rules, and the actions that have since been renamed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from sportello.core import names
from sportello.core.errors import Problems
from sportello.project.domain_files import Entry
from sportello.project.model import Project
from sportello.project.nodes import skipping
from sportello.project.stories import ActionStep, LoopStep, OrStep, Rule, Story, UserStep

AnyStory = TypeVar("AnyStory", bound=Story)


def add_trigger_rules(project: Project, intents: Sequence[Entry], problems: Problems) -> Project:
    rules: list[Rule] = []
    stories: list[Story] = []
    for intent in intents:
        with skipping(problems):
            if action := intent.details.text("triggers"):
                rule = _trigger_rule(intent, action, project)
                replies = list(_replies(project.stories, intent.name))
                if any(reply[:1] != [action] for reply in replies):
                    # Stories outranked MappingPolicy, and a rule may not be contradicted.
                    stories.append(Story(name=rule.name, steps=rule.steps, place=rule.place))
                elif any(len(reply) > 1 for reply in replies):
                    rules.append(rule.model_copy(update={"wait_for_user_input": False}))
                else:
                    rules += [rule, *_inside_forms(rule, action, project)]
    return replace(project, rules=(*project.rules, *rules), stories=(*project.stories, *stories))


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
    return replace(
        project,
        domain=domain.model_copy(update={"actions": actions}),
        stories=_renamed(project.stories, renamed),
        rules=_renamed(project.rules, renamed),
        test_stories=_renamed(project.test_stories, renamed),
    )


def _renamed(stories: tuple[AnyStory, ...], renamed: dict[str, str]) -> tuple[AnyStory, ...]:
    def rename(story: AnyStory) -> AnyStory:
        steps = tuple(
            ActionStep(name=renamed[step.name], place=step.place)
            if isinstance(step, ActionStep) and step.name in renamed
            else step
            for step in story.steps
        )
        return story.model_copy(update={"steps": steps})

    return tuple(map(rename, stories))


def _trigger_rule(intent: Entry, action: str, project: Project) -> Rule:
    place = intent.details.place("triggers")
    loop = [LoopStep(name=action, place=place)] if action in project.domain.forms else []
    steps = (UserStep(intent=intent.name, place=place), ActionStep(name=action, place=place), *loop)
    return Rule(name=f"{intent.name} triggers {action}", steps=steps, place=place)


def _inside_forms(rule: Rule, action: str, project: Project) -> Iterator[Rule]:
    """After a general rule a form asks its question again; after a trigger, it just listened."""
    if action not in project.domain.forms:
        for form in project.domain.forms:
            yield rule.model_copy(update={"condition": (LoopStep(name=form, place=rule.place),)})


def _replies(stories: Sequence[Story], intent: str) -> Iterator[list[str]]:
    """The actions that follow the intent in stories, where it is not a form's answer."""
    for story in stories:
        reply: list[str] | None = None
        loop = None
        for step in (*story.steps, UserStep()):
            if isinstance(step, UserStep | OrStep):
                if reply:
                    yield reply
                options = step.options if isinstance(step, OrStep) else (step,)
                has_it = any(
                    isinstance(each, UserStep) and each.intent == intent for each in options
                )
                reply = [] if has_it else None
            elif isinstance(step, LoopStep):
                loop = step.name
            elif isinstance(step, ActionStep) and reply is not None:
                reply = None if not reply and step.name == loop else [*reply, step.name]
