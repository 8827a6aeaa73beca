"""`stories:` and `rules:` in a YAML file."""

from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from sportello.core.domain import Intent, Variation
from sportello.core.errors import Problems, did_you_mean
from sportello.core.jsontext import JsonObject
from sportello.project.codes import BAD_STEP
from sportello.project.examples import Annotation, Example
from sportello.project.markup import entity_json, parse_markup
from sportello.project.model import Project
from sportello.project.nodes import YamlList, YamlMap, plain, skipping
from sportello.project.stories import (
    ActionStep,
    CheckpointStep,
    LoopStep,
    OrStep,
    Rule,
    SlotStep,
    Story,
    StoryStep,
    UserStep,
    map_steps,
)

_STORY_KEYS = ("story", "steps", "metadata")
_RULE_KEYS = ("rule", "steps", "metadata", "condition", "conversation_start", "wait_for_user_input")
_STEP_KEYS = ("intent", "user", "action", "slot_was_set", "active_loop", "checkpoint", "or")
_ENTITY_DETAILS = ("role", "group")

_BOT, _USER = "bot: ", "user: "


def read_stories(file: YamlMap, problems: Problems) -> list[Story]:
    stories = []
    entries = file.sequence("stories")
    for index in entries.positions():
        with skipping(problems):
            entry = entries.mapping(index)
            entry.warn_of_unknown_keys(_STORY_KEYS, problems)
            name, steps = entry.text("story") or "", _steps(entry, "steps", problems)
            stories.append(Story(name=name, steps=steps, place=entry.place()))
    return stories


def read_rules(file: YamlMap, problems: Problems) -> list[Rule]:
    rules = []
    entries = file.sequence("rules")
    for index in entries.positions():
        with skipping(problems):
            rules.append(_rule(entries.mapping(index), problems))
    return rules


def _rule(entry: YamlMap, problems: Problems) -> Rule:
    entry.warn_of_unknown_keys(_RULE_KEYS, problems)
    condition = []
    for step in _steps(entry, "condition", problems):
        if not isinstance(step, SlotStep | LoopStep):
            message = 'A condition can only be "active_loop" or "slot_was_set".'
            raise BAD_STEP.error(message, step.place, 'Move it under "steps:".')
        condition.append(step)
    return Rule(
        name=entry.text("rule") or "",
        steps=_steps(entry, "steps", problems),
        condition=tuple(condition),
        conversation_start=entry.flag("conversation_start", False),
        wait_for_user_input=entry.flag("wait_for_user_input", True),
        place=entry.place(),
    )


def _steps(entry: YamlMap, key: str, problems: Problems) -> tuple[StoryStep, ...]:
    steps = []
    entries = entry.sequence(key)
    for index in entries.positions():
        with skipping(problems):
            if step := _step(entries.mapping(index), problems):
                steps.append(step)
    return tuple(steps)


def _step(entry: YamlMap, problems: Problems) -> StoryStep | None:
    place = entry.place()
    if "intent" in entry or "user" in entry:
        entry.warn_of_unknown_keys(("intent", "user", "entities", "metadata"), problems)
        return _user_step(entry, problems)
    if "checkpoint" in entry:
        conditions = _slot_step(entry).values
        return CheckpointStep(name=entry.name("checkpoint"), conditions=conditions, place=place)
    kind = next((key for key in ("or", "action", "bot", *_STEP_KEYS) if key in entry), None)
    if kind and len(entry) > 1:
        _warn_of_joined_steps(entry, kind, problems)
    match kind:
        case "action":
            return ActionStep(name=entry.name("action"), place=place)
        case "slot_was_set":
            return _slot_step(entry)
        case "active_loop":
            return LoopStep(name=entry.text("active_loop"), place=place)
        case "or":
            return _or_step(entry, problems)
        case "bot":
            return ActionStep(name=response_name(entry.name("bot")), place=place)
        case None if entry.keys() - {"metadata"}:
            key = next(iter(entry))
            fix = did_you_mean(key, _STEP_KEYS, f"A step is one of {', '.join(_STEP_KEYS)}.")
            problems.warn(BAD_STEP, f'The step "{key}" is not known and is skipped.', place, fix)
    return None


