"""The stack of tasks: plain data, kept between turns in one note of the conversation."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from sportello.core.domain import Domain
from sportello.core.events import Event
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.names import PATTERN_PREFIX, REQUESTED_SLOT
from sportello.core.tracker import Tracker
from sportello.dialogue.notes import FIRST_STACK, STACK

Kind = Literal["flow", "form", "rule", "policies"]
"""A frame of `policies` lets rules and stories have their say. It ends when they listen."""

Status = Literal[
    "new",  # Asked for, and not begun.
    "open",
    "paused",  # Goes on as soon as it is on top again.
    "aside",  # Another task came first, so `pattern_continue_interrupted` leads back to it.
    "submitting",  # A form is complete, and the policies run what follows it.
]

_DEEPEST = 20
_FOR_ONE_TURN = ("is_waiting", "is_accepted", "verdict")


@dataclass(eq=False)
class Frame:
    kind: Kind
    task: str = ""
    id: str = ""
    """Names this run of the task, and so its actions' idempotency keys."""
    status: Status = "new"
    context: JsonObject = field(default_factory=dict)
    """What a pattern is about."""

    given: JsonObject = field(default_factory=dict)
    """Values that were said and are not checked yet."""
    kept: JsonObject = field(default_factory=dict)
    """Its slots' values while something else may change them."""
    skipped: list[str] = field(default_factory=list)
    asked: str | None = None
    question: str = ""
    options: list[list[Any]] = field(default_factory=list)
    """The label and the value of each of the question's buttons."""
    follows_aside: bool = False
    order: list[str] = field(default_factory=list)
    """A form's slots, once its validator has asked for one that the form does not list."""

    path: list[list[str | None]] = field(default_factory=list)
    """A flow and the step that it is at, then the same for each flow that it has called."""
    answered: dict[str, list[list[str | None]]] = field(default_factory=dict)
    """The path at which each slot was collected, which a correction returns to."""
    runs: dict[str, int] = field(default_factory=dict)
    """How often each of the project's actions has run to its end."""
    has_failed: bool = False

    is_waiting: bool = False
    is_accepted: bool = False
    verdict: list[Event] | None = None
    """What a form's validator wants asked next, if it has run."""

    @property
    def is_pattern(self) -> bool:
        return self.kind == "flow" and self.task.startswith(PATTERN_PREFIX)

    @property
    def is_task(self) -> bool:
        return not (self.is_pattern or self.kind == "policies")

    def to_json(self) -> JsonObject:
        return {n: each for n, each in vars(self).items() if each and n not in _FOR_ONE_TURN}


@dataclass
class Stack:
    frames: list[Frame] = field(default_factory=list)
    offer: JsonObject | None = None
    """A question of the assistant's own, open for one message. Each option holds commands."""
    misses: int = 0
    """How many messages in a row were not understood."""

    @property
    def top(self) -> Frame | None:
        return self.frames[-1] if self.frames else None

    @property
    def tasks(self) -> list[Frame]:
        """The latest last."""
        return [each for each in self.frames if each.is_task]

    @property
    def current(self) -> Frame | None:
        return next((each for each in reversed(self.frames) if each.is_task), None)

    @property
    def offered_tasks(self) -> list[str]:
        options = self.offer["options"] if self.offer else ()
        return [e["task"] for each in options for e in each.get("commands", ()) if "task" in e]

    def find(self, frame_id: str | None) -> Frame | None:
        return next((each for each in self.tasks if each.id == frame_id), None)

    def remove(self, frame: Frame) -> None:
        self.frames = [each for each in self.frames if each is not frame]

    @classmethod
    def load(cls, tracker: Tracker, domain: Domain) -> Self:
        stored = _copied(STACK.read(tracker)) or _first_format(tracker)
        stack = cls(**stored | {"frames": [Frame(**each) for each in stored.get("frames", ())]})
        stack.follow_loop(tracker, domain)
        if stack.top and (skipped := FIRST_STACK["skipped"].read(tracker)):
            stack.top.skipped = list(skipped)
        return stack

    def follow_loop(self, tracker: Tracker, domain: Domain) -> None:
        """The active loop is the truth about forms: a rule, an action or the API may change it."""
        loop, waiting = tracker.state.loop, domain.forms.keys() | domain.decisions.keys()
        self.frames = [
            each
            for each in self.frames
            if each.kind not in {"form", "rule"}
            or (
                each.task in waiting
                and (each.status != "open" or (loop and loop.name == each.task))
            )
        ]
        if loop is None or any(each.task == loop.name for each in self.tasks):
            return
        form = domain.forms.get(loop.name)
        if loop.name in domain.decisions or (form and not form.is_custom_action):
            frame_id = (loop.trigger and loop.trigger.message_id) or loop.name
            asked = tracker.state.slots.get(REQUESTED_SLOT)
            self.frames.append(
                Frame("form" if form else "rule", loop.name, frame_id, "open", asked=asked)
            )

    def changes(self, tracker: Tracker) -> list[Event]:
        """The events that store it."""
        frames = [each.to_json() for each in self.frames if each.kind != "policies"]
        parts = {"frames": frames[-_DEEPEST:], "offer": self.offer, "misses": self.misses}
        stored = _copied({name: value for name, value in parts.items() if value} or None)
        outdated = [event for note in FIRST_STACK.values() for event in note.erase(tracker)]
        return outdated + ([] if stored == STACK.read(tracker) else [STACK.write(stored)])


def pattern(name: str, /, **context: Any) -> Frame:
    return Frame("flow", PATTERN_PREFIX + name, context=context)


def _copied(data: Any) -> Any:
    """Events never change, and frames do."""
    return data and loads(dumps(data))


def _first_format(tracker: Tracker) -> JsonObject:
    """What release 1.0 kept in several notes."""
    frames = [
        {
            "kind": "form",
            "task": each["form"],
            "id": each["message_id"] or each["form"],
            "status": "aside" if each["ask_first"] else "paused",
            "kept": each["slots"],
            "skipped": each["skipped"] or [],
        }
        for each in FIRST_STACK["tasks"].read(tracker) or ()
    ]
    stored: JsonObject = {"frames": frames, "misses": FIRST_STACK["misses"].read(tracker) or 0}
    if (about := FIRST_STACK["offer"].read(tracker)) == "person":
        stored["offer"] = yes_or_no(about, [{"command": "hand_over"}], [])
    elif about and frames:
        resume = {"command": "start_task", "task": frames[-1]["task"]}
        stored["offer"] = yes_or_no(about, [resume], [{"command": "cancel"}])
    return stored


def yes_or_no(about: str, yes: list[JsonObject], no: list[JsonObject]) -> JsonObject:
    options = [{"value": True, "commands": yes}, {"value": False, "commands": no}]
    return {"kind": "offer", "about": about, "options": options}
