"""A flow as a frame of the stack: one step at a time, until it collects or ends."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sportello.core import conditions, flows
from sportello.core import events as ev
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_LISTEN, PATTERN_PREFIX
from sportello.core.phrases import Phrase
from sportello.core.reasons import Reason, recorded
from sportello.core.situation import Field, Task
from sportello.core.slots import Rejection
from sportello.dialogue import phrases
from sportello.dialogue.policies.base import Choice
from sportello.dialogue.stack import Frame, pattern
from sportello.dialogue.tasks.base import OpenTask
from sportello.dialogue.values import CheckFailedError, checked

FLOW_POLICY = "FlowPolicy"
_DEEPEST_CALL = 20


class FlowTask(OpenTask, kind="flow"):
    @property
    def flow(self) -> flows.Flow:
        return self.scene.repertoire.flows[self.frame.task]

    @property
    def task(self) -> Task:
        repertoire = self.scene.repertoire
        return repertoire.tasks.get(self.frame.task) or repertoire.of_flow(self.flow)

    @property
    def own_slots(self) -> Sequence[str]:
        return self.scene.repertoire.slots_to_reset(self.frame.task)

    @property
    def is_outdated(self) -> bool:
        """A newer model lacks the flow, or a step that it stands at or may return to."""
        known, frame = self.scene.repertoire.flows, self.frame
        places = (place for path in (frame.path, *frame.answered.values()) for place in path)
        return frame.task not in known or any(
            name not in known or (step is not None and step not in known[name].steps)
            for name, step in places
        )

    def settled(self) -> list[str]:
        return list(self.frame.answered)

    def fields(self) -> list[Field]:
        """A slot that several steps collect is described by the one that is asking."""
        fields, step = super().fields(), self._step()
        if not isinstance(step, flows.CollectStep) or not step.description:
            return fields
        return [
            replace(e, description=step.description) if e.name == step.slot else e for e in fields
        ]

    def is_read_back(self, field: Field) -> bool:
        step = self._step()
        return (
            isinstance(step, flows.CollectStep) and step.ask_before_filling and field.kind == "bool"
        )

    @property
    def takes_only_answers(self) -> bool:
        step = self._step() if self.frame.asked else None
        return isinstance(step, flows.CollectStep) and step.force_slot_filling

    async def take(self, values: JsonObject) -> None:
        """In the order of the steps, since a check may look at an earlier slot."""
        scene, fields = self.scene, {each.name: each for each in self.fields()}
        for name in [e for e in fields | values if e in values and e in scene.domain.slots]:
            slot, field = scene.domain.slots[name], fields.get(name) or scene.repertoire.field(name)
            try:
                value = scene.values.read(values[name], field, slot)
                if value is not None and slot.check:
                    value = checked(value, slot.check, scene.language)
            except CheckFailedError as failure:
                if scene.repertoire.as_in_calm:  # Rasa's tests look for it being set and emptied.
                    scene.log([ev.SlotSet(name, values[name])])
                if scene.slots()[name] is not None:  # An initial value would pass for the answer.
                    scene.log([ev.SlotSet(name, None)])
                scene.log(scene.refuse(name, failure, scene.tracker))
                continue
            await self.fill({name: value})
            if slot.validation and scene.slots()[name] is not None:
                await self._reject(name, slot.validation.rejections)
                step = self._step()
                is_next = isinstance(step, flows.CollectStep) and step.slot == name
                if scene.slots()[name] is None and not is_next:
                    scene.stack.frames.append(pattern(f"refill_{name}"))

    def return_to(self, slots: Iterable[str]) -> None:
        """The steps after the earliest of them run again, so its branches are chosen anew."""
        frame, slots = self.frame, list(slots)
        super().return_to(slots)
        order = list(frame.answered)
        if (first := next((name for name in order if name in slots), None)) is not None:
            frame.path, frame.asked = frame.answered[first], None
            frame.answered = {name: frame.answered[name] for name in order[: order.index(first)]}

    async def advance(self) -> None:
        frame = self.frame
        if frame.status == "new":
            frame.status, frame.path = "open", [[frame.task, self.flow.first]]
            self.note("started")
            return
        match step := self._step():
            case _ if self._lacks_identity():
                self.scene.log(self.scene.say(phrases.SIGN_IN_REQUIRED))
                OpenTask.drop(self)  # Unlike its own, this does not ask "anything else?".
                dropped = next(e for e in reversed(self.scene.turn.steps) if e.kind == "flow")
                dropped.detail["refused"] = [frame.task, frame.path[-1][0]]
            case None:
                self._end()
            case flows.CollectStep():
                await self._collect(step)
            case flows.ActionStep():
                await self._act(step)
            case flows.CallStep():
                self._call(step)
            case flows.LinkStep():
                self.note("step")
                self._end(link=step.flow)
            case flows.SetSlotsStep():
                self.note("step")
                self.scene.log(ev.SlotSet(*each) for each in step.values.items())
                self._pass(step)
            case _:
                self.note("step")
                self._pass(step)

    def drop(self) -> None:
        stack = self.scene.stack
        position = stack.frames.index(self.frame)
        super().drop()
        if self.frame.is_task and not stack.tasks and self.flow.run_pattern_completed:
            stack.frames.insert(position, pattern("completed", previous_flow_name=self.flow.title))

    def note(self, status: str) -> None:
        frame, step = self.frame, self._step()
        name = str(frame.path[-1][0]) if status == "step" or len(frame.path) > 1 else frame.task
        name = frame.task if status in {"asked", "cancelled", "failed"} else name
        detail: JsonObject = {"status": status, "step": step and step.id, "slot": frame.asked}
        if name != frame.task:
            detail["is_called"] = True
        if frame.is_pattern:
            detail["context"] = dict(frame.context)
        self.scene.turn.note("flow", name, (step or self.flow).place, **detail)

    def _step(self) -> flows.FlowStep | None:
        name, step = self.frame.path[-1] if self.frame.path else (None, None)
        return self.scene.repertoire.flows[str(name)].steps[step] if step else None

    def _lacks_identity(self) -> bool:
        """Asked before every step, so it holds however the flow was reached."""
        known = self.scene.repertoire.flows
        is_required = any(known[str(name)].requires_identity for name, _ in self.frame.path)
        return is_required and self.scene.tracker.identity is None

    def _scope(self) -> JsonObject:
        return {"slots": self.scene.slots(), "context": self.frame.context}

    def _pass(self, step: flows.BaseStep) -> None:
        self.frame.path[-1][1] = step.next_id(self._scope())

    def _call(self, step: flows.CallStep) -> None:
        frame, called = self.frame, self.scene.repertoire.flows.get(step.flow)
        self.note("step")
        if called is None or step.outside or len(frame.path) > _DEEPEST_CALL:
            self.scene.turn.note("call", step.flow, step.place).error = "It cannot be called."
            self.drop()
            self.scene.stack.frames.append(pattern("internal_error", error_type="call_failed"))
        else:
            frame.path.append([called.id, called.first])
            self.note("started")

    def _end(self, link: str | None = None) -> None:
        frame, stack = self.frame, self.scene.stack
        self.note("completed")
        if len(frame.path) > 1 and not link:
            frame.path.pop()
            if caller := self._step():
                self._pass(caller)
            return
        if self.scene.repertoire.as_in_calm:  # Each is reset there, whether it was filled or not.
            declared = self.scene.domain.slots
            self.scene.log(ev.SlotSet(n, declared[n].initial_value) for n in self.own_slots)
        self.scene.log(self.cleared(self.own_slots))
        stack.remove(frame)
        ends_work = frame.is_task or frame.task == f"{PATTERN_PREFIX}search"
        if link:
            stack.offer = None  # A clarification may choose for the person.
            stack.frames.append(Frame("flow", link, self.scene.outside.new_id()))
        elif ends_work and not stack.frames and self.flow.run_pattern_completed:
            stack.frames.append(pattern("completed", previous_flow_name=self.flow.title))

    async def _act(self, step: flows.ActionStep) -> None:
        scene, frame = self.scene, self.frame
        action = conditions.fill(step.action, self._scope())
        if action == ACTION_LISTEN:
            self._pass(step)
            self._listen()
            return
        if action != step.action and action not in scene.domain.action_names:
            self._pass(step)  # As `validate_{{context.collect}}` is, where no such action exists.
            return
        self.note("step")
        key, failures = f"{frame.path[-1][0]}.{step.id}", len(scene.turn.failures)
        is_code = (
            frame.is_task and action in scene.domain.actions and not action.startswith("utter_")
        )
        scene.work = (frame.id, key, frame.runs.setdefault(key, 0)) if is_code else None
        await self._run(action, step)
        scene.work = None
        if len(scene.turn.failures) > failures and frame.is_task and frame in scene.stack.frames:
            self.fail()
            return
        if is_code:
            frame.runs[key] += 1
        self._pass(step)
        if scene.tracker.state.followup == ACTION_LISTEN and frame.is_task:
            frame.is_waiting = True

    def _listen(self) -> None:
        """A project's own `pattern_collect_information` has then asked the question."""
        stack, asking = self.scene.stack, self.scene.stack.find(self.frame.context.get("frame"))
        if asking and self.frame.task == f"{PATTERN_PREFIX}collect_information":
            stack.remove(self.frame)
            OpenTask.of(self.scene, asking).has_asked(asking.asked, self.scene.turn.replies)
        else:
            self.frame.is_waiting = True

    async def _collect(self, step: flows.CollectStep) -> None:
        scene, frame, name = self.scene, self.frame, step.slot
        is_arriving = frame.asked != name
        if is_arriving and step.ask_before_filling and scene.slots()[name] is not None:
            scene.log([ev.SlotSet(name, None)])
        elif frame.is_accepted and not is_arriving:
            await self.take({name: True})
        frame.is_accepted = False
        if scene.slots()[name] is not None and step.next_id(self._scope()) == step.id:
            scene.log([ev.SlotSet(name, None)])  # A step that leads to itself asks again.
        if scene.slots()[name] is not None:
            await self._reject(name, step.rejections)
        if scene.slots()[name] is not None and (own := f"validate_{name}") in scene.domain.actions:
            failures = len(scene.turn.failures)
            await self._run(own, step)
            if len(scene.turn.failures) > failures:  # A value that nothing checked is not kept.
                scene.log([ev.SlotSet(name, None), *scene.say(phrases.APOLOGY)])
        if scene.slots()[name] is None and name not in frame.skipped:
            frame.asked = name
            await self._ask(step)
            return
        frame.asked, frame.question, frame.options = None, "", []
        self.note("step")
        frame.answered.pop(name, None)
        frame.answered[name] = [list(each) for each in frame.path]
        self._pass(step)

    async def _ask(self, step: flows.CollectStep) -> None:
        scene, slot = self.scene, self.scene.domain.slots[step.slot]
        self.note("asked")
        if self.frame.is_task and f"{PATTERN_PREFIX}collect_information" in scene.domain.flows:
            about = {"collect": step.slot, "utter": step.utter, "collect_action": step.ask_action}
            scene.stack.frames.append(pattern("collect_information", frame=self.frame.id, **about))
            return
        was_refused = any(e.name == step.slot for e in scene.turn.steps if e.kind == "slot")
        response = (was_refused and slot.validation and slot.validation.refill_utter) or step.utter
        said, failures = len(scene.turn.events), len(scene.turn.failures)
        has_code = step.ask_action in scene.domain.actions
        if response in scene.domain.responses or phrases.built_in(response):
            await self._run(response, step)
        elif not has_code:
            title = scene.repertoire.field(step.slot).title
            scene.log(scene.say(Phrase("utter_ask_slot"), slot=title))
        if has_code:
            await self._run(step.ask_action, step)
        if len(scene.turn.failures) > failures and self.is_read_back(
            scene.repertoire.flow_field(step)
        ):
            self.frame.asked = None  # A read-back that was never made cannot be agreed to.
            self.fail()
        elif scene.slots()[step.slot] is None:  # An action that asks may find the answer itself.
            self.has_asked(step.slot, scene.turn.events[said:])

    async def _reject(self, name: str, rejections: Iterable[Rejection]) -> None:
        scene, scope = self.scene, self._scope()
        if found := next((e for e in rejections if conditions.holds(e.condition, scope)), None):
            scene.turn.note("slot", name, found.place, value=None, mapping=Reason("failed_check"))
            scene.log([*scene.respond(found.utter, scene.tracker), ev.SlotSet(name, None)])

    async def _run(self, action: str, step: flows.BaseStep) -> None:
        reason, place = Reason("flow_step", step=step.id, flow=self.frame.path[-1][0]), step.place
        if place:
            self.scene.turn.note(
                "decide", action, place, winner=FLOW_POLICY, votes=[], **recorded(reason)
            )
        await self.scene.run(Choice(action, policy=FLOW_POLICY, hide_rule_turn=True))
