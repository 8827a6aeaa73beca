"""Conversations that wait for a person, and who has taken them."""

import time
from collections.abc import Collection
from typing import Literal, NamedTuple

import sqlalchemy as sa

from sportello.core.events import Restarted, UserUttered
from sportello.core.jsontext import dumps, loads
from sportello.core.turn import Turn
from sportello.store.database import Database
from sportello.store.schema import handovers

_row = handovers.c
_IS_OPEN = _row.state.in_(("waiting", "claimed"))


class Handover(NamedTuple):
    id: int
    conversation_id: str
    channel: str
    reason: str | None
    state: Literal["waiting", "claimed", "left", "closed"]
    """One whose visitor has `left` stays in the Inbox until its operator has seen that."""
    operator: str | None
    opened_at: float
    claimed_at: float | None
    closed_at: float | None
    seen_at: float | None
    """When the web chat was last known to be on the visitor's screen."""
    unmasked: dict[str, str]
    """By message id, what the person wrote where a guard masked it for the log."""


class Handovers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self) -> list[Handover]:
        """Oldest first."""
        return await self._select(_IS_OPEN | (_row.state == "left"))

    async def get(self, handover_id: int) -> Handover | None:
        return next(iter(await self._select(_row.id == handover_id)), None)

    async def current(self, conversation_id: str) -> Handover | None:
        found = await self._select(_IS_OPEN & (_row.conversation_id == conversation_id))
        return next(iter(found), None)

    async def claim(self, handover_id: int, operator: str) -> bool:
        """Of operators who try at once, one gets it."""
        waiting = handovers.update().where(_row.id == handover_id, _row.state == "waiting")
        claim = waiting.values(state="claimed", operator=operator, claimed_at=time.time())
        return bool(await self._database.change(claim))

    async def release(self, handover_id: int, operator: str) -> bool:
        """Puts it back among the waiting, if this operator has it."""
        mine = handovers.update().where(
            _row.id == handover_id, _row.state == "claimed", _row.operator == operator
        )
        release = mine.values(state="waiting", operator=None, claimed_at=None)
        return bool(await self._database.change(release))

    async def close_left(self, handover_id: int) -> None:
        await self._database.change(_closing((_row.id == handover_id) & (_row.state == "left")))

    async def note_present(self, conversation_ids: Collection[str]) -> None:
        """Writes only if one of these conversations is handed over."""
        rows = await self._database.rows(sa.select(_row.id, _row.conversation_id).where(_IS_OPEN))
        if ids := [row.id for row in rows if row.conversation_id in conversation_ids]:
            seen = handovers.update().where(_row.id.in_(ids)).values(seen_at=time.time())
            await self._database.change(seen, durable=False)

    async def _select(self, condition: sa.ColumnElement[bool]) -> list[Handover]:
        rows = await self._database.rows(handovers.select().where(condition).order_by(_row.id))
        return [Handover._make((*row[:-1], loads(row.unmasked or "{}"))) for row in rows]


def record_handovers(connection: sa.Connection, turn: Turn, unmasked: str | None = None) -> None:
    """Opens or closes one as the turn says, in the turn's own transaction."""
    steps = {step.name: step for step in turn.steps if step.kind == "repair"}
    has_left = "handoff_left" in steps or any(isinstance(e, Restarted) for e in turn.events)
    if not (unmasked or has_left or steps.keys() & {"handoff", "handoff_ended"}):
        return
    current = _IS_OPEN & (_row.conversation_id == turn.conversation_id)
    if unmasked:
        _keep_unmasked(connection, current, turn, unmasked)
    if has_left:
        claimed = handovers.update().where(current, _row.state == "claimed")
        connection.execute(claimed.values(state="left"))
    if has_left or "handoff_ended" in steps:
        connection.execute(_closing(current))
    elif "handoff" in steps and not connection.scalar(sa.select(_row.id).where(current)):
        connection.execute(
            handovers.insert().values(
                conversation_id=turn.conversation_id,
                channel=turn.channel[:255],
                reason=steps["handoff"].detail.get("reason"),
                state="waiting",
                opened_at=time.time(),
            )
        )


def _closing(which: sa.ColumnElement[bool]) -> sa.Update:
    closed = handovers.update().where(which)
    return closed.values(state="closed", closed_at=time.time(), unmasked=None)


def _keep_unmasked(
    connection: sa.Connection, current: sa.ColumnElement[bool], turn: Turn, text: str
) -> None:
    message = next(event for event in turn.events if isinstance(event, UserUttered))
    kept = loads(connection.scalar(sa.select(_row.unmasked).where(current)) or "{}")
    texts = dumps(kept | {message.message_id: text}).decode()
    connection.execute(handovers.update().where(current).values(unmasked=texts))
