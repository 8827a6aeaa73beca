"""A conversation's events and the snapshot that spares reading them all."""

import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from sportello.core.events import Event, event_from_json
from sportello.core.jsontext import loads
from sportello.core.snapshot import restore_snapshot, take_snapshot
from sportello.core.tracker import Tracker
from sportello.store.holds import Hold
from sportello.store.prepared import Prepared
from sportello.store.schema import events, snapshots

SNAPSHOT_EVERY = 500
"""Events between snapshots."""

_INSERT = Prepared(events.insert())
_ALL = (
    sa.select(events.c.data)
    .where(events.c.conversation_id == sa.bindparam("key"))
    .order_by(events.c.position)
)
_SOME = _ALL.where(
    events.c.position >= sa.bindparam("start"), events.c.position < sa.bindparam("stop")
)
_SNAPSHOT = sa.select(snapshots.c.data).where(snapshots.c.conversation_id == sa.bindparam("key"))


def read_events(
    connection: sa.Connection, conversation_id: str, positions: range | None = None
) -> list[Event]:
    if positions is None:
        texts = connection.scalars(_ALL, {"key": conversation_id})
    else:
        names = {"key": conversation_id, "start": positions.start, "stop": positions.stop}
        texts = connection.scalars(_SOME, names)
    return [event_from_json(loads(text)) for text in texts.all()]


def load_tracker(connection: sa.Connection, hold: Hold, known: Tracker) -> Tracker:
    """Brings the `known` tracker up to date, or starts from the snapshot if that is nearer."""
    tracker = known
    if hold.length - tracker.length >= SNAPSHOT_EVERY:
        snapshot = connection.scalar(_SNAPSHOT, {"key": hold.conversation_id})
        tracker = restore_snapshot(hold.conversation_id, snapshot)
    missing = range(tracker.length, hold.length)
    tracker.extend(read_events(connection, hold.conversation_id, missing))
    return tracker


class Addition:
    """New events of a held conversation, encoded before the transaction opens.

    `tracker` has them already. With `replace`, they take the place of all earlier ones.
    """

    def __init__(
        self, hold: Hold, tracker: Tracker, new: Sequence[Event], *, replace: bool = False
    ) -> None:
        self._hold, self._replace = hold, replace
        start = 0 if replace else hold.length
        self.history = hold.token if replace else hold.history
        self.length = start + len(new)
        self._wake_at = reminder.due_at if (reminder := tracker.next_reminder) else None
        self._rows = [
            {
                "conversation_id": hold.conversation_id,
                "position": at,
                "data": event.encoded.decode(),
            }
            for at, event in enumerate(new, start)
        ]
        is_due = self.length // SNAPSHOT_EVERY > start // SNAPSHOT_EVERY
        self._snapshot = take_snapshot(tracker).decode() if is_due else None

    def write(self, connection: sa.Connection, **also: Any) -> None:
        """Stores the events and lets go of the conversation. `also` goes in its row."""
        key = self._hold.conversation_id
        self._hold.finish(
            connection,
            history=self.history,
            length=self.length,
            updated_at=time.time(),
            wake_at=self._wake_at,
            **also,
        )
        if self._replace:
            connection.execute(events.delete().where(events.c.conversation_id == key))
        if self._replace or self._snapshot:
            connection.execute(snapshots.delete().where(snapshots.c.conversation_id == key))
        if self._rows:
            _INSERT.run_many(connection, self._rows)
        if self._snapshot:
            connection.execute(snapshots.insert(), {"conversation_id": key, "data": self._snapshot})
