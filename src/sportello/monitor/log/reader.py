"""The questions that pages ask of a log. Every one is a SELECT."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from sportello.monitor.labels import RESULTS
from sportello.monitor.log import listing
from sportello.monitor.log.entries import LoggedTurn
from sportello.monitor.log.filters import SEARCHED_COLUMNS, Filters, has_result
from sportello.monitor.log.tables import Rows
from sportello.monitor.log.tally import MAX_RANKED, Tally, count_span, tally_span
from sportello.monitor.periods import Stretch

PREVIEW_CHARACTERS = 1000
TURNS_AROUND = 100

_BULKY = ("tool_input", "tool_output", "recall_sources", "llm_answer")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Part of a conversation, and the turns just outside it."""

    rows: list[LoggedTurn]
    earlier: LoggedTurn | None
    later: LoggedTurn | None


@dataclass(frozen=True, slots=True)
class Reader:
    connection: sa.Connection
    rows: Rows
    quick: Rows
    """The index's narrow copy when it is complete, else `rows` again."""

    def tally(self, span: Stretch, *, with_names: bool = False) -> Tally:
        return tally_span(self.connection, self.quick, span, with_names=with_names)

    def total(self, span: Stretch) -> Tally:
        """Only the number of turns, which is far quicker."""
        return Tally.of_turns(count_span(self.connection, self.quick, span))

    def extent(self, span: Stretch) -> Stretch | None:
        """From the first turn of the span to its last."""
        ts, turns = (
            self.quick["ts"],
            self.quick.select(self.quick["ts"]).where(self.quick.counted(span)),
        )
        first, last = (
            self.connection.scalar(turns.order_by(each).limit(1)) for each in (ts, ts.desc())
        )
        return Stretch(first, last + timedelta.resolution) if first and last else None

    def page(self, span: Stretch, filters: Filters, paging: listing.Paging) -> listing.Page:
        return listing.find_page(self.connection, self.quick, span, filters, paging)

    def all_ids(self, span: Stretch, filters: Filters, paging: listing.Paging) -> list[int]:
        return listing.find_all(self.connection, self.quick, span, filters, paging)

    def entries(self, ids: Sequence[int], *, without: Sequence[str] = ()) -> list[LoggedTurn]:
        columns = [
            each.label(name) for name, each in self.rows.columns.items() if name not in without
        ]
        return self._by_id([*columns, *self._results()], ids)

    def previews(self, ids: Sequence[int]) -> list[LoggedTurn]:
        columns = [
            sa.func.substr(each, 1, PREVIEW_CHARACTERS).label(name)
            if name in SEARCHED_COLUMNS
            else each.label(name)
            for name, each in self.rows.columns.items()
            if name not in (*_BULKY, "record")
        ]
        return self._by_id([*columns, *self._results()], ids)

    def conversation(self, turn: LoggedTurn) -> Excerpt:
        ts, row_id = self.rows["ts"], self.rows["id"]
        # The database's own value, since SQLite compares the text however it was written.
        own = self.rows.log.alias("chosen")
        moment = sa.select(own.c.ts).where(own.c.id == turn.id).scalar_subquery()
        query = self._turns_of(turn.user_id).limit(TURNS_AROUND + 1)
        before = query.where(ts <= moment, (ts < moment) | (row_id < turn.id))
        after = query.where(ts >= moment, (ts > moment) | (row_id > turn.id))
        earlier = self.connection.scalars(before.order_by(ts.desc(), row_id.desc())).all()
        later = self.connection.scalars(after.order_by(ts, row_id)).all()
        shown = [*reversed(earlier[:TURNS_AROUND]), turn.id, *later[:TURNS_AROUND]]
        outside = (next(iter(self.previews(ids[TURNS_AROUND:])), None) for ids in (earlier, later))
        return Excerpt(self.entries(shown, without=_BULKY), *outside)

    def latest_turns(
        self, user_id: str, up_to: int | None = None, limit: int = 5 * TURNS_AROUND
    ) -> list[LoggedTurn]:
        """With their records, oldest first."""
        query = self._turns_of(user_id).order_by(self.rows["ts"].desc(), self.rows["id"].desc())
        if up_to is not None:
            query = query.where(self.rows["id"] <= up_to)
        return self.entries(self.connection.scalars(query.limit(limit)).all()[::-1])

    def verdicts(self, column: str) -> list[str]:
        verdict = self.rows.log.c[column]
        query = sa.select(verdict).where(verdict.is_not(None)).distinct().order_by(verdict)
        return list(self.connection.scalars(query.limit(MAX_RANKED)))

    def unreviewed(self, span: Stretch, limit: int) -> list[LoggedTurn]:
        """The latest messages that were not understood, not answered, withheld or voted down."""
        rows = self.quick
        query = rows.select(rows["id"]).where(
            rows.counted(span),
            rows["reviewed"] == 0,
            (rows["fell_back"] == 1)
            | (rows["result"] == "not_answered")
            | (rows["feedback"] < 0)
            | rows["output_verdict"].is_not(None),
        )
        ids = self.connection.scalars(query.order_by(rows["ts"].desc()).limit(limit)).all()
        names = ("id", "question", "intent", "is_sample", "feedback", "output_verdict")
        return self._by_id([self.rows[name].label(name) for name in names], ids)

    def _results(self) -> list[sa.Label[object]]:
        return [
            sa.case((has_result(self.rows, result), 1)).label(f"is_{result}")
            for result in (RESULTS if "result" in self.rows else ())
        ]

    def _turns_of(self, user_id: str) -> sa.Select[int]:
        """MariaDB's `=` ignores case, which would mix two people's conversations."""
        user = self.rows["user_id"]
        query = sa.select(self.rows["id"]).where(user == user_id)
        is_mysql = self.rows.collation.dialect == "mysql"
        return query.where(sa.func.hex(user) == sa.func.hex(user_id)) if is_mysql else query

    def _by_id(self, columns: Sequence[sa.Label[object]], ids: Sequence[int]) -> list[LoggedTurn]:
        if not ids:
            return []
        query = self.rows.select(*columns).where(self.rows["id"].in_(ids))
        found = {row["id"]: LoggedTurn(row) for row in self.connection.execute(query).mappings()}
        return [found[row_id] for row_id in ids if row_id in found]
