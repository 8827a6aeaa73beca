"""The monitor's figures for each finished UTC day, kept in the file of `search_index`."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

Counts = Mapping[tuple[str, str], int]
"""How many rows there are of each kind and name, such as ("intent", "greet")."""
TallyDay = Callable[[sa.Connection, date], tuple[Counts, bytes]]

TABLES = ("days", "day_counts")
SCHEMA = (
    # Each day that has rows is listed. Without `durations`, its figures are stale.
    "CREATE TABLE IF NOT EXISTS days (day TEXT PRIMARY KEY NOT NULL, durations BLOB)",
    "CREATE TABLE IF NOT EXISTS day_counts "
    "(day, kind, name, turns, PRIMARY KEY (day, kind, name)) WITHOUT ROWID",
)
_BETWEEN = "day >= ? AND day < ?"


def mark_stale(connection: sa.Connection, times: str) -> None:
    """Forgets the days of the moments that the query `times` gives.

    A turn also decides whether a question asked in the hour before it was left unanswered.
    """
    hours = f"(SELECT DISTINCT substr(ts, 1, 13) || ':00' AS hour FROM ({times}))"
    query = f"SELECT date(hour) FROM {hours} UNION SELECT date(hour, '-1 hour') FROM {hours}"
    if days := [(day,) for day in connection.exec_driver_sql(query).scalars() if day]:
        connection.exec_driver_sql("REPLACE INTO days (day) VALUES (?)", days)
        connection.exec_driver_sql("DELETE FROM day_counts WHERE day = ?", days)


def next_stale_day(connection: sa.Connection) -> date | None:
    query = "SELECT max(day) FROM days WHERE durations IS NULL AND day < date('now', '-1 hour')"
    day = connection.exec_driver_sql(query).scalar()
    return date.fromisoformat(day) if day else None


def save_day(connection: sa.Connection, day: date, counts: Counts, durations: bytes) -> None:
    connection.exec_driver_sql("REPLACE INTO days VALUES (?, ?)", (str(day), durations))
    if rows := [(str(day), kind, name, turns) for (kind, name), turns in counts.items()]:
        connection.exec_driver_sql("REPLACE INTO day_counts VALUES (?, ?, ?, ?)", rows)


def stale_days(connection: sa.Connection, first: date, stop: date) -> list[date]:
    """In order. These must be counted afresh; the `stored_` functions leave them out."""
    query = f"SELECT day FROM days WHERE {_BETWEEN} AND durations IS NULL ORDER BY day"
    return [date.fromisoformat(day) for (day,) in _rows(connection, query, first, stop)]


def stored_durations(connection: sa.Connection, first: date, stop: date) -> bytes:
    query = f"SELECT durations FROM days WHERE {_BETWEEN} AND durations IS NOT NULL"
    return b"".join(durations for (durations,) in _rows(connection, query, first, stop))


def stored_total(connection: sa.Connection, first: date, stop: date) -> int:
    query = f"SELECT total(turns) FROM day_counts WHERE {_BETWEEN} AND (kind, name) = (?, ?)"
    return int(_rows(connection, query, first, stop, "count", "total")[0][0])


def stored_counts(connection: sa.Connection, first: date, stop: date, kind: str | None) -> Counts:
    """Of one kind, or of all."""
    chosen = f"{_BETWEEN} AND kind = coalesce(?, kind)"
    query = f"SELECT kind, name, sum(turns) FROM day_counts WHERE {chosen} GROUP BY 1, 2"
    rows = _rows(connection, query, first, stop, kind)
    return {(each, name): turns for each, name, turns in rows}


def _rows(
    connection: sa.Connection, query: str, first: date, stop: date, *more: object
) -> Sequence[Any]:
    return connection.exec_driver_sql(query, (str(first), str(stop), *more)).all()