def _warn_of_joined_steps(entry: YamlMap, kind: str, problems: Problems) -> None:
    for key in entry:
        if key not in (kind, "metadata"):
            message = f'"{key}" has no effect inside the "{kind}" step.'
            problems.warn(BAD_STEP, message, entry.place(key), 'Start each step with "- ".')


def _or_step(entry: YamlMap, problems: Problems) -> OrStep:
    steps = _steps(entry, "or", problems)
    options = tuple(step for step in steps if isinstance(step, UserStep | SlotStep))
    if not options or len(options) < len(steps):
        message = '"or" must list "intent" or "slot_was_set" steps, and no others.'
        raise BAD_STEP.error(message, entry.place(), "Write a story for each path instead.")
    return OrStep(options=options, place=entry.place())


def _user_step(entry: YamlMap, problems: Problems) -> UserStep:
    place = entry.place()
    marked = (entry.text("user") or "").strip()
    text, annotations = parse_markup(marked, problems, place)
    intent = entry.name("intent") if entry.get("intent") is not None or not text else None
    listed = entry.sequence("entities")
    entities = [entity for index in listed.positions() for entity in _entities(listed, index)]
    return UserStep(
        intent=intent and intent.removeprefix("/"),
        entities=tuple([entity_json(annotation) for annotation in annotations] or entities),
        text=text or None,
        place=place,
    )


def _entities(listed: YamlList, index: int) -> list[JsonObject]:
    """Takes `city`, `city: Rome`, and `entity: city` with its `value`, `role` and `group`."""
    entry = listed[index]
    if not isinstance(entry, YamlMap):
        return [{"entity": listed.name(index), "value": ""}]
    details = {key: entry.text(key) for key in _ENTITY_DETAILS if entry.get(key) is not None}
    if "entity" in entry:
        return [{"entity": entry.name("entity"), "value": plain(entry.get("value", "")), **details}]
    if names := [name for name in entry if name not in _ENTITY_DETAILS]:
        return [{"entity": name, "value": entry.value(name), **details} for name in names]
    return [{"entity": name, "value": entry.value(name)} for name in entry]


def _slot_step(entry: YamlMap) -> SlotStep:
    values: dict[str, Any] = {}
    filled = []
    if isinstance(given := entry.get("slot_was_set"), YamlMap):
        return SlotStep(values=plain(given), place=entry.place())
    slots = entry.sequence("slot_was_set")
    for index in slots.positions():
        if isinstance(slots[index], YamlMap):
            values |= plain(slots[index])
        else:
            filled.append(slots.name(index))
    return SlotStep(values=values, filled=tuple(filled), place=entry.place())


def response_name(text: str) -> str:
    return _BOT + _without_slashes(text)


def name_the_words(project: Project) -> Project:
    """Makes each `bot:` text a response, and each new `user:` text an intent with one example."""
    intents, responses = dict(project.domain.intents), dict(project.domain.responses)
    examples = list(project.nlu.examples)
    intent_of = {example.text: example.intent for example in examples}

    def named(step: StoryStep) -> StoryStep:
        if isinstance(step, ActionStep) and step.name.startswith(_BOT):
            content = {"text": unquote(step.name.removeprefix(_BOT))}
            responses[step.name] = (Variation(content=content, place=step.place),)
        if not isinstance(step, UserStep) or step.intent or not step.text:
            return step
        if step.text not in intent_of:
            name = intent_of[step.text] = _USER + _without_slashes(step.text)
            marked = tuple(Annotation(**each) for each in step.entities if "start" in each)
            intents[name] = Intent(name=name, place=step.place)
            examples.append(Example(step.text, name, marked, step.place))
        return step.model_copy(update={"intent": intent_of[step.text]})

    stories, rules = map_steps(project.stories, named), map_steps(project.rules, named)
    return replace(
        project,
        domain=project.domain.model_copy(update={"intents": intents, "responses": responses}),
        nlu=replace(project.nlu, examples=tuple(examples)),
        stories=stories,
        rules=rules,
    )


def _without_slashes(text: str) -> str:
    """A slash in a name would make it a retrieval intent's."""
    return text.replace("%", "%25").replace("/", "%2F")
