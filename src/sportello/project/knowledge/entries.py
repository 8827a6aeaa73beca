"""The intents, responses, rules and conversations of a knowledge folder, merged by name."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sportello.core.decision import Decision, DecisionSlot
from sportello.core.domain import Variation
from sportello.core.errors import Place, Problems, did_you_mean
from sportello.core.names import GOAL_SLOT
from sportello.project.codes import DEFINED_TWICE, UNKNOWN_ACTION
from sportello.project.examples import Example
from sportello.project.layout import shown
from sportello.project.markup import parse_example
from sportello.project.nlu_yaml import example_lines
from sportello.project.nodes import YamlMap, plain, skipping
from sportello.project.stories import ActionStep, SlotStep, Story, StoryStep, UserStep
from sportello.project.yaml_file import read_yaml

OPERATION_PREFIX = "__"
PLACEHOLDER = re.compile(r"\{([^\W\d]\w*)\}")

_ASSIGNMENT = re.compile(r"\{(\w+)=([^{}]*)\}")
_RULE_KEYS = ("slots", "wait", "cases", "fallback", "default", "set_slots", "description")
_SLOT_TYPES: dict[str, Any] = {
    **dict.fromkeys(("string", "str", "text"), "string"),
    **dict.fromkeys(("number", "int", "integer", "float"), "number"),
    **dict.fromkeys(("boolean", "bool"), "boolean"),
}

_BY_NAME = ("responses", "rules", "conversations")


def read_examples(intent: str, block: YamlMap, problems: Problems) -> Iterator[Example]:
    for text, place in example_lines(block, problems):
        example = parse_example(text, intent, problems, place)
        entities = tuple(replace(each, entity=each.entity.upper()) for each in example.entities)
        yield replace(example, entities=entities)


def as_template(variation: Variation) -> Variation:
    """Moves each `{SLOT=value}` out of the text, so that only a template can ever set a slot."""
    content = dict(variation.content)
    assigned = {name: value.strip() for name, value in _ASSIGNMENT.findall(content.get("text", ""))}
    if assigned:
        content["text"] = re.sub(" {2,}", " ", _ASSIGNMENT.sub("", content["text"])).strip()
    return variation.model_copy(update={"content": content, "sets_slots": assigned, "unset_as": ""})


def read_decision(intent: str, rules: YamlMap, problems: Problems) -> Decision:
    rule = rules.mapping(intent)
    rule.warn_of_unknown_keys(_RULE_KEYS, problems)
    slots, cases = rule.mapping("slots"), rule.mapping("cases")
    return Decision(
        name=f"answer_{intent}",
        intent=intent,
        slots=tuple(_decision_slot(name, slots.mapping(name), problems) for name in slots),
        wait=rule.text("wait"),
        cases={value: cases.name(value) for value in cases},
        fallback=rule.text("fallback"),
        default=rule.text("default"),
        set_slots=plain(rule.mapping("set_slots")),
        place=rules.place(intent),
    )


def replies_of(decision: Decision) -> list[str]:
    replies = (decision.wait, *decision.cases.values(), decision.fallback, decision.default)
    return [name for name in replies if name]


def read_conversation(
    name: str, conversations: YamlMap, responses: Collection[str], problems: Problems
) -> Story:
    steps: list[StoryStep] = []
    turns = conversations.mapping(name).sequence("steps")
    for index in turns.positions():
        with skipping(problems):
            steps += _turn(turns.mapping(index), responses, problems)
    return Story(name=name, steps=tuple(steps), place=conversations.place(name))


def _decision_slot(name: str, entry: YamlMap, problems: Problems) -> DecisionSlot:
    entry.warn_of_unknown_keys(("required", "type", "entity", "description"), problems)
    if (kind := (entry.text("type") or "string").lower()) not in _SLOT_TYPES:
        raise entry.wrong("type", '"string", "number" or "boolean"')
    return DecisionSlot(
        name=name,
        entity=(entry.text("entity") or name).upper(),
        type=_SLOT_TYPES[kind],
        required=entry.flag("required", False),
    )


def _turn(turn: YamlMap, responses: Collection[str], problems: Problems) -> list[StoryStep]:
    turn.warn_of_unknown_keys(("user", "bot", "goal", "description"), problems)
    place, intent, reply = turn.place(), turn.text("user"), turn.text("bot")
    if reply and reply not in responses and not reply.startswith(OPERATION_PREFIX):
        # Learning the turn without its reply would teach the assistant to say nothing.
        message = f'The response "{reply}" is not defined, so this step is skipped.'
        fix = did_you_mean(reply, responses, "Add it under responses.")
        problems.warn(UNKNOWN_ACTION, message, turn.place("bot"), fix)
        return []
    steps: list[StoryStep] = [UserStep(intent=intent, place=place)] if intent else []
    if reply:
        steps.append(ActionStep(name=reply, place=place))
    if goal := turn.text("goal"):
        steps.append(SlotStep(values={GOAL_SLOT: goal}, place=place))
    return steps


@dataclass
class Sources:
    intents: dict[str, list[YamlMap]] = field(default_factory=dict)
    """Each intent's blocks; within one of the two folders it may have several."""
    responses: dict[str, YamlMap] = field(default_factory=dict)
    """The mapping that holds the definition of each name; so too for rules and conversations."""
    rules: dict[str, YamlMap] = field(default_factory=dict)
    conversations: dict[str, YamlMap] = field(default_factory=dict)


def read_sources(folder: Path, files: Sequence[Path], problems: Problems) -> Sources:
    """Later files win, and those of `training_data/` come last."""
    sources = Sources()
    for path in files:
        with skipping(problems):
            file = read_yaml(path, problems, shown(folder, path))
            file.warn_of_unknown_keys(("nlu", *_BY_NAME, "version", "description"), problems)
            for name, block in _intent_blocks(file, problems):
                _add_intent(name, block, sources, problems)
            for kind in _BY_NAME:
                _add_named(file.mapping(kind), getattr(sources, kind), problems)
    return sources


def _intent_blocks(file: YamlMap, problems: Problems) -> Iterator[tuple[str, YamlMap]]:
    blocks = file.mapping("nlu").sequence("intents")
    for index in blocks.positions():
        with skipping(problems):
            yield blocks.mapping(index).name("intent"), blocks.mapping(index)


def _add_intent(name: str, block: YamlMap, sources: Sources, problems: Problems) -> None:
    blocks = sources.intents.setdefault(name, [])
    if blocks and blocks[0].file.split("/")[0] != block.file.split("/")[0]:
        _warn_of_clash(name, block.place(), blocks[0].place(), problems)
        blocks.clear()
    blocks.append(block)


def _add_named(section: YamlMap, merged: dict[str, YamlMap], problems: Problems) -> None:
    for name in section:
        if name in merged:
            _warn_of_clash(name, section.place(name), merged[name].place(name), problems)
        merged[name] = section


def _warn_of_clash(name: str, place: Place, replaced: Place, problems: Problems) -> None:
    message = f'"{name}" replaces the one at {replaced}.'
    problems.warn(DEFINED_TWICE, message, place, "Rename one to keep both.")
