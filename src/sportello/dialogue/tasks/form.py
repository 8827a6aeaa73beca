"""A form as a frame of the stack."""

from collections.abc import Iterable
from dataclasses import replace

from sportello.core import events as ev
from sportello.core.domain import Form
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import REQUESTED_SLOT
from sportello.core.reasons import Reason
from sportello.core.situation import CONFIRMATION, Field, Task
from sportello.core.tracker import Tracker
from sportello.dialogue.forms import FormRun, is_reaction
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.scene import Scene, supposing
from sportello.dialogue.stack import Frame
from sportello.dialogue.tasks.base import LoopTask, frame_for_policies


async def run_form(form: Form, scene: Scene, tracker: Tracker) -> list[ev.Event]:
    """The form as the action that a rule or a story names."""
    if not scene.repertoire.has_stack:
        return await FormRun(form, scene, tracker).run()
    task = FormTask(scene, frame_for_policies(scene, "form", form.name))
    if task.frame.status == "new":
        task.set_others_aside()
        return await task.begin(reads_message=True)
    run = replace(task.new_run(), tracker=tracker)
    return task.after(run, await run.run())


class FormTask(LoopTask, kind="form"):
    @property
    def form(self) -> Form:
        return self.scene.domain.forms[self.frame.task]

    @property
    def task(self) -> Task:
        task, order = super().task, self.frame.order
        return (
            replace(task, fields=tuple(map(self.scene.repertoire.field, order))) if order else task
        )

    def settled(self) -> list[str]:
        values, skipped = self.values(), self.frame.skipped
        order = self.new_run().slots_in_play(self.scene.tracker, self.frame.order)
        return [name for name in order if values.get(name) is not None or name in skipped]

    def is_read_back(self, field: Field) -> bool:
        return self.form.confirm and field.name == CONFIRMATION

    async def take(self, values: JsonObject) -> None:
        await self.fill(values)
        slots = self.scene.slots()
        given = {name: slots[name] for name in values if slots.get(name) is not None}
        self._hold(await self.new_run().validate(given))

    async def reacts_to_message(self) -> bool:
        """A validator may have `extract_` methods."""
        events = await self.new_run().validate({})
        if reacts := is_reaction(events):
            self._hold(events)
        return reacts

    async def skip(self, slot: str) -> None:
        """Only its validator knows whether more is required."""
        await super().skip(slot)
        self.frame.verdict = [each for each in await self.new_run().validate({}) if _steers(each)]

    def return_to(self, slots: Iterable[str]) -> None:
        """A yes-or-no question of the form's own that quotes one of them is asked again too."""
        super().return_to(slots := list(slots))
        quoting = (name for name in self.form.required_slots if self._quotes(name, slots))
        self.scene.log(self.cleared(quoting))
        self.frame.verdict = [ev.SlotSet(REQUESTED_SLOT, name) for name in slots[:1]]
        self.frame.context.pop("is_retried", None)  # Other values are another submission.

    async def begin(self, *, reads_message: bool) -> list[ev.Event]:
        frame, run = self.frame, self.new_run()
        given, frame.given, frame.status = frame.given, {}, "open"
        for name, value in given.items():
            self.scene.turn.note("slot", name, value=value, mapping=Reason("by_command"))
        events = await run.activate(given, reads_message=reads_message)
        if len(events) == 1:  # As in Rasa, the validator then sees the opening message once more.
            events += await run.take_answers() if reads_message else []
        return self.after(run, await run.go_on(events))

    async def advance(self) -> None:
        frame, scene = self.frame, self.scene
        if frame.status == "submitting":
            self._end_submission()
            return
        is_first = frame.status == "new"
        with scene.turn.step("action", frame.task):
            if is_first:
                events = await self.begin(reads_message=False)
            else:
                run = self.new_run()
                events = self.after(run, await run.go_on(self._next_request()))
        if is_rejected := any(isinstance(each, ev.ActionExecutionRejected) for each in events):
            scene.log(events)
        else:
            self.log_run(events, is_first=is_first)
        if is_rejected or self.frame.status == "submitting":
            scene.stack.frames.append(Frame("policies"))

    def after(self, run: FormRun, events: list[ev.Event]) -> list[ev.Event]:
        """Brings the frame into line with what the form has just done."""
        frame, slots = self.frame, self.scene.slots(supposing(self.scene.tracker, events))
        frame.verdict = None
        if run.status == "finished":
            frame.status = "submitting"
            frame.kept = {name: slots.get(name) for name in self.own_slots}
        elif run.status == "abandoned":
            self.scene.stack.remove(frame)
        elif run.status == "asked":
            self.has_asked(slots[REQUESTED_SLOT], events)
            self._place(slots[REQUESTED_SLOT], slots)
        return events

    def _place(self, asked: str, slots: JsonObject) -> None:
        """A slot that only the validator requires is the form's own from here on."""
        order = [each.name for each in self.task.fields]
        is_read_back = self.form.confirm and asked == CONFIRMATION
        if asked not in order and asked in self.scene.domain.slots and not is_read_back:
            behind = [n for n, e in enumerate(order, 1) if slots.get(e) is not None]
            order.insert(max(behind, default=0), asked)
            self.frame.order = order

    def _end_submission(self) -> None:
        if not self.frame.has_failed:
            self.frame.asked = None
            self.note("finished")
            self.scene.stack.remove(self.frame)
            return
        self.frame.asked = CONFIRMATION if self.form.confirm else None
        self.take_up()
        self.scene.log([READ_BACK.write(self.new_run().values(self.scene.tracker))])
        self.fail()

    def _next_request(self) -> list[ev.Event]:
        """With no news for the validator, what it last chose still holds."""
        frame = self.frame
        if frame.verdict is not None or not (frame.asked or frame.is_accepted):
            return frame.verdict or []
        asked = None if frame.asked == CONFIRMATION and self.form.confirm else frame.asked
        return [ev.SlotSet(REQUESTED_SLOT, asked)]

    def _hold(self, events: list[ev.Event]) -> None:
        """Logs what a validator said and set, and keeps what it wants done for `advance`."""
        self.frame.verdict = [each for each in events if _steers(each)]
        self.scene.log(each for each in events if not _steers(each))

    def _quotes(self, name: str, slots: list[str]) -> bool:
        domain = self.scene.domain
        mappings = domain.slots[name].mappings if name in domain.slots else ()
        if name in slots or all(each.type != "from_intent" for each in mappings):
            return False
        questions = (f"utter_ask_{self.form.name}_{name}", f"utter_ask_{name}")
        texts = [dumps(e.content).decode() for q in questions for e in domain.responses.get(q, ())]
        return any(f"{{{slot}}}" in text for slot in slots for text in texts)

    def new_run(self) -> FormRun:
        scene, frame = self.scene, self.frame
        return FormRun(
            self.form, scene, scene.tracker, frame.skipped, frame.order, frame.is_accepted
        )


def _steers(event: ev.Event) -> bool:
    is_request = isinstance(event, ev.SlotSet) and event.name == REQUESTED_SLOT
    steering = ev.ActiveLoop | ev.ActionExecutionRejected | ev.FollowupAction
    return is_request or isinstance(event, steering)
