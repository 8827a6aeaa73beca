"""The rows of a log as SQL expressions that mean the same on every database."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from sportello.monitor.periods import Stretch
from sportello.store import schema, search_index, trigrams
from sportello.store.turn_marks import Origin

Expression = sa.ColumnElement[Any]
Condition = sa.ColumnElement[bool]

COLUMNS = tuple(schema.interactions.c.keys())
OPTIONAL_COLUMNS = COLUMNS[-4:]
TURN_COLUMNS = (
    *("channel", "intent", "confidence", "fell_back", "failed"),
    *("is_sample", "feedback", "reviewed", "forms", "record"),
    *("origin", "result", "read_by_llm"),
)
_FLAGS = {
    *("guard_present", "other_plugin_reply", "fell_back", "failed"),
    *("is_sample", "reviewed", "read_by_llm"),
}


class Timestamp(sa.TypeDecorator[datetime]):
    """SQLite compares times as text. With no trailing zeros, a bound fits rows of any precision."""

    impl = sa.DateTime
    cache_ok = True

    def load_dialect_impl(self, dialect: sa.Dialect) -> Any:
        return sa.String() if dialect.name == "sqlite" else sa.DateTime()

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> Any:
        if value is None or dialect.name != "sqlite":
            return value
        return value.isoformat(" ", "microseconds").rstrip("0").rstrip(".")

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> datetime | None:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else value
        return moment.replace(tzinfo=None) if moment else None


@dataclass(frozen=True)
class Collation:
    """Compares text as `utf8mb4_unicode_ci` does: case and accents make no difference."""

    dialect: str
    has_icu: bool = False
    """Without ICU, PostgreSQL knows the case of only those letters that its locale does."""

    def differ(self, one: Expression, other: Expression) -> Condition:
        folded = sa.func.rtrim(self.fold(one)).is_distinct_from(sa.func.rtrim(self.fold(other)))
        return folded if self.dialect == "mysql" else one.is_distinct_from(other) & folded

    def contains(self, text: Expression, part: str) -> Condition:
        part = trigrams.as_typed(part)
        for typed, marks in trigrams.TYPOGRAPHIC.items():
            for mark in marks if typed in part else ():
                text = sa.func.replace(text, mark, typed, type_=sa.String)
        if self.dialect == "mysql":
            return self.fold(text).contains(part, autoescape=True)
        if self.dialect == "postgresql":
            return sa.func.strpos(self.fold(text), self.fold(sa.literal(part))) > 0
        # For ASCII, SQLite's own LIKE gives the same answer without a call to Python.
        folded = trigrams.fold(part) or ""
        is_ascii = sa.func.length(text) == sa.func.length(sa.cast(text, sa.LargeBinary))
        like = sa.type_coerce(text, sa.String).contains(folded, autoescape=True)
        return sa.case((is_ascii, like), else_=sa.func.instr(self.fold(text), folded) > 0)

    def is_name(self, text: Expression, name: str) -> Condition:
        """Equal but for case, and for spaces around it."""
        trimmed = sa.func.trim(text, type_=sa.String)
        if name.isascii():  # No database needs its slow way for these letters.
            return sa.func.lower(trimmed) == name.lower()
        return self.fold(trimmed) == self.fold(sa.literal(name))

    def includes(self, text: Expression, part: str) -> Condition:
        """Unlike `contains` and LIKE, this is exact. NULL includes nothing."""
        if self.dialect == "sqlite":
            return sa.func.instr(text, part) > 0
        return sa.func.replace(text, part, "") != text

    def fold(self, text: Expression) -> Expression:
        if self.dialect == "sqlite":
            return sa.func.fold(text)
        if self.dialect == "mysql":
            converted = sa.func.convert(text.op("USING")(sa.text("utf8mb4")), type_=sa.String)
            return converted.collate("utf8mb4_unicode_ci")
        decomposed = sa.func.normalize(text, sa.text("NFKD"))
        bare = sa.func.regexp_replace(decomposed, "[\u0300-\u036f]", "", "g", type_=sa.String)
        lower = sa.func.lower(bare.collate("und-x-icu") if self.has_icu else bare)
        return sa.func.replace(lower, "ß", "ss")


@dataclass(frozen=True, eq=False)
class Rows:
    """A log, or the index's narrow copy of it. Both give their columns the same names."""

    source: sa.FromClause
    columns: Mapping[str, Expression]
    log: sa.TableClause
    collation: Collation
    is_index: bool = False

    def __getitem__(self, name: str) -> Expression:
        return self.columns[name]

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def select(self, *columns: Expression) -> sa.Select[Any]:
        return sa.select(*columns).select_from(self.source)

    def within(self, span: Stretch) -> Condition:
        ts = self["ts"]
        if self.collation.dialect != "sqlite" or self.is_index:
            return (ts >= span.start) & (ts < span.stop)
        # Another program may have written a T before the time. The dates let SQLite use idx_ts.
        text = sa.type_coerce(ts, sa.String)
        moment = sa.func.replace(text, "T", " ", type_=Timestamp())
        first, last = str(span.start.date()), str(span.stop.date() + timedelta(days=1))
        return text.between(first, last) & (moment >= span.start) & (moment < span.stop)

    def comes_from(self, origin: Origin) -> Condition:
        return sa.func.coalesce(self["origin"], "") == origin if "origin" in self else sa.false()

    def counted(self, span: Stretch) -> Condition:
        """What passes between a visitor and an operator is no turn of the assistant's."""
        return self.within(span) & ~self.comes_from("handover")

    def has_next_turn(self) -> Condition:
        """The conversation went on within an hour."""
        later = self.log.alias("later")
        if self.collation.dialect == "sqlite":
            hour_after: Expression = sa.func.datetime(self["ts"], "+1 hour")
        else:
            hour_after = self["ts"].op("+")(sa.text("INTERVAL '1' HOUR"))
        return sa.exists().where(
            later.c.user_id == self["user_id"],
            later.c.ts.between(self["ts"], hour_after),
            later.c.id > self["id"],
        )


def log_rows(name: str, present: Collection[str], has_turns: bool, collation: Collation) -> Rows:
    """`present` are the table's columns. With `has_turns`, Sportello's own are joined to them."""
    namespace, _, name = name.rpartition(".")
    log = _table(name, [column for column in COLUMNS if column in present], namespace or None)
    source: sa.FromClause = log
    columns = dict(log.c.items())
    if has_turns:
        turns = _table(schema.turns.name, ("id", *TURN_COLUMNS))
        source = log.outerjoin(turns, turns.c.id == log.c.id)
        columns |= {column: turns.c[column] for column in TURN_COLUMNS}
    if collation.dialect != "postgresql":
        return Rows(source, columns, log, collation)
    # There a flag may be a boolean or a number, and the outcome an enumeration or text.
    flags = {name: sa.cast(columns[name], sa.Integer) for name in _FLAGS & columns.keys()}
    outcome = {"outcome": sa.cast(log.c.outcome, sa.Text)}
    return Rows(source, {**columns, **flags, **outcome}, log, collation)


def indexed_rows(original: Rows) -> Rows:
    facts = _table("facts", search_index.FACT_COLUMNS)
    return Rows(facts, dict(facts.c.items()), original.log, original.collation, is_index=True)


def _table(name: str, columns: Collection[str], namespace: str | None = None) -> sa.TableClause:
    typed: list[sa.ColumnClause[Any]] = [
        sa.column(column, Timestamp() if column == "ts" else None) for column in columns
    ]
    return sa.table(name, *typed, schema=namespace)
