"""One turn, from the request to the commit: guard, understand, act, store."""

import logging
import time
from functools import partial
from typing import Any
from uuid import uuid4

from sportello.core import events as ev
from sportello.core import requests
from sportello.core.errors import SportelloError, did_you_mean
from sportello.core.jsontext import JsonObject
from sportello.core.limits import limits
from sportello.core.names import REQUESTED_SLOT
from sportello.core.reasons import Reason
from sportello.core.situation import CONFIRMATION
from sportello.core.slots import Slot
from sportello.core.storage import HeldConversation
from sportello.core.tracker import REMINDER_MESSAGE_PREFIX
from sportello.core.turn import Turn
from sportello.dialogue import conductor, phrases
from sportello.dialogue.policies.base import Choice
from sportello.dialogue.readers.scripted import ScriptedReader
from sportello.dialogue.readers.words.tidying import second_look
from sportello.dialogue.scene import Readers, Scene
from sportello.runtime import handover
from sportello.runtime.calls import Calls
from sportello.runtime.codes import UNKNOWN_NAME
from sportello.runtime.engine import Engine
from sportello.runtime.identity import identified
from sportello.runtime.language import TurnLanguage

logger = logging.getLogger(__name__)

_RANKING_SHOWN = 5


class TurnRunner:
    def __init__(self, engine: Engine, conversation: HeldConversation, turn: Turn) -> None:
        self.engine, self.conversation, self.turn = engine, conversation, turn
        self.tracker = conversation.tracker
        self.calls = Calls(engine, conversation, turn)
        self.scene = Scene(
            self.tracker,
            turn,
            engine.repertoire,
            engine.built_ins,
            self.calls,
            engine.languages,
            engine.readers,
        )
        self.language = TurnLanguage(self.scene, engine.identifier)

    async def run(self, request: requests.Request) -> None:
        turn = self.turn
        try:
            with identified(request, self.tracker, turn, self.engine.domain):
                await self._serve(request)
        except SportelloError:
            raise
        except Exception as error:
            if not isinstance(request, requests.Message):
                raise
            await self._give_up(error)
            return
        if not turn.events and isinstance(request, requests.FireReminder):
            return
        self.language.keep()
        if turn.outcome == "incomplete":
            turn.outcome = "fast_reply"
        if turn.generated and turn.generated in turn.reply_text:
            # No guard changed it, so what else the turn said is no difference either.
            turn.generated = turn.reply_text
        turn.slots = {name: each for name, each in self.scene.slots().items() if each is not None}
        frame = self.scene.stack.current
        flow = frame.task if frame and frame.status == "open" else None
        turn.active_loop = self.tracker.state.loop_name or flow
        turn.duration_ms = turn.elapsed_ms
        await self.conversation.commit(turn)
        self.tracker.trim(limits().max_event_history)

    async def _serve(self, request: requests.Request) -> None:
        scene, domain = self.scene, self.engine.domain
        match request:
            case requests.Message():
                await self._message(request)
            case requests.TriggerIntent():
                _require("intent", request.intent, domain.intent_names)
                await conductor.open_session(scene)
                await self._external_message(request.intent, request.entities)
            case requests.RunAction():
                _require("action", request.action, domain.action_names | self.engine.handover.names)
                await conductor.open_session(scene)
                choice = Choice(request.action, request.confidence or 0.0, policy=request.policy)
                await conductor.perform(scene, choice)
                if request.go_on:
                    await conductor.go_on(scene)
                else:
                    conductor.store_stack(scene)
            case requests.AppendEvents():
                if not (self.tracker.length or request.replace or _opens_session(request.events)):
                    await conductor.open_session(scene)
                scene.log(request.events)
            case requests.FireReminder():
                await self._reminder()

    async def _message(self, request: requests.Message) -> None:
        scene, turn = self.scene, self.turn
        text, for_operator = request.text.strip(), handover.is_open(self.tracker)
        checked = await self.engine.guards.check_input(text, turn, self._asked(), for_operator)
        turn.text = checked.stored_text
        self.language.take_from_site(request.metadata)
        await conductor.open_session(scene, request.metadata)
        self.language.take_from_message(checked.text, self._asked())
        if for_operator and text != turn.text:
            self.conversation.keep_for_operator(text)
        if checked.refusal:
            message = self._user_event(request, {"intent": {}, "entities": [], "text": turn.text})
            if for_operator:
                await self._pass_to_operator(message)
            else:
                await conductor.refuse(scene, message, checked.refusal)
            return
        parse = request.parse_data or await self._understand(checked.text)
        message = self._user_event(request, parse)
        turn.intent, turn.confidence = message.intent, message.confidence
        turn.entities = message.entities
        if request.commands:
            scene.readers = Readers(ScriptedReader({turn.text: request.commands}))
        await conductor.hear(scene, message, may_act=not request.log_only)
        if not request.log_only:
            await conductor.act(scene)
            if for_operator and handover.is_waiting(self.tracker):
                await conductor.perform(scene, Choice(handover.ACTION_WAITING))

    async def _pass_to_operator(self, message: ev.UserUttered) -> None:
        """A blocked message is the operator's to answer. It is rewound, so no model reads it."""
        conductor.pass_over(self.scene, message)
        if handover.is_waiting(self.tracker):
            await conductor.perform(self.scene, Choice(handover.ACTION_WAITING))

    def _asked(self) -> list[Slot]:
        """At a read-back, any of the task's values may be corrected."""
        state, domain, frame = self.tracker.state, self.engine.domain, self.scene.stack.current
        if frame and frame.kind == "flow":
            may_correct = frame.asked in self.engine.repertoire.read_backs(frame.task)
            asked = (frame.asked, *(frame.answered if may_correct else ()))
            return [domain.slots[name] for name in asked if name in domain.slots]
        requested = str(state.slots.get(REQUESTED_SLOT))
        form = domain.forms.get(state.loop_name or "")
        read_back = form.required_slots if form and form.confirm else ()
        names = (requested, *(read_back if requested == CONFIRMATION else ()))
        return [domain.slots[name] for name in names if name in domain.slots]

    async def _understand(self, text: str) -> JsonObject:
        engine, language = self.engine, self.scene.language
        understand = partial(
            engine.interpreter.parse,
            domain=engine.domain,
            language=language,
            in_thread=engine.running_turns > 1,
        )
        with self.turn.step("understand", "") as step:
            parse = await understand(text)
            parse = await second_look(parse, understand, engine.repair, language)
        step.name = parse["intent"].get("name") or ""
        step.detail = {
            "confidence": parse["intent"].get("confidence"),
            "ranking": parse.get("intent_ranking", [])[:_RANKING_SHOWN],
            "entities": parse["entities"],
        }
        return parse

    def _user_event(self, request: requests.Message, parse: JsonObject) -> ev.UserUttered:
        message_id, metadata = uuid4().hex, request.metadata
        parse = parse | {"message_id": message_id, "metadata": metadata}
        return ev.UserUttered(
            self.turn.text, parse, self.turn.channel, message_id, metadata=metadata
        )

    async def _external_message(
        self, intent: str, entities: Any, message_id: str | None = None
    ) -> None:
        if isinstance(entities, dict):
            entities = [{"entity": name, "value": value} for name, value in entities.items()]
        text, metadata = f"EXTERNAL: {intent}", {"is_external": True}
        parse = {"intent": {"name": intent}, "entities": entities or [], "text": text}
        heard = self.tracker.last_heard
        message = ev.event_from_json(
            {
                "event": "user",
                "text": text,
                "parse_data": parse | {"metadata": metadata},
                "input_channel": heard and heard.input_channel,
                "message_id": message_id or uuid4().hex,
                "metadata": metadata,
            }
        )
        assert isinstance(message, ev.UserUttered)
        self.turn.text, self.turn.intent, self.turn.entities = text, intent, message.entities
        await conductor.hear(self.scene, message)
        await conductor.act(self.scene)

    async def _reminder(self) -> None:
        reminder = self.tracker.next_reminder
        if reminder is None or reminder.due_at > time.time():
            return
        done = ev.ReminderCancelled(reminder.name)
        if reminder.action:
            self.scene.log([done])
            await conductor.perform(self.scene, Choice(reminder.action, reason=Reason("reminder")))
            await conductor.go_on(self.scene)
            return
        try:
            message_id = REMINDER_MESSAGE_PREFIX + reminder.name
            await self._external_message(str(reminder.intent), reminder.entities, message_id)
        except SportelloError as error:
            if self.turn.events:
                raise
            # Its entities are malformed, and would be on every later try.
            self.turn.note("call", reminder.name).error = str(error)
            self.scene.log([done])

    async def _give_up(self, error: Exception) -> None:
        """A fault of ours, or of a plug-in: the turn is logged as incomplete and not kept."""
        turn = self.turn
        logger.error("The turn of %r failed.", turn.conversation_id, exc_info=error)
        turn.note("limit", "error").error = f"{type(error).__name__}: {error}"
        turn.outcome = "incomplete"
        await self.calls.begin()
        turn.events = [ev.BotUttered(phrases.APOLOGY.text(self.scene.language))]


def _require(kind: str, name: str, known: frozenset[str]) -> None:
    if name not in known:
        message = f'The domain has no {kind} "{name}".'
        raise UNKNOWN_NAME.error(message, fix=did_you_mean(name, known))


def _opens_session(events: list[ev.Event]) -> bool:
    return any(isinstance(event, ev.SessionStarted) for event in events[:2])
