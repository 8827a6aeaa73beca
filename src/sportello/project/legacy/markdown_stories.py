"""Rasa 1.x stories and end-to-end tests in Markdown."""

import json
import re

from sportello.core import jsontext
from sportello.core.errors import Place, Problems, SportelloError
from sportello.core.events import event_from_json
from sportello.core.jsontext import JsonObject
from sportello.project.codes import BAD_STEP, IGNORED_LINE
from sportello.project.markup import entity_json, parse_markup
from sportello.project.nodes import skipping
from sportello.project.stories import (
    ActionStep,
    CheckpointStep,
    EventStep,
    LoopStep,
    OrStep,
    SlotStep,
    Story,
    StoryStep,
    UserStep,
)

Line = tuple[str, Place]

_RECORDED_INSIDE_FORM = re.compile(r"[-*]\s*form:\s")
_AFTER_INTENT = re.compile(r"[{:]|\sOR\s")
_AFTER_NAME = re.compile(r"\{")
_EVENTS = (
    *("restart", "reset_slots", "rewind", "undo", "pause", "resume", "followup"),
    *("session_started", "form_validation", "loop_interrupted", "action_execution_rejected"),
)
_NO_FORM = ("", "null", "None")
"""Rasa 1.x did not check a form's name, so stories with a quoted "null" trained."""
_EVENTS_WITHOUT_BEARING = ("reminder", "cancel_reminder", "export", "bot", "agent")


def read_markdown_stories(lines: list[Line], problems: Problems) -> list[Story]:
    stories: list[tuple[str, Place, list[StoryStep]]] = []
    for line, place in lines:
        if line.startswith("#"):
            stories.append((line.strip("# "), place, []))
        elif not line.startswith(("*", "-", ">")):
            fix = 'Start a message with "* " and an action with "- ".'
            problems.warn(IGNORED_LINE, f'The line "{line[:60]}" is skipped.', place, fix)
        elif not stories:
            fix = 'Put "## its name" above it.'
            problems.error(BAD_STEP, "This step belongs to no story.", place, fix)
            stories.append(("", place, []))
        elif line.strip("*-> ") and not _RECORDED_INSIDE_FORM.match(line):
            with skipping(problems):
                if step := _step(line[0], line[1:].strip(), place, problems):
                    stories[-1][2].append(step)
    return [
        Story(name=name, steps=tuple(steps), place=place) for name, place, steps in stories if steps
    ]


def _step(sign: str, line: str, place: Place, problems: Problems) -> StoryStep | None:
    if sign == "*":
        return _messages(line, place, problems)
    name, values, rest = _name_and_values(line, _AFTER_NAME, place)
    if rest:
        problems.warn(IGNORED_LINE, f'"{rest[:60]}" is skipped.', place, "Write one step a line.")
    if sign == ">":
        return CheckpointStep(name=name, conditions=values, place=place)
    if name == "slot":
        return SlotStep(values=values, place=place)
    if name in ("form", "active_loop"):
        form = str(values.get("name") or "")
        return LoopStep(name=None if form in _NO_FORM else form, place=place)
    if name in _EVENTS:
        return _event(values | {"event": name}, place)
    return None if name in _EVENTS_WITHOUT_BEARING else ActionStep(name=name, place=place)


def _event(event: JsonObject, place: Place) -> EventStep:
    try:
        event_from_json(event)
    except SportelloError as error:
        raise BAD_STEP.error(error.problems[0].message, place) from None
    return EventStep(event=event, place=place)


def _messages(line: str, place: Place, problems: Problems) -> UserStep | OrStep:
    """`greet`, `inform{"city": "Rome"} OR deny`, or in a test `inform: to [Rome](city)`."""
    options = []
    while line:
        name, values, line = _name_and_values(line, _AFTER_INTENT, place)
        text, entities = None, _entities(values)
        if line.startswith(":"):
            (text, marked), line = _typed(line[1:].strip(), place, problems), ""
            entities = marked or entities
        elif line and not line.startswith("OR "):
            fix = 'Join intents with "OR", and put ":" before what the person types.'
            raise BAD_STEP.error(f'"{line[:60]}" cannot follow an intent.', place, fix)
        line = line.removeprefix("OR ")
        intent = name.removeprefix("/").partition("@")[0]
        options.append(UserStep(intent=intent, entities=entities, text=text or None, place=place))
    return options[0] if len(options) == 1 else OrStep(options=tuple(options), place=place)


def _typed(marked: str, place: Place, problems: Problems) -> tuple[str, tuple[JsonObject, ...]]:
    if marked.startswith("/"):
        return marked, _entities(_name_and_values(marked, _AFTER_NAME, place)[1])
    text, annotations = parse_markup(marked, problems, place)
    return text, tuple(map(entity_json, annotations))


def _entities(values: JsonObject) -> tuple[JsonObject, ...]:
    return tuple(
        {"entity": name, "value": each}
        for name, value in values.items()
        for each in (value if isinstance(value, list) else [value])
    )


def _name_and_values(
    line: str, boundary: re.Pattern[str], place: Place
) -> tuple[str, JsonObject, str]:
    """Splits `name{"key": "value"} rest`."""
    name = boundary.split(line, maxsplit=1)[0]
    rest = line[len(name) :].strip()
    if not name.strip():
        raise BAD_STEP.error("The step has no name.", place, "Name an intent or an action.")
    if not rest.startswith("{"):
        return name.strip(), {}, rest
    try:
        _, end = json.JSONDecoder().raw_decode(rest)
        return name.strip(), jsontext.loads(rest[:end]), rest[end:].strip()
    except (ValueError, RecursionError):
        fix = 'Write {"name": "value"}, with double quotes.'
        raise BAD_STEP.error(f"{rest[:60]} is not valid JSON.", place, fix) from None
