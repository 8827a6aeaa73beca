"""Which rows a list shows, and in what order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from sportello.monitor.labels import OUTCOMES
from sportello.monitor.log.filters import Filters, matching
from sportello.monitor.log.tables import Expression, Rows
from sportello.monitor.log.tally import count_span
from sportello.monitor.periods import Stretch
from sportello.store import trigrams

PAGE_SIZES = (20, 50, 100)
MAX_MATCHES = 100_000
"""A search of the index lists no more, so that the commonest word is as quick as a rare one."""

_NO_LIMIT = -1
_WITH_HANDOVERS = {"origin", "search", "user_id"}
"""No figure links to these filters, and whoever uses them wants an operator's words too."""
_CHOICES = {
    "orderby": ("ts", "outcome", "instance", "user_id", "duration_ms"),
    "order": ("DESC", "ASC"),
    "per_page": PAGE_SIZES,
}


@dataclass(frozen=True, slots=True)
class Paging:
    orderby: str = "ts"
    order: str = "DESC"
    per_page: int = PAGE_SIZES[0]
    paged: int = 1

    def offset(self, total: int) -> int:
        """A page past the end gives the last one."""
        return min(self.paged - 1, max(total - 1, 0) // self.per_page) * self.per_page


@dataclass(frozen=True, slots=True)
class Page:
    ids: list[int]
    offset: int
    total: int
    is_capped: bool = False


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
    connection: sa.Connection, rows: Rows, span: Stretch, filters: Filters, paging: Paging
) -> Page:
    matches = _matches(connection, rows, span, filters, paging)
    if "search" in filters and rows.collation.dialect != "mysql":
        return _search_page(connection, rows, matches, paging)
    counting = sa.select(sa.func.count()).select_from(matches.subquery())
    total = (
        connection.execute(counting).scalar_one() if filters else count_span(connection, rows, span)
    )
    offset = paging.offset(total)
    if rows.is_index and paging.order == "DESC" and paging.orderby != "ts":
        # Of equal keys the latest win. SQLite is much quicker if it meets those first,
        # and it heeds the order of a subquery only if that has a LIMIT.
        matches = matches.order_by(rows["ts"].desc()).limit(_NO_LIMIT)
    query = _ordered(matches.subquery(), paging, rows).limit(paging.per_page).offset(offset)
    return Page(list(connection.scalars(query)) if total else [], offset, total)


def find_all(
    connection: sa.Connection, rows: Rows, span: Stretch, filters: Filters, paging: Paging
) -> list[int]:
    matches = _matches(connection, rows, span, filters, paging).subquery()
    return list(connection.scalars(_ordered(matches, paging, rows)))


def _search_page(
    connection: sa.Connection, rows: Rows, matches: sa.Select[Any], paging: Paging
) -> Page:
    """Searching is the costly part, so the count and the page share one pass."""
    limit = MAX_MATCHES if rows.is_index else None
    found = matches.limit(limit).cte().prefix_with("MATERIALIZED")
    count = sa.select(sa.func.count()).select_from(found)
    query = _ordered(found, paging, rows).add_columns(count.correlate(None).scalar_subquery())
    offset = (paging.paged - 1) * paging.per_page
    page = connection.execute(query.limit(paging.per_page).offset(offset)).all()
    if not page and offset:
        offset = paging.offset(connection.execute(count).scalar_one())
        page = connection.execute(query.limit(paging.per_page).offset(offset)).all()
    total = page[0][1] if page else 0
    return Page([row[0] for row in page], offset, total, is_capped=total == limit)


def _matches(
    connection: sa.Connection, rows: Rows, span: Stretch, filters: Filters, paging: Paging
) -> sa.Select[Any]:
    sort_key = _sort_key(rows, paging.orderby).label("sort_key")
    inside = rows.within(span) if filters.keys() & _WITH_HANDOVERS else rows.counted(span)
    query = rows.select(rows["id"].label("id"), sort_key).where(inside)
    if not (rows.is_index and "search" in filters):
        return query.where(matching(rows, filters))
    others = {name: value for name, value in filters.items() if name != "search"}
    query = query.where(matching(rows, others))
    return trigrams.search(connection, query, rows.source, filters["search"])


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
