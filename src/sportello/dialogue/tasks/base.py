"""What forms, rules that wait and flows have in common, so that each repair is written once."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from sportello.core import events as ev
from sportello.core.jsontext import JsonObject, loads
from sportello.core.names import REQUESTED_SLOT
from sportello.core.situation import Field, Option, Question, Task
from sportello.core.slots import Slot, SlotMapping
from sportello.core.tracker import CONTINUES
from sportello.dialogue.mappings import Fill, slots_in
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.policies.base import ENGINE
from sportello.dialogue.scene import Scene
from sportello.dialogue.slot_filling import apply_fills
from sportello.dialogue.stack import Frame, Kind, pattern
from sportello.dialogue.wording import mentioned

_QUESTION_KEPT = 200


class OpenTask(ABC):
    """A frame at work. All of its state is in the frame and the slots."""

    _kinds: ClassVar[dict[Kind, type["OpenTask"]]] = {}

    def __init_subclass__(cls, kind: Kind | None = None) -> None:
        if kind:
            cls._kinds[kind] = cls

    def __init__(self, scene: Scene, frame: Frame) -> None:
        self.scene, self.frame = scene, frame

    @staticmethod
    def of(scene: Scene, frame: Frame) -> "OpenTask":
        return OpenTask._kinds[frame.kind](scene, frame)

    @staticmethod
    def current(scene: Scene) -> "OpenTask | None":
        return OpenTask.of(scene, frame) if (frame := scene.stack.current) else None

    @property
    def task(self) -> Task:
        return self.scene.repertoire.tasks[self.frame.task]

    @property
    def own_slots(self) -> Sequence[str]:
        """Those that are put back when it is dropped."""
        return [each.name for each in self.task.fields]

    @abstractmethod
    def settled(self) -> list[str]:
        """The slots that were answered or skipped, in the order of the questions."""

    @abstractmethod
    async def take(self, values: JsonObject) -> None:
        """Checks values and sets them. One that is refused leaves its slot empty."""

    @abstractmethod
    async def advance(self) -> None:
        """Does the next thing."""

    @abstractmethod
    def note(self, status: str) -> None: ...

    async def reacts_to_message(self) -> bool:
        """Whether the project's own code finds an answer where no reader did."""
        return False

    def return_to(self, slots: Iterable[str]) -> None:
        """Goes back to where these slots were answered."""
        self.frame.skipped = [each for each in self.frame.skipped if each not in slots]
        self.frame.has_failed = False

    async def skip(self, slot: str) -> None:
        self.frame.skipped.append(slot)

    def is_read_back(self, field: Field) -> bool:
        return False

    def values(self) -> JsonObject:
        frame = self.frame
        slots = {} if frame.status == "new" else self.scene.slots() | frame.kept
        return {each.name: (slots | frame.given).get(each.name) for each in self.task.fields}

    def fields(self) -> list[Field]:
        values, frame = self.values(), self.frame
        closed = self.scene.repertoire.closed_slots(frame.task) - {frame.asked, *frame.answered}
        found = (each for each in self.task.fields if each.name not in closed)
        return [self._with_buttons(replace(each, value=values[each.name])) for each in found]

    def describe(self) -> Task:
        return replace(self.task, fields=tuple(self.fields()), asked=self.frame.asked)

    def question(self) -> Question | None:
        frame = self.frame
        if frame.asked is None or frame.status != "open":
            return None
        field = next((each for each in self.fields() if each.name == frame.asked), None)
        field = field or self._with_buttons(self.scene.repertoire.field(frame.asked))
        if self.is_read_back(field):
            field = replace(field, kind="bool")
            return Question("read_back", field, frame.question, follows_aside=frame.follows_aside)
        return Question("slot", field, frame.question)

    @property
    def is_unanswered(self) -> bool:
        """Nothing has been given since it asked, so its question still stands."""
        frame = self.frame
        is_asking = frame.status == "open" and not (frame.has_failed or frame.given)
        is_empty = frame.asked is not None and self.scene.slots().get(frame.asked) is None
        return is_asking and is_empty and frame.verdict is None

    def give(self, values: JsonObject) -> None:
        """A read-back is answered only when it has just been made, and so never in this way."""
        read_backs, question = self.scene.repertoire.read_backs(self.frame.task), self.question()
        if question and question.kind == "slot":  # Another step may simply collect the same slot.
            read_backs -= {question.field.name}
        self.frame.given |= {name: each for name, each in values.items() if name not in read_backs}

    async def go_on(self) -> None:
        """One step of the frame that is on top."""
        frame, stack = self.frame, self.scene.stack
        if frame.status == "aside":
            frame.status, title = "paused", self.task.title
            stack.frames.append(pattern("continue_interrupted", **self.context(title)))
        elif frame.status == "paused":
            self.take_up()
        elif frame.has_failed and frame.status == "open":
            frame.is_waiting = True
            stack.frames.append(pattern("retry", **self.context(self.task.title)))
        else:
            if frame.status == "new" and frame.is_task:
                self.set_others_aside()
            elif frame.given:
                await self.take_given()
            if stack.top is frame and not frame.is_waiting:
                await self.advance()

    async def take_given(self) -> None:
        values, self.frame.given = self.frame.given, {}
        await self.take(values)

    async def fill(self, values: JsonObject) -> None:
        """Sets slots as a mapping would, so that `action_validate_slot_mappings` sees them."""
        scene, declared = self.scene, self.scene.domain.slots
        found = [
            Fill(name, value, SlotMapping(type="from_text", place=declared[name].place))
            for name, value in values.items()
            if name in declared and value is not None
        ]
        scene.log(ev.SlotSet(name, None) for name, value in values.items() if value is None)
        scene.log(await apply_fills(scene, scene.tracker, found, "a command") if found else ())

    def context(self, title: str) -> JsonObject:
        """What a pattern is told about it, under our names and under CALM's."""
        calms: JsonObject = {"previous_flow_name": title, "canceled_name": title, "options": title}
        calms |= {"interrupted_flow_options": title, "multiple_flows_interrupted": False}
        return {"task": title, "frame": self.frame.id, "has_acted": bool(self.frame.runs)} | calms

    def set_others_aside(self) -> None:
        for frame in self.scene.stack.tasks:
            if frame is not self.frame and frame.status in {"open", "paused"}:
                self.scene.note("switch_task", task=frame.task, other=self.frame.task)
                OpenTask.of(self.scene, frame).set_aside()

    def pause(self) -> None:
        """Steps back, so that rules see no task. Its slots stay readable."""
        if self.frame.status == "open":
            self.frame.status, slots = "paused", self.scene.slots()
            self.frame.kept = {name: slots.get(name) for name in self.own_slots}
            # Another task may leave its own yes in the slot of this one's read-back.
            if self.frame.asked in self.scene.repertoire.read_backs(self.frame.task):
                self.frame.kept[str(self.frame.asked)] = None
            self.scene.log(self.leaving())

    def set_aside(self) -> None:
        """Its slots are cleared too, as another task may share some, except in CALM's manner."""
        self.pause()
        if self.frame.status == "paused":
            self.frame.status = "aside"
            if not self._keeps_slots_aside:
                self.scene.log(self.cleared(self.own_slots))
            self.note("interrupted")

    @property
    def _keeps_slots_aside(self) -> bool:
        return self.scene.repertoire.as_in_calm and self.frame.kind == "flow"

    def take_up(self) -> None:
        """Its slots come back as they were."""
        frame, slots = self.frame, self.scene.slots()
        self.scene.note("resume", task=frame.task)
        self.set_others_aside()
        restored = [ev.SlotSet(n, each) for n, each in frame.kept.items() if slots.get(n) != each]
        self.scene.log([*self.entering(), *restored])
        frame.status, frame.kept, frame.follows_aside = "open", {}, True
        self.note("resumed")

    def drop(self) -> None:
        status = self.frame.status
        if status in {"open", "paused"} or (status == "aside" and self._keeps_slots_aside):
            self.scene.log([*self.leaving(), *self.cleared(self.own_slots)])
        self.note("cancelled")
        self.scene.stack.remove(self.frame)

    def fail(self) -> None:
        """An action of its own has failed. It stays as it is, and may be tried again."""
        self.frame.has_failed = True
        self.note("failed")
        self.scene.stack.frames.append(pattern("internal_error", error_type="action_failed"))

    def entering(self) -> list[ev.Event]:
        return []

    def leaving(self) -> list[ev.Event]:
        return []

    def cleared(self, names: Iterable[str]) -> list[ev.Event]:
        slots, declared = self.scene.slots(), self.scene.domain.slots
        initial = {name: declared[name].initial_value for name in names if name in declared}
        return [ev.SlotSet(name, each) for name, each in initial.items() if slots[name] != each]

    def has_asked(self, slot: str | None, said: Iterable[ev.Event]) -> None:
        replies = [each for each in said if isinstance(each, ev.BotUttered)]
        frame, declared = self.frame, self.scene.domain.slots.get(slot or "")
        frame.asked, frame.is_waiting = slot, True
        frame.question = (replies[-1].text or "")[-_QUESTION_KEPT:] if replies else ""
        buttons = replies[-1].buttons if replies and declared else []
        values = ((each.get("title"), _value_of(each.get("payload"), declared)) for each in buttons)
        frame.options = [[str(title), value] for title, value in values if value is not None]

    def _with_buttons(self, field: Field) -> Field:
        frame = self.frame
        if field.name != frame.asked:
            return field
        offered = [Option(*each) for each in frame.options] or _listed(field, frame.question)
        shown = {str(each.value).casefold() for each in offered}
        rest = (each for each in field.options if str(each.value).casefold() not in shown)
        return replace(field, options=(*offered, *rest))


