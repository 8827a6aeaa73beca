"""What a turn's record says in a word or two, so that the monitor can count and filter by it."""

from typing import Literal

from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import PATTERN_PREFIX
from sportello.core.turn import Step, Turn

Origin = Literal["person", "program", "handover"]
"""A message to the assistant; a reminder or an API call; or anything between a person and an
operator, which is no turn of the assistant's. Other bots' turns have none."""
Result = Literal["documents", "handed_over", "not_answered", "not_understood"]

_FLOW_STATUSES = {
    "started": "started",
    "asked": "asked",
    "completed": "finished",
    "cancelled": "abandoned",
    "failed": "failed",
}


def marks(turn: Turn) -> JsonObject:
    """The columns of `sportello_turns` that sum the record up."""
    tasks, result = _task_steps(turn), _result(turn)
    is_chosen_by_intent = not (
        result == "documents" or _needs_no_intent(turn) or _answers_a_task(turn, tasks)
    )
    return {
        "origin": _origin(turn),
        "result": result,
        "read_by_llm": bool(_steps(turn, "read", "llm")),
        "confidence": _storable(turn.confidence) if is_chosen_by_intent else None,
        "forms": dumps(tasks).decode() if tasks else None,
    }


def _steps(turn: Turn, kind: str, name: str | None = None) -> list[Step]:
    return [step for step in turn.steps if step.kind == kind and name in (None, step.name)]


def _origin(turn: Turn) -> Origin:
    was_typed = any(isinstance(e, UserUttered) and not e.is_external for e in turn.events)
    was_heard = _steps(turn, "decide") or _steps(turn, "read")
    is_paused = was_typed and not (turn.replies or turn.failures or was_heard)
    if (
        is_paused
        or any(step.name.startswith("handoff_") for step in _steps(turn, "repair"))
        or any("operator" in e.metadata for e in turn.events if not isinstance(e, UserUttered))
    ):
        return "handover"
    return "person" if was_typed or turn.outcome == "incomplete" else "program"


def _result(turn: Turn) -> Result | None:
    if _steps(turn, "repair", "handoff"):
        return "handed_over"
    if not (searches := _steps(turn, "search")):
        return "not_understood" if turn.fell_back else None
    if turn.fell_back or turn.output_verdict or searches[-1].detail.get("outcome") == "offer":
        return "not_answered"
    # Without sources, a language model answered from a tool.
    return "documents" if turn.sources else None


def _task_steps(turn: Turn) -> list[list[str | None]]:
    """`[task, status, slot]`, with a flow's progress in the words that forms use."""
    found: list[list[str | None]] = []
    for step in turn.steps:
        kind, status, slot = step.kind, step.detail.get("status"), step.detail.get("slot")
        if kind == "form":
            found.append([step.name, status, slot])
        elif kind == "flow" and _is_task(step) and status in _FLOW_STATUSES:
            found.append([step.name, _FLOW_STATUSES[status], slot])
    return found


def _is_task(flow: Step) -> bool:
    """A pattern is a repair, and a flow that another has called is a part of that one."""
    return not (flow.name.startswith(PATTERN_PREFIX) or flow.detail.get("is_called"))


def _needs_no_intent(turn: Turn) -> bool:
    commands = [each for step in _steps(turn, "read") for each in step.detail.get("commands", ())]
    return bool(commands) and not (turn.fell_back or any("intent" in each for each in commands))


def _answers_a_task(turn: Turn, tasks: list[list[str | None]]) -> bool:
    """Then the message's intent decided nothing, however unsure it was."""
    statuses = {status for _, status, _ in tasks}
    has_moved_on = bool(statuses and _steps(turn, "slot")) or "finished" in statuses
    return has_moved_on and "started" not in statuses and not turn.fell_back


def _storable(confidence: float | None) -> float | None:
    """A payload can claim any confidence, and MariaDB refuses infinity and NaN."""
    return float(confidence) if confidence is not None and abs(confidence) < 1e300 else None
