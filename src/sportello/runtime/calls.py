"""Calls custom actions for one turn, and records how each call went."""

import asyncio
import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from datetime import date

from sportello.core.action import Action, ActionRejected, Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.errors import SportelloError
from sportello.core.events import ActiveLoop, Identified, SlotSet
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.limits import limits
from sportello.core.names import ACTION_SESSION_START
from sportello.core.storage import HeldConversation
from sportello.core.tracker import Tracker
from sportello.core.turn import ToolCall, Turn
from sportello.dialogue.scene import ActionFailedError, Work
from sportello.runtime.engine import Engine

logger = logging.getLogger(__name__)

PLUMBING = ("validate_", "action_ask_", "action_validate_", ACTION_SESSION_START)
"""Custom actions that serve a form or a session, and so are not counted as tools."""


class Calls:
    def __init__(self, engine: Engine, conversation: HeldConversation, turn: Turn) -> None:
        self._engine, self._conversation, self._turn = engine, conversation, turn
        tracker = conversation.tracker
        self._began_at = (tracker.length, tracker.latest_event_time)
        self._loop_at_start = tracker.state.loop
        self._runs: Counter[str] = Counter()
        self.has_begun = False
        self.language = engine.language

    @property
    def has_documents(self) -> bool:
        return self._engine.model.index is not None

    async def can_answer(self, tracker: Tracker) -> bool:
        text = tracker.latest_message and tracker.latest_message.text
        return bool(text and await self._engine.desk.can_answer(text, tracker))

    async def answers_for_sure(self, text: str, tracker: Tracker, requests: Sequence[str]) -> bool:
        return await self._engine.desk.answers_for_sure(text, tracker, requests)

    def is_documents_button(self, text: str, tracker: Tracker) -> bool:
        return self._engine.desk.is_button(text, tracker)

    def new_id(self) -> str:
        return self._idempotency_key("", None)[:16]

    def find_values(
        self, text: str, *dimensions: str, today: date | None = None
    ) -> list[JsonObject]:
        return self._engine.interpreter.find_values(text, dimensions, self.language, today)

    async def begin(self) -> None:
        """From here on, a crash leaves the turn in the log as incomplete."""
        if not self.has_begun:
            self.has_begun = True
            await self._conversation.begin(self._turn)

    async def run_action(self, name: str, tracker: Tracker, work: Work | None = None) -> Context:
        engine, turn = self._engine, self._turn
        await self.begin()
        tracker = await self._with_session_events(tracker)
        key = self._idempotency_key(name, work)
        context = Context(name, tracker, engine.domain, turn, self.language, idempotency_key=key)
        with turn.step("call", name) as step:
            is_tool = False
            try:
                action, is_projects = engine.find_action(name)
                is_tool = is_projects and not name.startswith(PLUMBING)
                await _run(action, context, limits().action_timeout if is_projects else None)
            except ActionRejected:
                step.detail["rejected"] = True
                raise
            except SportelloError as error:
                step.error = str(error)
                logger.error("%s", error)
                raise ActionFailedError from error
            finally:
                if is_tool:
                    turn.tools.append(_tool_call(context))
            context.events = [each for each in context.events if not isinstance(each, Identified)]
            step.detail = {"events": len(context.events), "replies": len(context.messages)}
        return context

    async def _with_session_events(self, tracker: Tracker) -> Tracker:
        """Actions are given the session's events, which a snapshot does not hold."""
        own, limit = self._conversation.tracker, limits().max_event_history
        if missing := own.missing_events(limit):
            own.events[:0] = await self._conversation.stored_events(missing)
        if missing := tracker.missing_events(limit):
            offset = own.length - len(own.events)
            tracker.events[:0] = own.events[missing.start - offset : missing.stop - offset]
        if limit and len(tracker.events) > limit:
            tracker = tracker.fork()
            tracker.trim(limit)
        return tracker

    def _idempotency_key(self, name: str, work: Work | None) -> str:
        """Made only of what was stored before this turn, so a turn that is redone gets the same.

        The action that ends a task is keyed by the task: however many messages come between a
        crash and the next yes, it is still the same piece of work.
        """
        self._runs[name] += 1
        loop, turn = self._loop_at_start, self._turn
        loops = [event.name for event in turn.events if isinstance(event, ActiveLoop)]
        ended_task = loop.trigger.message_id if loop and loop.trigger and loops == [None] else None
        anchor = ended_task or (*self._began_at, turn.message_id or turn.text)
        material = dumps((turn.conversation_id, *(work or (anchor, name, self._runs[name]))))
        return hashlib.sha256(material).hexdigest()[:32]


async def _run(action: Action, context: Context, timeout: float | None) -> None:
    name = context.action_name
    try:
        async with asyncio.timeout(timeout) as deadline:
            await action(context)
    except (ActionRejected, SportelloError):
        raise
    except Exception as error:  # No action's fault may end the turn.
        if deadline.expired():
            fix = "Make it quicker, or raise SPORTELLO_ACTION_TIMEOUT."
            raise ACTION_FAILED.error(f"{name} took over {timeout:g} s.", fix=fix) from None
        raise ACTION_FAILED.error(f"{name} raised {type(error).__name__}: {error}") from error


def _tool_call(context: Context) -> ToolCall:
    given = {name: value for name, value in context.slots.items() if value is not None}
    said = [each.get("text") or each.get("response") for each in context.messages]
    slots = {event.name: event.value for event in context.events if isinstance(event, SlotSet)}
    return ToolCall(context.action_name, given, {"said": said, "slots": slots})
