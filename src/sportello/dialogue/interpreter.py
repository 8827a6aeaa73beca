"""Applies a message's commands to the stack. It is deterministic, and reads no words.

Doubt has a cost order: asking again, a wrong question, a wrong value, a wrong submission. So
whatever could be meant two ways is asked about, and nothing that was said is dropped in silence.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sportello.core import commands as c
from sportello.core import events as ev
from sportello.core.commands import Command
from sportello.core.jsontext import JsonObject
from sportello.core.situation import Field, Situation, Task
from sportello.dialogue.mappings import fills
from sportello.dialogue.scene import Scene
from sportello.dialogue.slot_filling import apply_fills
from sportello.dialogue.stack import Frame, Kind, pattern
from sportello.dialogue.tasks import FlowTask, OpenTask
from sportello.dialogue.values import CheckFailedError
from sportello.dialogue.wording import shown

_PATTERNS: dict[type[Command], str] = {
    c.Explain: "explain",
    c.GoBack: "go_back",
    c.Skip: "skip_question",
    c.Cancel: "cancel_flow",
}
"""The commands that need a task."""
_OFFERS = {"pattern_ask_back", "pattern_clarification"}


class Interpreter:
    def __init__(self, scene: Scene, situation: Situation, message: ev.UserUttered) -> None:
        self.scene, self.situation, self.message = scene, situation, message
        self.task = OpenTask.current(scene)
        self.first: list[Frame] = []
        """Patterns, and the policies' say, in the order in which they are to run."""
        self.starts: list[Frame] = []
        self.doubts: list[Command] = []
        self._has_voted = False
        self._is_decided = False
        """The read-back is answered, so the task in hand ends before anything new begins."""

    async def obey(self, commands: Sequence[Command]) -> None:
        own, *requests = _by_task(commands)
        others = [each for each in commands if not isinstance(each, c.SetSlot | c.StartTask)]
        if self.task and requests and self._is_about(self.task.frame, requests[0][0]):
            start, *rest = requests.pop(0)
            own += rest
            # The offer's own command has no reader. Asking for the task anew is no yes to it.
            self._take_up_again(self.task, is_yes=not start.reader and not _objects(others))
        if values := [each for each in own if isinstance(each, c.SetSlot)]:
            others = await self._answer(values, others)
        for start, *rest in requests:
            self._start(start, [each for each in rest if isinstance(each, c.SetSlot)])
        for command in others:
            await self._follow(command, is_alone=len(commands) == 1)
        self._raise_doubts()
        if not self._has_voted:
            await self._fill_other_slots()
        self._arrange()

    def _is_about(self, frame: Frame, start: Command) -> bool:
        """A form that was set aside begins anew when its own intent asks for it."""
        if not (isinstance(start, c.StartTask) and start.task == frame.task):
            return False
        return frame.kind == "flow" or frame.status != "aside" or not start.intent

    def _take_up_again(self, task: OpenTask, *, is_yes: bool = False) -> None:
        frame, question = task.frame, self.situation.question
        if frame.status in {"aside", "paused"}:
            task.take_up()
        elif is_yes and question and question.about == "retry":
            frame.has_failed, frame.is_accepted = False, frame.kind == "form"

    def _raise_doubts(self) -> None:
        """They are asked back, unless another task is about to take the floor."""
        if self.doubts and not self.starts:
            self._pattern("ask_back", commands=[each.to_json() for each in self.doubts])
        elif self.doubts and isinstance(first := self.doubts[0], c.StartTask | c.SetSlot):
            self._leave_out(first.words or self._name_of(first))

    def _name_of(self, command: c.StartTask | c.SetSlot) -> str:
        if isinstance(command, c.SetSlot):
            return shown(command.value)
        return self.scene.repertoire.tasks[command.task].title

    async def _answer(self, values: list[c.SetSlot], others: list[Command]) -> list[Command]:
        """Returns the other commands, without any that contradict the answer."""
        question, task = self.situation.question, self.task
        answer = next((e for e in values if question and e.slot == question.field.name), None)
        asking, verdict = self.scene.stack.top, None
        if answer and asking and asking.is_pattern:
            values.remove(answer)
            # "No, Alex" to "change it to Jo?" is another correction, not the end of this one.
            is_mended = values and asking.task == "pattern_correction"
            if not (answer.is_doubtful or is_mended):
                asking.given[answer.slot] = answer.value
        elif answer and self._at_read_back:
            values.remove(verdict := answer)
        if task is None:
            self.scene.log(ev.SlotSet(each.slot, each.value) for each in values)
            return others
        if values:
            self._take_up_again(task)
        new, corrected = self._sorted(task, values)
        if verdict:
            others = self._confirm(task, verdict, bool(new or corrected or self.doubts), others)
        task.give(new)
        if corrected:
            self._correct(task, corrected)
        elif new and task.frame.status == "open":
            await task.take_given()
            self.scene.turn.fell_back |= self._was_noise(new)
        return others

    def _sorted(self, task: OpenTask, values: list[c.SetSlot]) -> tuple[JsonObject, JsonObject]:
        """New answers and corrections. A doubtful value is asked back, or later asked for."""
        assert self.situation.task
        new: JsonObject = {}
        corrected: JsonObject = {}
        settled, asked = task.settled(), task.frame.asked
        for command in self._with_twins(self.situation.task, values):
            name = command.slot
            field = self.situation.task.field(name) or self.scene.repertoire.field(name)
            value, is_valid = self._standard(command.value, field)
            is_change = name in settled and name != asked
            if is_change and _same(value, field.value) and value is not None:
                continue
            if not command.is_doubtful or (name == asked and not is_valid):
                (corrected if is_change else new)[name] = value
            elif value is not None and (is_change or (name == asked and field.kind != "bool")):
                self.doubts.append(replace(command, value=value))
        if early := [name for name in new if name != asked]:
            self.scene.note("early_answers", slots=", ".join(early))
        return new, corrected

    def _standard(self, value: Any, field: Field) -> tuple[Any, bool]:
        """A value that cannot be read goes on as it is, for the task to say why it is refused."""
        slot, values = self.scene.domain.slots.get(field.name), self.scene.values
        try:
            if self.task and self.task.frame.kind == "flow":
                return values.read(value, field, slot), True
            if isinstance(value, str) and (option := values.picked(field, value)):
                value = option.value
            if slot and value is not None:
                value = values.of_own_type(value, slot, field.value)
            return value, True
        except CheckFailedError:
            return value, False

    def _with_twins(self, task: Task, values: list[c.SetSlot]) -> list[c.SetSlot]:
        declared, named = self.scene.domain.slots, {each.slot: each for each in values}
        slots = [declared[each.name] for each in task.fields if each.name in declared]
        given = {name: each.value for name, each in named.items()}
        if ends := self.scene.values.ends(given, slots):
            period = named[next(iter(ends))]
            days = (replace(period, slot=name, value=day) for name, day in ends.items())
            return [*(each for each in values if each is not period), *days]
        twins = self.scene.values.twins(given, slots)
        return [*values, *(replace(named[name], slot=twin) for twin, name in twins.items())]

    def _confirm(
        self, task: OpenTask, answer: c.SetSlot, has_news: bool, others: list[Command]
    ) -> list[Command]:
        """A read-back is passed only by a sure yes that changes nothing and holds nothing back."""
        value, _ = self._standard(answer.value, Field(answer.slot, "bool"))
        value = {"true": True, "false": False}.get(str(value).lower(), value)
        if has_news or answer.is_doubtful or not isinstance(value, bool) or _objects(others):
            self.scene.note("ask_again", "no_clear_yes")
            # "Yes, cancel it" may be meant for a task that cancels something.
            return [each for each in others if not (value and isinstance(each, c.Cancel))]
        self._is_decided = value or task.frame.kind == "flow"
        if value:
            task.frame.is_accepted = True  # For this turn only: a yes is never kept for later.
        elif task.frame.kind == "flow":
            task.frame.given[answer.slot] = False
        else:
            return [c.GoBack(ask_where=True) if self.scene.repair.correct else c.Cancel(), *others]
        return others

    def _correct(self, task: OpenTask, corrected: JsonObject) -> None:
        """A correction that still waits for its own confirmation gives way to this one."""
        for frame in [e for e in self.scene.stack.frames if e.task == "pattern_correction"]:
            corrected = frame.context["corrected_slots"] | corrected
            OpenTask.of(self.scene, frame).drop()
        closed = self.scene.repertoire.closed_slots(task.frame.task)
        self._pattern(
            "correction",
            corrected_slots=corrected,
            new_slot_values=list(corrected.values()),
            is_reset_only=closed.issuperset(corrected),
        )

    def _was_noise(self, new: JsonObject) -> bool:
        """A slot took the text for want of anything better, and its check then refused it."""
        is_unknown = self.message.intent == "nlu_fallback" and not self.message.entities
        slots = self.scene.slots()
        return is_unknown and all(slots.get(name) is None for name in new)

    def _start(self, start: Command, values: list[c.SetSlot]) -> None:
        assert isinstance(start, c.StartTask)
        scene, stack = self.scene, self.scene.stack
        if start.is_doubtful:
            if self.starts or self.doubts:
                self._leave_out(start.words or self._name_of(start))
            else:
                self.doubts = [start, *values]
            return
        described = scene.repertoire.tasks[start.task]
        sure = self._with_twins(described, [each for each in values if not each.is_doubtful])
        given = {each.slot: each.value for each in sure}
        kind: Kind = "flow" if start.task in scene.domain.flows else "form"
        kind = "rule" if start.task in scene.domain.decisions else kind
        frame = self._waiting(start.task, given) if kind == "flow" or not start.intent else None
        is_meant = start.intent is not None and start.intent == self.message.intent
        if frame:
            stack.remove(frame)
            frame.status = "new" if frame.status == "new" else "paused"
            OpenTask.of(scene, frame).give(given)
        elif kind != "flow" and is_meant and not (self.starts or self._is_decided):
            frame = self._policies(start.task)
            frame.given = given
        else:
            frame = Frame(kind, start.task, scene.outside.new_id(), given=given)
        self.starts.append(frame)

    def _waiting(self, name: str, given: JsonObject) -> Frame | None:
        """A run of the task to go back to. With other values, it is another request."""
        for frame in reversed(self.scene.stack.tasks):
            if frame.task == name and frame.status != "open":
                old = OpenTask.of(self.scene, frame).values()
                if all(old.get(n) is None or _same(old[n], each) for n, each in given.items()):
                    return frame
        return None

    async def _follow(self, command: Command, *, is_alone: bool) -> None:
        scene, task = self.scene, self.task
        match command:
            case c.NotUnderstood(words=words) if words and not is_alone:
                self._leave_out(words)
            case c.NotUnderstood(holds_no_answer=True) if task:
                scene.note("ask_again", "no_clear_yes" if self._at_read_back else "no_answer")
            case c.NotUnderstood():
                await self._miss(is_alone=is_alone)
            case c.AskWhich(options=options) if not self.starts:
                self._ask_which(options)
            case c.AskWhich():
                self._leave_out(command.words or ", ".join(command.options))
            case c.AnswerQuestion(intent=intent):
                self._answer_question(intent)
            case c.Explain() if scene.repertoire.as_in_calm and scene.outside.has_documents:
                self._answer_question(None)
            case c.SmallTalk():
                self._pattern("chitchat")
            case c.HandOver():
                if task and not scene.repertoire.as_in_calm:
                    task.set_aside()
                self._pattern("human_handoff")
            case c.Repeat():
                self._pattern("repeat_bot_messages")
            case c.Wait():
                self._pattern("wait")
            case _ if task is None:
                scene.note("nothing_open", command=str(command))
                self._pattern("nothing_open")
            case _:
                await self._steer(task, command)

    @property
    def _at_read_back(self) -> bool:
        return self.situation.question is not None and self.situation.question.kind == "read_back"

    async def _steer(self, task: OpenTask, command: Command) -> None:
        scene, frame = self.scene, task.frame
        if isinstance(command, c.Cancel):
            if command.is_doubtful:
                self.doubts = self.doubts or [command]
                return
            self._drop_waiting_patterns()
        elif frame.status != "open":
            if isinstance(command, c.GoBack):
                self._take_up_again(task)
            return
        field = task.task.field(frame.asked)
        if isinstance(command, c.Skip):
            is_optional = field is not None and field.is_optional
            scene.note("skip", "skip" if is_optional else "cannot_skip", slot=frame.asked)
            if field and is_optional:
                await task.skip(field.name)
                return
        asks_where = isinstance(command, c.GoBack) and command.ask_where and task.settled()
        if not asks_where:
            self._pattern(_PATTERNS[type(command)])
        elif not self.starts:  # Else it is set aside, and read back when its turn comes.
            self._pattern("ask_what_to_change")

    def _answer_question(self, intent: str | None) -> None:
        scene, task = self.scene, self.task
        if task:
            scene.note("question", task=task.frame.task)
            task.frame.follows_aside = True
        is_projects = intent in scene.domain.intent_names and intent == self.message.intent
        if is_projects and not self._has_voted:
            self.first.append(self._policies())
        else:
            self._pattern("search")

    def _ask_which(self, options: tuple[str, ...]) -> None:
        if self.scene.is_last_straw:
            return
        tasks = self.scene.repertoire.tasks
        names = [tasks[each].title if each in tasks else each for each in options]
        entities = {each["entity"]: each.get("value") for each in self.message.entities}
        self._pattern("clarification", ids=list(options), names=names, entities=entities)

    async def _miss(self, *, is_alone: bool) -> None:
        scene, task = self.scene, self.task
        if is_alone and (task is None or task.frame.status != "open"):
            self.first.append(self._policies())  # A story, the documents or the fallback.
            return
        if task and is_alone and (await self._fill_other_slots() or await task.reacts_to_message()):
            return
        scene.note("ask_again", "not_understood")
        scene.turn.fell_back = True
        self._pattern("cannot_handle", reason="cannot_handle_default")

    def _leave_out(self, words: str) -> None:
        self.scene.note("left_out", words=words)
        self.first.insert(0, pattern("left_out", words=words))

    def _pattern(self, name: str, **context: Any) -> None:
        about = self.task.context(self.task.task.title) if self.task else {}
        frame = pattern(name, **about | context)
        if all(each.task != frame.task for each in self.first):
            self.first.append(frame)

    def _policies(self, task: str = "") -> Frame:
        """They fill slots from the message themselves, once the open task has stepped back."""
        self._has_voted = True
        return Frame("policies", task, context={"reads_message": True})

    async def _fill_other_slots(self) -> bool:
        """The project's mappings, for the slots that are no reader's to fill.

        Returns whether an action of a custom mapping has answered the open task.
        """
        scene, task, self._has_voted = self.scene, self.task, True
        tasks = [scene.repertoire.tasks[e.task] for e in self.starts] + (
            [task.task] if task else []
        )
        taken = {field.name for each in tasks for field in each.fields}
        found = fills(scene.domain, scene.tracker.state, self.message, scene.running_flows)
        others = [each for each in found if each.mapping.type == "custom" or each.slot not in taken]
        scene.log(events := await apply_fills(scene, scene.tracker, others))
        if not (task and task.frame.status == "open"):
            return False
        own = {e.name: e.value for e in events if isinstance(e, ev.SlotSet) and e.name in taken}
        custom = {each.slot for each in others if each.mapping.type == "custom"}
        answers = {name: own[name] for name in own.keys() & custom if task.frame.kind == "form"}
        task.frame.given |= answers
        return bool(answers) or own.get(task.frame.asked or "") is not None

    def _drop_waiting_patterns(self) -> None:
        for frame in [each for each in self.scene.stack.frames if each.is_pattern]:
            FlowTask(self.scene, frame).drop()

    def _arrange(self) -> None:
        """The frames are stacked so that they run in the order in which they were asked for."""
        stack = self.scene.stack
        if self.starts:
            self._drop_waiting_patterns()
        later = [each for each in self.first if self._is_decided and each.task in _OFFERS]
        position = len(stack.frames) - self._is_decided
        stack.frames[position:position] = [*later, *self.starts][::-1]
        stack.frames += [each for each in reversed(self.first) if each not in later]


def _by_task(commands: Sequence[Command]) -> list[list[Command]]:
    """Those before any start, then each start with what follows it."""
    groups: list[list[Command]] = [[]]
    for command in commands:
        if isinstance(command, c.StartTask):
            groups.append([])
        groups[-1].append(command)
    return groups


def _objects(others: Sequence[Command]) -> bool:
    """Whether a yes beside these is no clear yes."""
    return not all(isinstance(e, c.AnswerQuestion | c.SmallTalk | c.AskWhich) for e in others)


def _same(one: Any, other: Any) -> bool:
    return shown(one).casefold() == shown(other).casefold()
