"""The assistant: a model, a store and the project's actions, behind one way in."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Self

from sportello.actions.registry import ActionRegistry
from sportello.core.action import Action
from sportello.core.codes import BAD_CONVERSATION_ID
from sportello.core.errors import Problems, SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.limits import MAX_CONVERSATION_ID, check_message_length
from sportello.core.plugins import make_importable
from sportello.core.requests import AppendEvents, FireReminder, Message, Request
from sportello.core.section import Section
from sportello.core.situation import Reader
from sportello.core.storage import ConversationStore
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from sportello.core.wire import tracker_json
from sportello.project.services import read_endpoints
from sportello.runtime.engine import Engine
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER
from sportello.runtime.turn_runner import TurnRunner
from sportello.store.memory import MemoryStore

logger = logging.getLogger(__name__)

_REMINDER_POLL_SECONDS = 0.25


class Assistant:
    """Use it in `async with`, which fires reminders meanwhile and closes connections after."""

    def __init__(
        self,
        model: Model,
        *,
        folder: str | Path = ".",
        store: ConversationStore | None = None,
        endpoints: Section | None = None,
        reader: Reader | None = None,
    ) -> None:
        """`reader` takes the place of the learned reader and of the language model."""
        self._reader = reader
        self.folder = Path(folder)
        self.store: ConversationStore = store or MemoryStore()
        self.problems = Problems()
        """The warnings from starting up."""
        self.listeners: list[Callable[[Turn], None]] = []
        """Called with each turn once it is stored, reminders' turns included."""
        make_importable(self.folder)
        self._endpoints = read_endpoints(self.folder) if endpoints is None else endpoints
        self._registry = ActionRegistry.load(self.folder, self._endpoints, self.problems)
        self._engine = self._wire(model)
        self._reminders: asyncio.Task[None] | None = None
        self._starting: asyncio.Task[None] | None = None

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        folder: str | Path = ".",
        store: ConversationStore | None = None,
        reader: Reader | None = None,
    ) -> Self:
        """From a model file or a folder of them; by default, the project's newest model."""
        loaded = Model.load(model or Path(folder, MODELS_FOLDER))
        return cls(loaded, folder=folder, store=store, reader=reader)

    @property
    def model(self) -> Model:
        return self._engine.model

    async def handle(self, conversation_id: str, request: str | Request) -> Turn:
        """Runs one turn. When this returns, the turn is stored; when it raises, none of it is."""
        request = Message(request) if isinstance(request, str) else request
        _check(conversation_id, request)
        await self._started()
        turn = Turn(conversation_id, message_id=request.message_id, push=request.push)
        async with self.store.hold(conversation_id) as conversation:
            if request.message_id and (
                first := await conversation.earlier_turn(request.message_id)
            ):
                return replace(first, is_repeat=True)
            if isinstance(request, AppendEvents) and request.replace:
                conversation.clear()
            heard = conversation.tracker.last_heard
            turn.channel = request.channel or (heard and heard.input_channel) or turn.channel
            engine = self._engine
            engine.running_turns += 1
            try:
                await TurnRunner(engine, conversation, turn).run(request)
            finally:
                engine.running_turns -= 1
        for listener in self.listeners if turn.events else ():
            listener(turn)
        return turn

    async def parse(self, text: str, now: datetime | None = None) -> JsonObject:
        """What the model understands of a text, shaped like Rasa's `/model/parse` reply."""
        check_message_length(text)
        return await self._engine.interpreter.parse(text, self._engine.domain, now)

    async def tracker(self, conversation_id: str) -> Tracker:
        """The conversation as stored. Its `events` are the last session's."""
        return Tracker(conversation_id, await self.store.events(conversation_id))

    async def predict(self, conversation_id: str) -> JsonObject:
        """What the policies would do next, shaped like the reply of Rasa's `predict` route."""
        tracker, engine = await self.tracker(conversation_id), self._engine
        choice, votes = engine.ensemble.decide(tracker)
        scores = dict.fromkeys(sorted(engine.domain.action_names), 0.0)
        scores[choice.action] = choice.confidence
        ranked = sorted(scores.items(), key=lambda each: -each[1])
        events = [event.to_json() for event in tracker.events]
        return {
            "scores": [{"action": action, "score": score} for action, score in ranked],
            "policy": choice.policy,
            "confidence": choice.confidence,
            "votes": votes,
            "tracker": tracker_json(tracker, engine.domain) | {"events": events},
        }

    def stub_actions(self, stubs: Mapping[str, Action]) -> None:
        """For tests: from now on these run in place of the actions of their names."""
        self._registry.stubs = stubs

    async def use(self, model: Model) -> None:
        """Changes the model. Turns that are under way finish with the old one."""
        new = await asyncio.to_thread(self._wire, model)
        old, self._engine = self._engine, new
        while old.running_turns:
            await asyncio.sleep(0.05)
        if old.model is not model:
            await old.close()

    async def fire_reminders(self) -> None:
        """Runs until cancelled. Any number of processes may do this on one store."""
        firing: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                firing = {each: task for each, task in firing.items() if not task.done()}
                try:
                    for each in set(await self.store.due_conversations(time.time())) - set(firing):
                        firing[each] = group.create_task(self._fire(each))
                except SportelloError as error:
                    logger.warning("Reminders are waiting for the database: %s", error)
                    await asyncio.sleep(2)
                await asyncio.sleep(_REMINDER_POLL_SECONDS)

    async def close(self) -> None:
        if self._reminders:
            self._reminders.cancel()
            await asyncio.wait([self._reminders])
        await self._engine.close()
        await self._registry.close()

    async def __aenter__(self) -> Self:
        await self._started()
        self._reminders = asyncio.create_task(self.fire_reminders())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _wire(self, model: Model) -> Engine:
        return Engine(
            model, self._registry, self.folder, self._endpoints, self.problems, self._reader
        )

    async def _started(self) -> None:
        self._starting = self._starting or asyncio.create_task(self._registry.start())
        if not self._starting.done():
            await asyncio.shield(self._starting)
        self._starting.result()

    async def _fire(self, conversation_id: str) -> None:
        try:
            await self.handle(conversation_id, FireReminder(push=True))
        except Exception:  # It is still due, so it is tried again; the others must not stop.
            logger.exception("A reminder of %r could not be fired.", conversation_id)
            await asyncio.sleep(5)


def _check(conversation_id: str, request: Request) -> None:
    if not 0 < len(conversation_id) <= MAX_CONVERSATION_ID:
        message = f"A conversation id has 1 to {MAX_CONVERSATION_ID} characters."
        raise BAD_CONVERSATION_ID.error(message)
    if isinstance(request, Message):
        check_message_length(request.text)
