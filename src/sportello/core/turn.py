"""The record of one turn. `--debug`, the interaction log and the monitor all show this."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import uuid4

from sportello.core.events import BotUttered, Event, event_from_json
from sportello.core.jsontext import JsonObject

Outcome = Literal["generated", "fast_reply", "incomplete"]

StepKind = Literal[
    "guard",  # name: the guard. detail: stage, and on a hit verdict, mode, reason
    "understand",  # name: the intent. detail: confidence, ranking, entities
    "read",  # name: the reader. detail: commands, question (what was being asked)
    "stack",  # name: the open task after the turn. detail: frames (kind, task, status, step, asked)
    "slot",  # name: the slot. detail: value, mapping (in words). place: the mapping
    "decide",  # name: the chosen action. detail: winner, votes. place: the winning rule
    "action",  # name: the action. detail: rejected, when it declined to run
    "call",  # name: a custom action, validator or tool. detail: events, replies (counts)
    "form",  # name: the form. detail: status (started, asked, finished, abandoned, failed), slot
    # status: started, step, asked, interrupted, resumed, completed, cancelled or failed
    "flow",  # name: the flow. detail: status, step, slot, context. place: the step
    "repair",  # name: the kind of repair. detail: reason, why (its code and values)
    "search",  # name: "documents". detail: query, answerable
    "generate",  # name: the language model. detail: citations, token counts
    "limit",  # name: the limit that ended the turn
]


@dataclass(slots=True)
class Step:
    kind: StepKind
    name: str
    detail: JsonObject = field(default_factory=dict)
    place: str | None = None
    error: str | None = None
    started_ms: float = 0.0
    duration_ms: float = 0.0


@dataclass(frozen=True, slots=True)
class Vote:
    """What one policy would do next; a `decide` step lists one for each policy."""

    policy: str
    action: str | None = None
    confidence: float = 0.0
    reason: str = ""
    place: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """A document that a search found. Its text is never kept in the record."""

    id: str
    source: str = ""
    title: str = ""
    url: str = ""
    type: str = ""
    origin: str = ""
    wp_id: str = ""
    score: float | None = None
    cited: bool = False


@dataclass(frozen=True, slots=True)
class ToolCall:
    """A tool, custom action or form that ran."""

    name: str
    input: Any = None
    output: Any = None


@dataclass(eq=False)
class Turn:
    conversation_id: str
    text: str | None = None
    channel: str = "rest"
    message_id: str | None = None
    """The sender's own id for the message; a repeat gets the first turn back."""
    push: bool = False
    """Nobody waits for the replies, so the store queues them for `channel`."""
    id: str = field(default_factory=lambda: uuid4().hex)
    received_at: float = field(default_factory=time.time)
    duration_ms: float | None = None
    outcome: Outcome = "incomplete"

    events: list[Event] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    intent: str | None = None
    confidence: float | None = None
    entities: list[JsonObject] = field(default_factory=list)
    slots: JsonObject = field(default_factory=dict)
    """The slots that have a value after the turn."""
    active_loop: str | None = None
    """The form or flow that is open after the turn."""
    fell_back: bool = False
    """The message was not understood, or no rule, story or document answered it."""

    guards_ran: bool = False
    input_verdict: str | None = None
    output_verdict: str | None = None
    generated: str | None = None
    """The answer from documents or a model, before any guard changed it."""
    sources: list[Source] | None = None
    """`None` when no search ran; empty when one ran and found nothing to go on."""
    tools: list[ToolCall] = field(default_factory=list)

    is_repeat: bool = False
    """The message was delivered again, and this is the stored turn."""
    _clock: float = field(default_factory=time.perf_counter, repr=False)
    language: str | None = None
    """The conversation's language after the turn, if the assistant has several."""

    @property
    def replies(self) -> list[BotUttered]:
        return [event for event in self.events if isinstance(event, BotUttered)]

    @property
    def reply_text(self) -> str:
        return "\n\n".join(reply.text for reply in self.replies if reply.text)

    @property
    def failures(self) -> list[Step]:
        return [step for step in self.steps if step.error]

    @property
    def elapsed_ms(self) -> float:
        return round((time.perf_counter() - self._clock) * 1000, 3)

    def note(self, kind: StepKind, name: str, place: object = None, **detail: Any) -> Step:
        """Records something that took no time worth measuring."""
        step = Step(kind, name, detail, str(place) if place else None, started_ms=self.elapsed_ms)
        self.steps.append(step)
        return step

    @contextmanager
    def step(self, kind: StepKind, name: str, **detail: Any) -> Iterator[Step]:
        """Records and times the enclosed work."""
        step = self.note(kind, name, **detail)
        try:
            yield step
        finally:
            step.duration_ms = round(self.elapsed_ms - step.started_ms, 3)

    def to_json(self) -> JsonObject:
        """The whole record, ready for `jsontext.dumps`, which unpacks the dataclasses in it."""
        data = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return data | {"events": [event.to_json() for event in self.events]}

    @classmethod
    def from_json(cls, data: JsonObject) -> "Turn":
        turn = cls(**data)
        turn.events = [event_from_json(event) for event in data.get("events", ())]
        turn.steps = [Step(**step) for step in data.get("steps", ())]
        turn.tools = [ToolCall(**call) for call in data.get("tools", ())]
        if data.get("sources"):
            turn.sources = [Source(**source) for source in data["sources"]]
        return turn
