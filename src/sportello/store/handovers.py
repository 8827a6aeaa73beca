"""Conversations that wait for a person, and who has taken them."""

import time
from typing import Literal, NamedTuple

import sqlalchemy as sa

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
    state: Literal["waiting", "claimed", "closed"]
    operator: str | None
    opened_at: float
    claimed_at: float | None
    closed_at: float | None


class Handovers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self) -> list[Handover]:
        """Waiting or claimed, oldest first."""
        return await self._select(_IS_OPEN)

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

    async def _select(self, condition: sa.ColumnElement[bool]) -> list[Handover]:
        rows = await self._database.rows(handovers.select().where(condition).order_by(_row.id))
        return [Handover(*row) for row in rows]


def record_handovers(connection: sa.Connection, turn: Turn) -> None:
    """Opens or closes one as the turn's steps say, in the turn's own transaction."""
    for step in turn.steps:
        if step.kind != "repair" or step.name not in ("handoff", "handoff_ended"):
            continue
        current = _IS_OPEN & (_row.conversation_id == turn.conversation_id)
        if step.name == "handoff_ended":
            close = handovers.update().where(current)
            connection.execute(close.values(state="closed", closed_at=time.time()))
        elif not connection.scalar(sa.select(_row.id).where(current)):
            connection.execute(
                handovers.insert().values(
                    conversation_id=turn.conversation_id,
                    channel=turn.channel[:255],
                    reason=step.detail.get("reason"),
                    state="waiting",
                    opened_at=time.time(),
                )
            )
