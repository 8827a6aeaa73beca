"""Shows a turn in the terminal: its replies, and with `--debug` the reasons for them."""

import json
from collections.abc import Iterator
from typing import Any

import typer

from sportello.core.commands import command_from_json
from sportello.core.events import BotUttered, Event, SlotSet
from sportello.core.jsontext import JsonObject
from sportello.core.turn import Step, Turn, Vote
from sportello.dialogue.notes import is_note

_VALUE_WIDTH = 100


def reply_lines(reply: BotUttered, first_button: int = 1) -> Iterator[str]:
    if reply.text:
        yield typer.style(reply.text, fg="cyan")
    for part in ("image", "attachment", "elements", "custom"):
        value = reply.data.get(part)
        if value and not (part == "attachment" and value == reply.data.get("image")):
            shown = value if isinstance(value, str) else _json(value)
            yield typer.style(f"[{part}] {shown}", fg="cyan")
    for number, button in enumerate(reply.buttons, first_button):
        yield f"  {typer.style(str(number), bold=True)}: {button.get('title')}"


def explanation(turn: Turn) -> Iterator[str]:
    for step in turn.steps:
        if lines := list(_step_lines(step)):
            label = typer.style(f"{step.kind:<11}", fg="magenta")
            time = _dim(f"  {step.duration_ms:.1f} ms") if step.duration_ms >= 0.1 else ""
            yield f"  {label}{lines[0]}{time}"
            yield from (f"{'':<13}{line}" for line in lines[1:])
        if step.error:
            yield f"{'':<13}{typer.style(step.error, fg='red')}"
    yield f"  {typer.style('events     ', fg='magenta')}{', '.join(map(_event, turn.events))}"


def _step_lines(step: Step) -> Iterator[str]:
    detail, name = step.detail, typer.style(step.name, bold=True)
    place = _dim(f"  {step.place}") if step.place else ""
    match step.kind:
        case "understand":
            others = (f"{each['name']} {each['confidence']:.2f}" for each in detail["ranking"][1:4])
            yield f"{name} {detail['confidence'] or 0:.2f}  {_dim(', '.join(others))}"
            yield from map(_entity, detail["entities"])
        case "read" if "commands" in detail:
            asked = _dim(f"  in answer to {detail['question']}") if detail.get("question") else ""
            yield name + asked
            yield from (_command(each, step.name) for each in detail["commands"])
        case "stack":
            yield from map(_frame, reversed(detail["frames"]))
        case "flow":
            at = f" {detail['step']}" if detail["status"] == "step" else ""
            slot = f" for {detail['slot']}" if detail["status"] == "asked" else ""
            yield f"{name} {detail['status']}{at}{slot}{place}"
        case "repair" if "reason" in detail:
            yield f"{name}  {detail['reason']}{place}"
        case "slot":
            yield f"{name} = {_short(detail['value'])}  by {detail['mapping']}{place}"
        case "decide":
            yield f"{name}  by {detail['winner']}: {detail['reason']}{place}"
            yield from (_vote(vote, detail["winner"]) for vote in detail["votes"])
        case "action" if not detail:
            return
        case "guard" if "verdict" not in detail:
            return
        case _:
            facts = (
                f"{key}: {_short(value)}"
                for key, value in detail.items()
                if value is not None and key != "why"
            )
            yield f"{name}  {', '.join(facts)}{place}"


def _command(data: JsonObject, reader: str) -> str:
    command = command_from_json(data)
    words = f"  from {_short(command.words)}" if command.words else ""
    other = f"  by {command.reader}" if command.reader not in ("", reader) else ""
    doubt = typer.style(" doubtful", fg="yellow") if command.is_doubtful else ""
    return f"  {command} {command.confidence:.2f}{doubt}{_dim(words + other)}"


def _frame(frame: JsonObject) -> str:
    step = f" at {frame['step']}" if frame.get("step") else ""
    asked = f", waiting for {frame['asked']}" if frame.get("asked") else ""
    task = typer.style(frame["task"], bold=True)
    return f"{task} {_dim(frame['kind'])} {frame['status']}{step}{asked}"


def _vote(vote: Vote, winner: str) -> str:
    if vote.action is None:
        return _dim(f"  {vote.policy} abstains")
    mark = "✓" if vote.policy == winner else " "
    line = f"{mark} {vote.policy} {vote.confidence:.2f} {vote.action}  {vote.place or ''}".rstrip()
    return line if vote.policy == winner else _dim(line)


def _entity(entity: JsonObject) -> str:
    role = "".join(f"#{entity[key]}" for key in ("role", "group") if entity.get(key))
    source = _dim(f"  {entity.get('extractor', '')}")
    return f"{entity['entity']}{role} = {_short(entity.get('value'))}{source}"


def _event(event: Event) -> str:
    if not hasattr(event, "name"):
        return event.kind
    value = ""
    if isinstance(event, SlotSet) and not is_note(event.name):  # The stack has lines of its own.
        value = f"={_short(event.value)}"
    return f"{event.kind}({event.name or 'null'}{value})"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _short(value: Any) -> str:
    text = _json(value)
    return text if len(text) <= _VALUE_WIDTH else text[: _VALUE_WIDTH - 1] + "…"


def _dim(text: str) -> str:
    return typer.style(text, dim=True)
