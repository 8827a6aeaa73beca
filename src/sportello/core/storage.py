"""What the turn needs from a store of conversations."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from sportello.core.events import Event
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn


class HeldConversation(Protocol):
    """A conversation that no other turn, in any process, can change until it is let go."""

    tracker: Tracker
    """The turn adds its events to this. Without a commit, the store forgets them."""

    async def earlier_turn(self, message_id: str) -> Turn | None:
        """The committed turn that handled this message id, if there is one."""

    async def stored_events(self, positions: range) -> list[Event]:
        """Committed events by position, counted from 0."""

    def clear(self) -> None:
        """Replaces `tracker` with an empty one; the commit then drops the old events."""

    def keep_for_operator(self, text: str) -> None:
        """The turn's message before it was masked. It is stored only until the hand-over ends."""

    async def begin(self, turn: Turn) -> None:
        """Logs the turn as incomplete.

        Called once, before the first custom action, and for a turn that raised.
        """

    async def commit(self, turn: Turn) -> None:
        """Stores `turn.events`, the log row and any pushed replies, all or nothing."""


class ConversationStore(Protocol):
    """A failing database raises `STORE_UNAVAILABLE`; too long a wait, `CONVERSATION_BUSY`."""

    def hold(self, conversation_id: str) -> AbstractAsyncContextManager[HeldConversation]:
        """Waits for the conversation's earlier turns. A new id gives an empty tracker."""

    async def events(self, conversation_id: str) -> list[Event]:
        """Every committed event, of all sessions. Does not wait for a running turn."""

    async def due_conversations(self, now: float) -> list[str]:
        """Conversations whose `tracker.next_reminder`, as last committed, is due."""

    async def close(self) -> None: ...
