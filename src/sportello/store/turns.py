"""Committed turns: a chat's history, its new replies, and what people thought of them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import sqlalchemy as sa

from sportello.core.jsontext import loads
from sportello.core.turn import Turn
from sportello.store.database import Database
from sportello.store.log_rows import digest
from sportello.store.schema import conversations, turns

_IDS_PER_QUERY = 500
_COMMITTED = sa.select(turns.c.id, turns.c.record, turns.c.feedback).where(turns.c.committed)


class StoredTurn(NamedTuple):
    id: int
    """The log row's id. It grows with each turn of a conversation."""
    turn: Turn
    feedback: int | None


class Turns:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(
        self, conversation_id: str, *, after: int = 0, limit: int | None = 200
    ) -> list[StoredTurn]:
        """The latest `limit` turns, oldest first."""
        wanted = _COMMITTED.where(turns.c.conversation_id == conversation_id, turns.c.id > after)
        return (await self._select(wanted.order_by(turns.c.id.desc()).limit(limit)))[::-1]

    async def after(self, cursors: Mapping[str, int]) -> list[StoredTurn]:
        """Turns of any worker that are newer than the id given for their conversation."""
        seen, found = dict(cursors), []
        ids, row = list(seen), conversations.c
        for start in range(0, len(ids), _IDS_PER_QUERY):
            query = sa.select(row.id, row.last_turn).where(
                row.id.in_(ids[start : start + _IDS_PER_QUERY])
            )
            for conversation_id, last_turn in await self._database.rows(query):
                if (last_turn or 0) > seen[conversation_id]:
                    found += await self.of(conversation_id, after=seen[conversation_id], limit=None)
        return found

    async def for_message(self, conversation_id: str, message_id: str) -> Turn | None:
        key = digest(conversation_id, message_id)
        found = await self._select(_COMMITTED.where(turns.c.message_key == key))
        return found[0].turn if found else None

    async def set_feedback(
        self, conversation_id: str, turn_id: str, value: Literal[1, -1] | None
    ) -> bool:
        """False if the conversation has no such turn."""
        update = turns.update().where(
            turns.c.conversation_id == conversation_id, turns.c.turn_id == turn_id
        )
        if "\x00" in turn_id:  # No turn has such an id, and PostgreSQL refuses to look for it.
            return False
        return bool(await self._database.change(update.values(feedback=value)))

    async def _select(self, query: sa.Executable) -> list[StoredTurn]:
        return [
            StoredTurn(row_id, Turn.from_json(loads(record)), feedback)
            for row_id, record, feedback in await self._database.rows(query)
        ]
