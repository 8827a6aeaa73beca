"""The first schema."""

import sqlalchemy as sa
from alembic import op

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

revision = "0001"
down_revision = None


def upgrade() -> None:
    _conversations()
    _log()
    _queues()
    _administration()
    if op.get_bind().dialect.name == "sqlite":
        _triggers()


def _conversations() -> None:
    op.create_table(
        "sportello_conversations",
        sa.Column("id", Key, primary_key=True),
        sa.Column("history", sa.String(32), nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("last_turn", RowId),
        sa.Column("updated_at", sa.Double),
        sa.Column("wake_at", sa.Double),
        sa.Column("holder", sa.String(32)),
        sa.Column("held_until", sa.Double),
        sa.Column("waiter", sa.String(32)),
        sa.Column("waiter_until", sa.Double),
        sa.Index(
            "sportello_conversations_wake", "wake_at", sqlite_where=sa.text("wake_at IS NOT NULL")
        ),
    )
    op.create_table(
        "sportello_events",
        sa.Column("conversation_id", Key, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("data", Json, nullable=False),
    )
    op.create_table(
        "sportello_snapshots",
        sa.Column("conversation_id", Key, primary_key=True),
        sa.Column("data", Json, nullable=False),
    )


def _log() -> None:
    op.create_table(
        "ril_interactions",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("ts", Moment, nullable=False),
        sa.Column("duration_ms", Milliseconds),
        sa.Column("instance", Prose(255), nullable=False),
        sa.Column("user_id", Prose(255), nullable=False),
        sa.Column("turn_id", Prose(32)),
        sa.Column("outcome", Outcome(10), nullable=False),
        sa.Column("question", LongProse),
        sa.Column("llm_answer", LongProse),
        sa.Column("delivered", LongProse),
        sa.Column("guard_present", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("input_verdict", Prose(64)),
        sa.Column("output_verdict", Prose(64)),
        sa.Column("other_plugin_reply", sa.Boolean),
        sa.Column("recall_count", Count),
        sa.Column("recall_top_score", sa.Float),
        sa.Column("tools_used", Prose(255)),
        sa.Column("tool_input", LongProse),
        sa.Column("tool_output", LongProse),
        sa.Column("recall_sources", sa.Text),
        sa.Index(
            "idx_input_verdict", "input_verdict", sqlite_where=sa.text("input_verdict IS NOT NULL")
        ),
        sa.Index(
            "idx_output_verdict",
            "output_verdict",
            sqlite_where=sa.text("output_verdict IS NOT NULL"),
        ),
        sa.Index("idx_ts", "ts"),
        sa.Index("idx_user_ts", "user_id", "ts"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sportello_turns",
        sa.Column("id", RowId, primary_key=True, autoincrement=False),
        sa.Column("conversation_id", Key, nullable=False),
        sa.Column("turn_id", sa.String(32), nullable=False),
        sa.Column("message_key", sa.String(64)),
        sa.Column("committed", sa.Boolean, nullable=False),
        sa.Column("channel", Prose(255), nullable=False),
        sa.Column("intent", Prose(255)),
        sa.Column("confidence", sa.Double),
        sa.Column("fell_back", sa.Boolean, nullable=False),
        sa.Column("failed", sa.Boolean, nullable=False),
        sa.Column("is_sample", sa.Boolean, nullable=False),
        sa.Column("feedback", sa.SmallInteger),
        sa.Column("reviewed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("forms", Json),
        sa.Column("record", Json, nullable=False),
        sa.Index("sportello_turns_conversation", "conversation_id", "id"),
        sa.Index(
            "sportello_turns_message",
            "message_key",
            sqlite_where=sa.text("message_key IS NOT NULL"),
        ),
    )
    op.create_table(
        "sportello_log_changes",
        sa.Column("seq", RowId, primary_key=True),
        sa.Column("row_id", RowId, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sportello_log_backlog",
        sa.Column("seq", RowId, primary_key=True),
        sa.Column("row_id", RowId, nullable=False),
        sqlite_autoincrement=True,
    )


def _queues() -> None:
    for queue in ("sportello_outbox", "sportello_inbox"):
        op.create_table(
            queue,
            sa.Column("id", RowId, primary_key=True),
            sa.Column("channel", Key, nullable=False),
            sa.Column("conversation_id", Key, nullable=False),
            sa.Column("queued_at", sa.Double, nullable=False),
            sa.Column("ready_at", sa.Double, nullable=False),
            sa.Column("attempts", sa.Integer, nullable=False),
            sa.Column("payload", Json, nullable=False),
            sa.Index(f"{queue}_order", "channel", "conversation_id", "id"),
            sqlite_autoincrement=True,
        )
    op.create_table(
        "sportello_receipts",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("received_at", sa.Double, nullable=False),
    )
    op.create_table(
        "sportello_handovers",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("conversation_id", Key, nullable=False),
        sa.Column("channel", Prose(255), nullable=False),
        sa.Column("reason", LongProse),
        sa.Column("state", sa.String(10), nullable=False),
        sa.Column("operator", Key),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Column("claimed_at", sa.Double),
        sa.Column("closed_at", sa.Double),
        sa.Index("sportello_handovers_conversation", "conversation_id"),
        sa.Index("sportello_handovers_state", "state"),
        sqlite_autoincrement=True,
    )


def _administration() -> None:
    op.create_table(
        "sportello_accounts",
        sa.Column("name", Key, primary_key=True),
        sa.Column("password_hash", sa.String(255), nullable=False),
        sa.Column("role", sa.String(10), nullable=False),
    )
    op.create_table(
        "sportello_values",
        sa.Column("name", Key, primary_key=True),
        sa.Column("value", Json, nullable=False),
    )
    op.create_table(
        "sportello_leases",
        sa.Column("name", Key, primary_key=True),
        sa.Column("holder", sa.String(32), nullable=False),
        sa.Column("held_until", sa.Double, nullable=False),
    )


def _triggers() -> None:
    changed = "INSERT INTO sportello_log_changes (row_id)"
    triggers = (
        "CREATE TRIGGER sportello_log_updated AFTER UPDATE ON ril_interactions "
        f"BEGIN {changed} SELECT old.id UNION SELECT new.id; END",
        "CREATE TRIGGER sportello_log_deleted AFTER DELETE ON ril_interactions "
        f"BEGIN {changed} VALUES (old.id); END",
        "CREATE TRIGGER sportello_log_backfilled AFTER INSERT ON ril_interactions "
        "WHEN new.id < (SELECT max(id) FROM ril_interactions) "
        f"BEGIN {changed} VALUES (new.id); END",
        "CREATE TRIGGER sportello_turn_marked "
        "AFTER UPDATE OF feedback, reviewed ON sportello_turns "
        f"BEGIN {changed} VALUES (new.id); END",
    )
    for trigger in triggers:
        op.execute(trigger)
