"""Turns that another bot ran, on their way into Sportello's log."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, FiniteFloat

from sportello.core.events import BotUttered
from sportello.core.turn import Outcome, Source, ToolCall, Turn
from sportello.store import log_rows
from sportello.store.conversations import SqlStore
from sportello.store.database import insert_new
from sportello.store.log import LogEntry
from sportello.store.schema import interactions, receipts, turns

INGEST_KEY_DIGEST = "monitor_ingest_key"
CHANNEL = "ingest"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class SentSource(_Strict):
    id: str = ""
    source: str = ""
    title: str = ""
    url: str = ""
    type: str = ""
    origin: str = ""
    wp_id: str = ""
    score: FiniteFloat | None = None


class SentCall(_Strict):
    name: str = Field(min_length=1)
    input: Any = None
    output: Any = None


class SentTurn(_Strict):
    """The log's columns, with tools and sources as lists."""

    turn_id: str = Field(min_length=1, max_length=32)
    ts: AwareDatetime = Field(
        gt=datetime(1970, 1, 2, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )
    instance: str
    user_id: str = Field(min_length=1)
    outcome: Outcome
    duration_ms: int | None = Field(None, ge=0, lt=2**31)
    question: str | None = None
    llm_answer: str | None = None
    delivered: str | None = None
    guard_present: bool = False
    input_verdict: str | None = None
    output_verdict: str | None = None
    recall_count: int | None = Field(None, ge=0, lt=2**15)
    recall_top_score: float | None = Field(None, gt=-1e30, lt=1e30)
    sources: list[SentSource] | None = None
    tools: list[SentCall] = []

    def as_turn(self) -> Turn:
        return Turn(
            self.user_id,
            self.question,
            CHANNEL,
            id=self.turn_id,
            received_at=self.ts.timestamp(),
            duration_ms=self.duration_ms,
            outcome=self.outcome,
            events=[BotUttered(self.delivered)] if self.delivered else [],
            guards_ran=self.guard_present,
            input_verdict=self.input_verdict,
            output_verdict=self.output_verdict,
            generated=self.llm_answer,
            sources=None if self.sources is None else [Source(**dict(s)) for s in self.sources],
            tools=[ToolCall(**dict(call)) for call in self.tools],
        )


class Delivery(_Strict):
    turns: list[SentTurn] = Field(max_length=100)


def digest(key: str) -> str:
    """The ingest key is random and long, so a plain hash keeps it safe."""
    return hashlib.sha256(key.encode()).hexdigest()


async def store_turns(store: SqlStore, sent: Sequence[SentTurn]) -> int:
    """How many were new, or finished a turn first sent as incomplete. Repeats change nothing."""
    entries = [_entry(store, turn) for turn in sent]
    return await store.database.write(lambda each: sum(_add(each, entry) for entry in entries))


def _entry(store: SqlStore, sent: SentTurn) -> LogEntry:
    is_finished = sent.outcome != "incomplete"
    entry = store.log.entry(sent.as_turn(), finished=is_finished, instance=sent.instance)
    entry = replace(entry, turn=entry.turn | {"origin": None})
    # More documents may have been recalled than were listed.
    recall = sent.model_dump(include={"recall_count", "recall_top_score"}, exclude_none=True)
    return replace(entry, row=entry.row | recall) if sent.outcome == "generated" else entry


def _add(connection: sa.Connection, entry: LogEntry) -> bool:
    # The log has no unique key, so a receipt makes deliveries of one turn wait for each other.
    receipt = log_rows.digest(CHANNEL, entry.row["user_id"], entry.row["turn_id"])
    insert_new(connection, receipts, digest=receipt, received_at=time.time())
    connection.execute(receipts.select().where(receipts.c.digest == receipt).with_for_update())
    same_turn = (interactions.c[key] == entry.row[key] for key in ("user_id", "ts", "turn_id"))
    query = sa.select(turns.c.id, turns.c.committed, turns.c.channel)
    earlier = connection.execute(query.where(turns.c.id == interactions.c.id, *same_turn)).first()
    if earlier and (earlier.committed or not entry.turn["committed"] or earlier.channel != CHANNEL):
        return False
    entry.write(connection, earlier.id if earlier else None)
    return True
