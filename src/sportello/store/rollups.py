"""The monitor's figures for each finished UTC day, kept in the file of `search_index`."""

from collections.abc import Callable, Mapping
from datetime import date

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


def stored_durations(
    connection: sa.Connection, first: date, stop: date
) -> dict[date, bytes | None]:
    """For each day that has rows, in order. `None` marks a day that must be counted afresh."""
    query = "SELECT day, durations FROM days WHERE day >= ? AND day < ? ORDER BY day"
    rows = connection.exec_driver_sql(query, (str(first), str(stop)))
    return {date.fromisoformat(day): durations for day, durations in rows}


def stored_counts(connection: sa.Connection, first: date, stop: date) -> Counts:
    query = "SELECT kind, name, sum(turns) FROM day_counts WHERE day >= ? AND day < ? GROUP BY 1, 2"
    rows = connection.exec_driver_sql(query, (str(first), str(stop)))
    return {(kind, name): turns for kind, name, turns in rows}
