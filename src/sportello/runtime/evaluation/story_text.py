"""The steps of a story in words, for reports and graphs, and as YAML."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from sportello.core import flows, jsontext
from sportello.core.names import ACTION_LISTEN
from sportello.project.examples import Annotation
from sportello.project.markup import write_markup
from sportello.project.nlu_export import dump_yaml
from sportello.project.stories import (
    ActionStep,
    CheckpointStep,
    EventStep,
    LoopStep,
    OrStep,
    SlotStep,
    StoryStep,
    UserStep,
)
from sportello.runtime.evaluation.stories import CheckedStory


def describe(step: StoryStep | None) -> str:
    match step:
        case None:
            return ACTION_LISTEN
        case UserStep():
            entities = ", ".join(dict.fromkeys(entity["entity"] for entity in step.entities))
            return (step.intent or step.text or "") + (f" ({entities})" if entities else "")
        case ActionStep() | CheckpointStep():
            return step.name
        case LoopStep():
            return f"form: {step.name}" if step.name else "no form"
        case SlotStep():
            values = (f"{name} = {_json(value)}" for name, value in step.values.items())
            return ", ".join((*values, *(f"{name} is set" for name in step.filled)))
        case EventStep():
            return str(step.event["event"])
        case OrStep():
            return " or ".join(map(describe, step.options))


def stories_yaml(stories: Sequence[CheckedStory]) -> str:
    """Test stories again, with a comment on each step that the model took differently."""
    lines = ['version: "3.1"', "stories:" if stories else "stories: []"]
    for story in stories:
        name = f"{story.name} ({story.place.file})" if story.place else story.name
        lines += [f"- story: {_json(name)}", "  steps:"]
        for each in story.written_steps:
            if written := _step_yaml(each.step):
                first, *rest = dump_yaml([written]).splitlines()
                note = f"  # predicted: {' '.join(each.predicted.split())}" if each.is_wrong else ""
                lines += [f"  {line}" for line in (first + note, *rest)]
        lines.append("")
    return "\n".join(lines).rstrip() + "\n"


def _step_yaml(step: StoryStep | None) -> dict[str, Any] | None:
    match step:
        case None | ActionStep():
            return {"action": describe(step)}
        case UserStep():
            return {"intent": step.intent} | _message_yaml(step)
        case LoopStep():
            return {"active_loop": step.name}
        case SlotStep():
            values = ({name: value} for name, value in step.values.items())
            return {"slot_was_set": [*values, *step.filled]}
    return None


def _message_yaml(step: UserStep) -> dict[str, Any]:
    if step.text and all("start" in entity for entity in step.entities):
        names = [field.name for field in fields(Annotation)]
        marks = (
            Annotation(**{name: entity[name] for name in names if name in entity})
            for entity in step.entities
        )
        return {"user": write_markup(step.text, tuple(marks))}
    entities = [
        {entity["entity"]: entity.get("value")}
        | {key: entity[key] for key in ("role", "group") if entity.get(key)}
        for entity in step.entities
    ]
    return {"entities": entities} if entities else {}


def _json(value: Any) -> str:
    return jsontext.dumps(value).decode()


def describe_step(step: flows.FlowStep) -> str:
    match step:
        case flows.ActionStep():
            return step.action
        case flows.CollectStep():
            return f"collect {step.slot}"
        case flows.SetSlotsStep():
            return f"set {', '.join(step.values)}"
        case flows.CallStep() | flows.LinkStep():
            return f"{step.kind} {step.flow}"
    return "noop"
