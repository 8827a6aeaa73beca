"""What became of each turn, what was taught, and a hand-over's visitor and unmasked messages."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from sportello.core.jsontext import loads
from sportello.core.turn import Turn
from sportello.store.columns import Json, Key
from sportello.store.turn_marks import marks

revision = "0002"
down_revision = "0001"

_MARKS = ("origin", "result", "read_by_llm", "confidence")
_TURNS_AT_ONCE = 1000


def upgrade() -> None:
    """MariaDB commits each change of a table, so an interrupted upgrade is taken up again."""
    _add_columns(
        "sportello_turns",
        sa.Column("origin", sa.String(16)),
        sa.Column("result", sa.String(16)),
        sa.Column("read_by_llm", sa.Boolean),
    )
    _add_columns(
        "sportello_handovers", sa.Column("seen_at", sa.Double), sa.Column("unmasked", Json)
    )
    op.create_table(
        "sportello_lessons",
        sa.Column("name", Key, primary_key=True),
        sa.Column("author", Key, nullable=False),
        sa.Column("taught_at", sa.Double, nullable=False),
        sa.Column("turns", Json, nullable=False),
        if_not_exists=True,
    )
    _mark_turns(op.get_bind())


def _add_columns(table: str, *columns: sa.Column[Any]) -> None:
    present = {each["name"] for each in sa.inspect(op.get_bind()).get_columns(table)}
    for column in columns:
        if column.name not in present:
            op.add_column(table, column)


def _mark_turns(connection: sa.Connection) -> None:
    turns = sa.table("sportello_turns", *map(sa.column, ("id", "channel", "record", *_MARKS)))
    own = sa.select(turns.c.id, turns.c.record).where(turns.c.channel != "ingest")
    batch, last = own.order_by(turns.c.id).limit(_TURNS_AT_ONCE), 0
    while rows := connection.execute(batch.where(turns.c.id > last)).all():
        found = {row_id: marks(Turn.from_json(loads(record))) for row_id, record in rows}
        connection.execute(
            turns.update().where(turns.c.id == sa.bindparam("row")),
            [{"row": row} | {name: each[name] for name in _MARKS} for row, each in found.items()],
        )
        last = rows[-1].id
