"""Conversations that last as long as the process: for the shell, tests and scripts."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sportello.core.events import Event
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn


@dataclass
class _Kept:
    tracker: Tracker | None = None
    events: list[Event] = field(default_factory=list)
    turns_by_message: dict[str, Turn] = field(default_factory=dict)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class MemoryStore:
    def __init__(self) -> None:
        self._conversations: dict[str, _Kept] = defaultdict(_Kept)

    @asynccontextmanager
    async def hold(self, conversation_id: str) -> AsyncIterator["_Held"]:
        kept = self._conversations[conversation_id]
        async with kept.lock:
            yield _Held(kept, kept.tracker.fork() if kept.tracker else Tracker(conversation_id))

    async def events(self, conversation_id: str) -> list[Event]:
        kept = self._conversations.get(conversation_id)
        return list(kept.events) if kept else []

    async def due_conversations(self, now: float) -> list[str]:
        return [
            conversation_id
            for conversation_id, kept in self._conversations.items()
            if kept.tracker and (first := kept.tracker.next_reminder) and first.due_at <= now
        ]

    async def close(self) -> None:
        """Nothing is open."""


@dataclass
class _Held:
    kept: _Kept
    tracker: Tracker
    replaces_all: bool = False

    async def earlier_turn(self, message_id: str) -> Turn | None:
        return self.kept.turns_by_message.get(message_id)

    async def stored_events(self, positions: range) -> list[Event]:
        return self.kept.events[positions.start : positions.stop]

    def clear(self) -> None:
        self.tracker, self.replaces_all = Tracker(self.tracker.conversation_id), True

    def keep_for_operator(self, text: str) -> None:
        """There is no Inbox to show it in."""

    async def begin(self, turn: Turn) -> None:
        """There is no log to write to."""

    async def commit(self, turn: Turn) -> None:
        if self.replaces_all:
            self.kept.events = []
        self.kept.events += turn.events
        self.kept.tracker = self.tracker
        if turn.message_id:
            self.kept.turns_by_message[turn.message_id] = turn
