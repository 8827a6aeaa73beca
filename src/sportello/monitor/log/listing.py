"""Which rows a list shows, and in what order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from sportello.monitor.labels import OUTCOMES
from sportello.monitor.log.filters import Filters, matching
from sportello.monitor.log.tables import Expression, Rows
from sportello.monitor.periods import Span
from sportello.store.search_index import searchable

PAGE_SIZES = (20, 50, 100)
MAX_MATCHES = 100_000
"""A search of the index lists no more, so that the commonest word is as quick as a rare one."""

_CHOICES = {
    "orderby": ("ts", "outcome", "instance", "user_id", "duration_ms"),
    "order": ("DESC", "ASC"),
    "per_page": PAGE_SIZES,
}
_PIECE = 5
_texts = sa.table("texts", sa.column("id"), sa.column("body"))
_trigrams = sa.table("trigrams", sa.column("rowid"), sa.column("body"))


@dataclass(frozen=True, slots=True)
class Paging:
    orderby: str = "ts"
    order: str = "DESC"
    per_page: int = PAGE_SIZES[0]
    paged: int = 1


@dataclass(frozen=True, slots=True)
class Page:
    ids: list[int]
    offset: int
    total: int
    is_capped: bool


def read_paging(query: Mapping[str, str]) -> tuple[Paging, list[str]]:
    """The order and page asked for, and the names of the values that were dropped."""
    valid: dict[str, Any] = {}
    for name, choices in _CHOICES.items():
        given = query.get(name, "").lower()
        if known := [choice for choice in choices if str(choice).lower() == given]:
            valid[name] = known[0]
    page = query.get("paged", "")
    if page.isascii() and page.isdigit() and len(page) < 10 and int(page):
        valid["paged"] = int(page)
    dropped = [name for name in (*_CHOICES, "paged") if query.get(name) and name not in valid]
    return Paging(**valid), dropped


def find_page(
    connection: sa.Connection, rows: Rows, span: Span, filters: Filters, paging: Paging
) -> Page:
    """A page past the end gives the last one."""
    offset = (paging.paged - 1) * paging.per_page
    is_indexed_search = "search" in filters and "differs" in rows
    found = _matches(rows, span, filters, paging).limit(MAX_MATCHES if is_indexed_search else None)
    matches: sa.FromClause = found.subquery()
    if "search" in filters and rows.collation.dialect != "mysql":
        # Searching is the costly part, so the count and the page share one pass.
        matches = found.cte().prefix_with("MATERIALIZED")
    count = sa.select(sa.func.count()).select_from(matches)
    query = _ordered(matches, paging, rows).add_columns(count.correlate(None).scalar_subquery())
    page = connection.execute(query.limit(paging.per_page).offset(offset)).all()
    if not page and offset:
        last = (connection.execute(count).scalar_one() - 1) // paging.per_page + 1
        earlier = replace(paging, paged=max(1, min(last, paging.paged - 1)))
        return find_page(connection, rows, span, filters, earlier)
    total = page[0][1] if page else 0
    return Page([row[0] for row in page], offset, total, is_indexed_search and total == MAX_MATCHES)


def find_all(
    connection: sa.Connection, rows: Rows, span: Span, filters: Filters, paging: Paging
) -> list[int]:
    matches = _matches(rows, span, filters, paging).subquery()
    return list(connection.scalars(_ordered(matches, paging, rows)))


def _matches(rows: Rows, span: Span, filters: Filters, paging: Paging) -> sa.Select[Any]:
    sort_key = _sort_key(rows, paging.orderby).label("sort_key")
    query: sa.Select[Any] = sa.select(rows["id"].label("id"), sort_key)
    if "search" in filters and "differs" in rows:
        others = {name: value for name, value in filters.items() if name != "search"}
        query = _searching(query, rows, span, searchable(filters["search"]))
        return query.where(matching(rows, others))
    query = query.select_from(rows.source)
    return query.where(rows.within(span), matching(rows, filters))


def _searching(query: sa.Select[Any], rows: Rows, span: Span, text: str) -> sa.Select[Any]:
    """The latest rows first. The trigrams find candidates; a long text is then checked whole."""
    pattern = "".join(f"[{letter}]" if letter in "*?[" else letter for letter in text)
    holds_text = (_texts.c.id == rows["id"]) & _texts.c.body.op("GLOB")(f"*{pattern}*")
    if len(text) < 3:
        inside = query.where(rows.within(span), sa.exists().where(holds_text))
        return inside.order_by(rows["ts"].desc())
    is_short = len(text) <= 2 * _PIECE
    starts = (0, (len(text) - _PIECE) // 2, len(text) - _PIECE)
    pieces = [text] if is_short else [text[start : start + _PIECE] for start in starts]
    phrases = " ".join('"{}"'.format(piece.replace('"', '""')) for piece in pieces)
    # The `+ 0` keeps SQLite from walking the period and asking the trigrams about each row.
    query = query.where(
        _trigrams.c.body.op("MATCH")(phrases),
        rows["id"] == _trigrams.c.rowid + 0,
        rows.within(span),
    ).order_by(_trigrams.c.rowid.desc())
    return query if is_short else query.where(sa.exists().where(holds_text))


def _sort_key(rows: Rows, column: str) -> Expression:
    """As the logger's table on MariaDB sorts: an enumeration by position, text without case."""
    if column == "outcome":
        return sa.case({name: rank for rank, name in enumerate(OUTCOMES)}, value=rows[column])
    is_text = column in ("instance", "user_id")
    if is_text and rows.collation.dialect == "sqlite":
        return sa.collate(rows[column], "nocase")
    if is_text and rows.collation.dialect == "postgresql":
        return sa.func.lower(rows[column])
    return rows[column]


def _ordered(matches: sa.FromClause, paging: Paging, rows: Rows) -> sa.Select[Any]:
    direction = sa.desc if paging.order == "DESC" else sa.asc
    key = direction(matches.c.sort_key)
    if paging.orderby == "duration_ms" and rows.collation.dialect == "postgresql":
        key = key.nulls_last() if paging.order == "DESC" else key.nulls_first()
    return sa.select(matches.c.id).order_by(key, direction(matches.c.id))
