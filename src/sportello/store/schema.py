"""Every table. A change here needs a revision in `migrations/versions`.

All names but the log's start with `sportello_`, so that the database can be shared with Rasa or
WordPress. Times are seconds since 1970, except the log's `ts`.
"""

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, Double, Index, Integer, String, Table

from sportello.store.columns import (
    Count,
    Json,
    Key,
    LongProse,
    Milliseconds,
    Moment,
    Outcome,
    Prose,
    RowId,
)

metadata = sa.MetaData()

conversations = Table(
    "sportello_conversations",
    metadata,
    Column("id", Key, primary_key=True),
    # Changes when the events are replaced, which tells workers to drop the tracker they remember.
    Column("history", String(32), nullable=False),
    Column("length", Integer, nullable=False),
    Column("last_turn", RowId),
    Column("updated_at", Double),
    Column("wake_at", Double),
    Column("holder", String(32)),
    Column("held_until", Double),
    Column("waiter", String(32)),
    Column("waiter_until", Double),
    Index("sportello_conversations_wake", "wake_at", sqlite_where=sa.text("wake_at IS NOT NULL")),
)

events = Table(
    "sportello_events",
    metadata,
    Column("conversation_id", Key, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("data", Json, nullable=False),
)

snapshots = Table(
    "sportello_snapshots",
    metadata,
    Column("conversation_id", Key, primary_key=True),
    Column("data", Json, nullable=False),
)

interactions = Table(
    "ril_interactions",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("ts", Moment, nullable=False),
    Column("duration_ms", Milliseconds),
    Column("instance", Prose(255), nullable=False),
    Column("user_id", Prose(255), nullable=False),
    Column("turn_id", Prose(32)),
    Column("outcome", Outcome(10), nullable=False),
    Column("question", LongProse),
    Column("llm_answer", LongProse),
    Column("delivered", LongProse),
    Column("guard_present", Boolean, nullable=False, server_default=sa.false()),
    Column("input_verdict", Prose(64)),
    Column("output_verdict", Prose(64)),
    Column("other_plugin_reply", Boolean),
    Column("recall_count", Count),
    Column("recall_top_score", sa.Float),
    Column("tools_used", Prose(255)),
    Column("tool_input", LongProse),
    Column("tool_output", LongProse),
    Column("recall_sources", sa.Text),
    Index("idx_ts", "ts"),
    Index("idx_user_ts", "user_id", "ts"),
    Index("idx_input_verdict", "input_verdict", sqlite_where=sa.text("input_verdict IS NOT NULL")),
    Index(
        "idx_output_verdict", "output_verdict", sqlite_where=sa.text("output_verdict IS NOT NULL")
    ),
    sqlite_autoincrement=True,
)

turns = Table(
    "sportello_turns",
    metadata,
    Column("id", RowId, primary_key=True, autoincrement=False),  # the id of the log row
    Column("conversation_id", Key, nullable=False),
    Column("turn_id", String(32), nullable=False),
    Column("message_key", String(64)),
    Column("committed", Boolean, nullable=False),
    Column("channel", Prose(255), nullable=False),
    Column("intent", Prose(255)),
    Column("confidence", Double),
    Column("fell_back", Boolean, nullable=False),
    Column("failed", Boolean, nullable=False),
    Column("is_sample", Boolean, nullable=False),
    Column("feedback", sa.SmallInteger),
    Column("reviewed", Boolean, nullable=False, server_default=sa.false()),
    Column("forms", Json),  # [[form, status, slot], ...]
    Column("record", Json, nullable=False),
    # These three are described in `turn_marks`.
    Column("origin", String(16)),
    Column("result", String(16)),
    Column("read_by_llm", Boolean),
    Index("sportello_turns_conversation", "conversation_id", "id"),
    Index(
        "sportello_turns_message", "message_key", sqlite_where=sa.text("message_key IS NOT NULL")
    ),
)

log_changes = Table(
    "sportello_log_changes",
    metadata,
    Column("seq", RowId, primary_key=True),
    Column("row_id", RowId, nullable=False),
    sqlite_autoincrement=True,
)
"""On SQLite, the log rows that were not simply appended, for the monitor's index."""

log_backlog = Table(
    "sportello_log_backlog",
    metadata,
    Column("seq", RowId, primary_key=True),
    Column("row_id", RowId, nullable=False),
    sqlite_autoincrement=True,
)
"""The log rows that the separate log database has yet to get."""


def _queue(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("id", RowId, primary_key=True),
        Column("channel", Key, nullable=False),
        Column("conversation_id", Key, nullable=False),
        Column("queued_at", Double, nullable=False),
        Column("ready_at", Double, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("payload", Json, nullable=False),
        Index(f"{name}_order", "channel", "conversation_id", "id"),
        sqlite_autoincrement=True,
    )


outbox = _queue("sportello_outbox")
inbox = _queue("sportello_inbox")

receipts = Table(
    "sportello_receipts",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("received_at", Double, nullable=False),
)
"""The deliveries that the inbox has seen."""

handovers = Table(
    "sportello_handovers",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("conversation_id", Key, nullable=False),
    Column("channel", Prose(255), nullable=False),
    Column("reason", LongProse),
    Column("state", String(10), nullable=False),
    Column("operator", Key),
    Column("opened_at", Double, nullable=False),
    Column("claimed_at", Double),
    Column("closed_at", Double),
    Column("seen_at", Double),
    Column("unmasked", Json),  # {message id: text}, until it is closed
    Index("sportello_handovers_conversation", "conversation_id"),
    Index("sportello_handovers_state", "state"),
    sqlite_autoincrement=True,
)

lessons = Table(
    "sportello_lessons",
    metadata,
    Column("name", Key, primary_key=True),
    Column("author", Key, nullable=False),
    Column("taught_at", Double, nullable=False),
    Column("turns", Json, nullable=False),
)
"""Who settled which turns on the Review page. What was taught is in the project's files."""

accounts = Table(
    "sportello_accounts",
    metadata,
    Column("name", Key, primary_key=True),
    Column("password_hash", String(255), nullable=False),
    Column("role", String(10), nullable=False),
)

named_values = Table(
    "sportello_values",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Json, nullable=False),
)

leases = Table(
    "sportello_leases",
    metadata,
    Column("name", Key, primary_key=True),
    Column("holder", String(32), nullable=False),
    Column("held_until", Double, nullable=False),
)

_CHANGED = "INSERT INTO sportello_log_changes (row_id)"
SQLITE_TRIGGERS = (
    "CREATE TRIGGER sportello_log_updated AFTER UPDATE ON ril_interactions "
    f"BEGIN {_CHANGED} SELECT old.id UNION SELECT new.id; END",
    "CREATE TRIGGER sportello_log_deleted AFTER DELETE ON ril_interactions "
    f"BEGIN {_CHANGED} VALUES (old.id); END",
    "CREATE TRIGGER sportello_log_backfilled AFTER INSERT ON ril_interactions "
    "WHEN new.id < (SELECT max(id) FROM ril_interactions) "
    f"BEGIN {_CHANGED} VALUES (new.id); END",
    "CREATE TRIGGER sportello_turn_marked AFTER UPDATE OF feedback, reviewed ON sportello_turns "
    f"BEGIN {_CHANGED} VALUES (new.id); END",
)
