"""A second SQLite file that makes a large log quick to filter and search.

It holds a narrow copy of each row and a trigram index of its texts. No turn writes to it: it
follows the log, from the highest id it has seen and from the changes that triggers note. So it
sees what other programs write too, and deleting it loses nothing.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from sportello.store import rollups, trigrams
from sportello.store.database import Database
from sportello.store.engines import Options
from sportello.store.schema import log_changes
from sportello.store.urls import sqlite_url

ROWS_AT_ONCE = 20_000
TEXTS_AT_ONCE = 1000
PAGES_AT_ONCE = 2000
VERSION = 2
"""An index of another version, with other columns or figures, is dropped and built again."""

_COPIED = [
    "duration_ms",
    "instance",
    "user_id",
    "outcome",
    "guard_present",
    "input_verdict",
    "output_verdict",
    "other_plugin_reply",
    "recall_count",
    "tools_used",
    "intent",
    "confidence",
    "fell_back",
    "failed",
    "is_sample",
    "feedback",
    "reviewed",
    "forms",
    "origin",
    "result",
    "read_by_llm",
]
FACT_COLUMNS = ("ts", "id", *_COPIED, "differs")

_ALL_FACTS = f"ON facts ({', '.join(FACT_COLUMNS)})"
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS progress (last_id, last_row, last_change)",
    f"CREATE TABLE IF NOT EXISTS facts (id INTEGER PRIMARY KEY, ts, {', '.join(_COPIED)}, differs)",
    f"CREATE INDEX IF NOT EXISTS facts_by_time {_ALL_FACTS}",
    f"CREATE INDEX IF NOT EXISTS facts_with_forms {_ALL_FACTS} WHERE forms IS NOT NULL",
    f"CREATE INDEX IF NOT EXISTS facts_with_tools {_ALL_FACTS} WHERE tools_used IS NOT NULL",
    "CREATE TABLE IF NOT EXISTS texts_to_add (id INTEGER PRIMARY KEY)",
    *trigrams.SCHEMA,
    *rollups.SCHEMA,
)
_IN_BATCH = "id IN (SELECT id FROM batch)"
_COPY_BATCH = f"""
    INSERT INTO facts ({", ".join(FACT_COLUMNS)})
    SELECT replace(ts, 'T', ' '), id, {", ".join(_COPIED)},
        outcome = 'generated' AND output_verdict IS NULL AND llm_answer IS NOT delivered
        AND rtrim(fold(llm_answer)) IS NOT rtrim(fold(delivered))
    FROM ril_interactions LEFT JOIN sportello_turns USING (id) WHERE {_IN_BATCH}"""


def add_fold_function(database: Database) -> None:
    @sa.event.listens_for(database.engine, "connect")
    def add(connection: Any, _: Any) -> None:
        connection.create_function("fold", 1, trigrams.fold, deterministic=True)


def index_path(log: Path) -> Path:
    return log.with_name(f"{log.name}.index")


class LogIndex:
    """Every method blocks. Connections of `reader` see the log's own tables too."""

    def __init__(self, database: Database, log: Path, reading: Options) -> None:
        self._database, self._log, self._path = database, log, index_path(log)
        self._is_created = False
        self._lock = threading.Lock()
        self._writer = self._open(replace(database.options, fsync=False, connections=2))
        self.reader = self._open(reading)

    def catch_up(self, *, with_texts: bool) -> bool:
        """Indexes what is new if that is quick, and says whether the index is now complete."""
        rows, texts = self.backlog()
        if rows > TEXTS_AT_ONCE * 2 or (with_texts and rows + texts > TEXTS_AT_ONCE * 2):
            return False
        while rows and self.add_rows():
            pass
        while with_texts and rows + texts and self.add_texts():
            pass
        return True

    def backlog(self) -> tuple[int, int]:
        """How many rows, and how many texts, wait to be indexed. Large numbers are cut short."""
        self._create()
        with self.reader.reading() as connection:
            progress = _progress(connection)
            last_id, last_change = progress or (0, 0)
            new, changed, texts = (
                _value(connection, f"SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT 10000)")
                for rows in (
                    f"ril_interactions WHERE id > {last_id}",
                    f"sportello_log_changes WHERE seq > {last_change}",
                    "texts_to_add",
                )
            )
        return max(new + changed, progress is None), texts

    def add_rows(self) -> bool:
        """Copies one batch of changed or new rows, and says whether more may be waiting."""
        with self._writing() as connection:
            last_id, last_change = _progress(connection) or _start_again(connection)
            run = connection.exec_driver_sql
            run("CREATE TEMP TABLE IF NOT EXISTS batch (id INTEGER PRIMARY KEY)")
            run("DELETE FROM batch")
            changes = run(
                "SELECT seq, row_id FROM sportello_log_changes WHERE seq > ? ORDER BY seq LIMIT ?",
                (last_change, TEXTS_AT_ONCE),
            ).all()
            if changes:
                run("INSERT OR IGNORE INTO batch VALUES (?)", [(row,) for _, row in changes])
                run("DELETE FROM batch WHERE id > ?", (last_id,))
                last_change = changes[-1].seq
            new = run(
                "INSERT INTO batch SELECT id FROM ril_interactions WHERE id > ? ORDER BY 1 LIMIT ?",
                (last_id, ROWS_AT_ONCE),
            ).rowcount
            _replace_batch(connection)
            last_id = _value(connection, "SELECT coalesce(max(id), 0) FROM facts")
            progress = last_id, _fingerprint(connection, last_id), last_change
            run("UPDATE progress SET last_id = ?, last_row = ?, last_change = ?", progress)
        return new == ROWS_AT_ONCE or len(changes) == TEXTS_AT_ONCE

    def add_texts(self) -> bool:
        """Indexes the texts of one batch of rows, and says whether more may be waiting."""
        batch = f"id IN (SELECT id FROM texts_to_add ORDER BY id LIMIT {TEXTS_AT_ONCE})"
        with self._writing() as connection:
            trigrams.add(connection, batch)
            added = connection.exec_driver_sql(f"DELETE FROM texts_to_add WHERE {batch}").rowcount
        return added == TEXTS_AT_ONCE

    def add_day(self, tally: rollups.TallyDay) -> bool:
        """Stores the figures of one finished day that lacks them, if there is one."""
        with self.reader.reading() as connection:
            if not rollups.next_stale_day(connection):
                return False
        with self._writing() as connection:
            if day := rollups.next_stale_day(connection):
                rollups.save_day(connection, day, *tally(connection, day))
        return True

    def prune_changes(self) -> None:
        """The last change read stays, as proof that no later one was pruned."""
        with self.reader.reading() as connection:
            last_change = _value(connection, "SELECT last_change FROM progress") or 0
            oldest = _value(connection, "SELECT min(seq) FROM sportello_log_changes")
        if oldest is not None and oldest < last_change:
            last = min(last_change, oldest + ROWS_AT_ONCE)
            with self._database.writing(durable=False) as connection:
                connection.execute(log_changes.delete().where(log_changes.c.seq < last))

    def wipe_deleted(self) -> None:
        self._create()
        while self.add_rows():
            pass
        # Until its segments are merged, FTS5 only marks a row as deleted. Merging in steps lets
        # pages index new rows meanwhile.
        pages = -PAGES_AT_ONCE
        while self._merge(pages):
            pages = PAGES_AT_ONCE
            time.sleep(0.05)
        with self._writer.reading() as connection:
            connection.exec_driver_sql("PRAGMA main.wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.reader.close()
        self._writer.close()

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        """SQLite only polls for its lock, so without ours a page could wait out a long build."""
        with self._lock, self._writer.writing() as connection:
            yield connection

    def _merge(self, pages: int) -> bool:
        with self._writing() as connection:
            return trigrams.merge(connection, pages)

    def _create(self) -> None:
        if not self._is_created:
            self._path.touch(mode=self._log.stat().st_mode & 0o777)
            with self._writing() as connection:
                if _value(connection, "PRAGMA main.user_version") != VERSION:
                    for table in ("progress", "facts"):  # Without progress, the rest is cleared.
                        connection.exec_driver_sql(f"DROP TABLE IF EXISTS main.{table}")
                    connection.exec_driver_sql(f"PRAGMA main.user_version = {VERSION}")
                for statement in _SCHEMA:
                    connection.exec_driver_sql(statement)
            self._is_created = True

    def _open(self, options: Options) -> Database:
        database = Database(sqlite_url(self._path), options)
        add_fold_function(database)

        @sa.event.listens_for(database.engine, "connect")
        def attach_log(connection: Any, _: Any) -> None:
            # Read-only, so that a transaction on the index never takes the turns' write lock.
            connection.execute("ATTACH ? AS log", (f"{self._log.as_uri()}?mode=ro",))
            connection.create_function("body", 3, trigrams.body, deterministic=True)

        return database


def forget_deleted(database: Database) -> None:
    """Removes every trace of deleted log rows from the index, if there is one. Blocks."""
    if database.path and index_path(database.path).exists():
        index = LogIndex(database, database.path, replace(database.options, read_only=True))
        try:
            index.wipe_deleted()
        finally:
            index.close()


def _value(connection: sa.Connection, query: str, *parameters: object) -> Any:
    return connection.exec_driver_sql(query, parameters).scalar()


def _fingerprint(connection: sa.Connection, row_id: int) -> str | None:
    query = "SELECT ts || coalesce(turn_id, '') FROM ril_interactions WHERE id = ?"
    fingerprint: str | None = _value(connection, query, row_id)
    return fingerprint


def _progress(connection: sa.Connection) -> tuple[int, int] | None:
    """The last id and change read, unless either file was swapped for another or a backup."""
    if not (row := connection.exec_driver_sql("SELECT * FROM progress").first()):
        return None
    oldest, newest = (
        _value(connection, f"SELECT coalesce({end}(seq), 0) FROM sportello_log_changes")
        for end in ("min", "max")
    )
    noted = "SELECT 1 FROM sportello_log_changes WHERE seq > ? AND row_id = ?"
    is_same_log = row.last_row == _fingerprint(connection, row.last_id) or _value(
        connection, noted, row.last_change, row.last_id
    )
    is_unbroken = oldest - 1 <= row.last_change <= newest
    return (row.last_id, row.last_change) if is_same_log and is_unbroken else None


def _start_again(connection: sa.Connection) -> tuple[int, int]:
    for table in ("progress", "facts", "texts_to_add", *rollups.TABLES):
        connection.exec_driver_sql(f"DELETE FROM {table}")
    trigrams.clear(connection)
    connection.exec_driver_sql("INSERT INTO progress VALUES (0, NULL, 0)")
    return 0, _value(connection, "SELECT coalesce(max(seq), 0) FROM sportello_log_changes")


def _replace_batch(connection: sa.Connection) -> None:
    run = connection.exec_driver_sql
    times = f"SELECT ts FROM facts WHERE {_IN_BATCH}"
    rollups.mark_stale(connection, times)
    trigrams.remove(connection, _IN_BATCH)
    for table in ("facts", "texts_to_add"):
        run(f"DELETE FROM {table} WHERE {_IN_BATCH}")
    run(_COPY_BATCH)
    run(f"INSERT INTO texts_to_add SELECT id FROM facts WHERE {_IN_BATCH}")
    rollups.mark_stale(connection, times)