class LoopTask(OpenTask):
    """A task that is the conversation's active loop, as rules and custom actions expect."""

    def entering(self) -> list[ev.Event]:
        return [ev.ActiveLoop(self.frame.task), ev.SlotSet(REQUESTED_SLOT, self.frame.asked)]

    def leaving(self) -> list[ev.Event]:
        if self.scene.tracker.state.loop_name != self.frame.task:
            return []
        ending = [ev.ActiveLoop(None), ev.SlotSet(REQUESTED_SLOT, None)]
        return [*ending, *(() if self.frame.is_accepted else READ_BACK.erase(self.scene.tracker))]

    def note(self, status: str) -> None:
        if status in {"cancelled", "failed", "finished"}:
            status = status.replace("cancelled", "abandoned")
            self.scene.turn.note("form", self.frame.task, status=status, slot=self.frame.asked)

    def log_run(self, events: list[ev.Event], *, is_first: bool = False) -> None:
        """To rules and stories, all runs of a loop are one, whatever came between them."""
        metadata = {} if is_first else {CONTINUES: True}
        run = ev.ActionExecuted(
            self.frame.task, ENGINE, 1.0, hide_rule_turn=True, metadata=metadata
        )
        self.scene.log([run, *events])


def frame_for_policies(scene: Scene, kind: Kind, name: str) -> Frame:
    """The frame of a loop that the policies have chosen to run. A new one goes beneath theirs."""
    frame, stack = scene.stack.current, scene.stack
    if frame and frame.task == name and frame.status == "open":
        return frame
    if kind == "rule":  # A question that is asked twice is answered once.
        stack.frames = [e for e in stack.frames if (e.kind, e.task) != (kind, name)]
    frame = Frame(kind, name, scene.outside.new_id())
    voting = stack.top if stack.top and not stack.top.is_task else None
    if voting and voting.task == name:
        frame.given, voting.given = voting.given, {}
    stack.frames.insert(len(stack.frames) - bool(voting), frame)
    return frame


def _listed(field: Field, question: str) -> list[Option]:
    """Options that the question names, all of them, have places as buttons do."""
    by_label = {each.label: replace(each, is_shown=True) for each in field.options}
    named = mentioned(by_label, question) if field.kind in {"choice", "text"} else []
    return [by_label[each] for each in named] if len(named) == len(by_label) > 1 else []


def _value_of(payload: Any, slot: Slot | None) -> Any:
    """What pressing a button would put into the slot."""
    if slot is None or not isinstance(payload, str) or not payload.startswith("/"):
        return payload
    if (values := slots_in(payload)) is not None:
        return values.get(slot.name)
    intent, brace, rest = payload[1:].partition("{")
    try:
        entities = loads(brace + rest) if brace else {}
    except ValueError:
        return None
    for mapping in slot.mappings:
        if mapping.entity in entities:
            return entities[mapping.entity]
        if intent in mapping.intent and mapping.value is not None:
            return mapping.value
    return None
