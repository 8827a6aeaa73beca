"""How a connection to each kind of database is set up: time limits, TLS and durability."""

import math
import sqlite3
import ssl
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from sportello.store.settings import Tls


@dataclass(frozen=True, kw_only=True)
class Options:
    read_only: bool = False
    timeout: float = 10
    """Seconds to wait for a connection, a lock or a statement."""
    connections: int = 8
    tls: Tls = "prefer"
    ca_file: Path | None = None
    fsync: bool = True


def create_engine(url: sa.URL, options: Options) -> sa.Engine:
    build = {"sqlite": _sqlite, "postgresql": _postgresql, "mysql": _mysql}
    return build[url.get_backend_name()](url, options)


def _engine(url: sa.URL, options: Options, **arguments: Any) -> sa.Engine:
    return sa.create_engine(
        url,
        pool_size=options.connections,
        max_overflow=2,
        pool_timeout=options.timeout,
        pool_use_lifo=True,
        # Closing a connection already ends its transaction. The pool's own rollback would cost
        # each commit another round trip, and log a traceback when the server has just gone.
        pool_reset_on_return=None,
        hide_parameters=True,
        **arguments,
    )


def _sqlite(url: sa.URL, options: Options) -> sa.Engine:
    path = Path(str(url.database))

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode={'ro' if options.read_only else 'rwc'}",
            uri=True,
            timeout=options.timeout,
            isolation_level=None,
            check_same_thread=False,
        )
        if not options.read_only:
            _use_write_ahead_log(connection, options.timeout)
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA journal_size_limit = 16777216")
        return connection

    engine = _engine(url, options, creator=connect)

    @sa.event.listens_for(engine, "connect")
    def note_files(connection: sqlite3.Connection, record: Any) -> None:
        connection.execute("PRAGMA schema_version").close()  # Opens the write-ahead log.
        record.info["files"] = _sqlite_files(path)

    if options.read_only:

        @sa.event.listens_for(engine, "before_cursor_execute")
        def limit_time(_: Any, cursor: sqlite3.Cursor, *__: Any) -> None:
            deadline = time.monotonic() + options.timeout
            cursor.connection.set_progress_handler(lambda: time.monotonic() > deadline, 200_000)

    return engine


def has_lost_its_files(connection: sa.Connection, path: Path) -> bool:
    """SQLite goes on writing to a deleted file, which nobody can open again."""
    return bool(connection.info["files"] != _sqlite_files(path))


def _sqlite_files(path: Path) -> tuple[int, ...]:
    real = path.resolve() if path.is_symlink() else path
    try:
        return real.stat().st_ino, Path(f"{real}-wal").stat().st_ino
    except OSError:
        return ()


def _use_write_ahead_log(connection: sqlite3.Connection, timeout: float) -> None:
    """SQLite does not wait by itself when two processes switch a new file at once."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _postgresql(url: sa.URL, options: Options) -> sa.Engine:
    milliseconds = math.ceil(options.timeout * 1000)
    arguments: dict[str, Any] = {
        "connect_timeout": math.ceil(options.timeout),
        "tcp_user_timeout": milliseconds,
        "keepalives_idle": math.ceil(options.timeout),
        "client_encoding": "utf8",
        "application_name": "sportello",
    }
    arguments = {name: value for name, value in arguments.items() if name not in url.query}
    if options.tls == "require":
        arguments["sslmode"] = "require"
    elif options.tls == "verify":
        authority = options.ca_file or url.query.get("sslrootcert") or _system_authorities()
        arguments |= {"sslmode": "verify-full", "sslrootcert": str(authority)}
    # A pooler such as PgBouncer lends a session for one transaction, so nothing may outlive one:
    # no prepared statement and no setting. Our own BEGIN carries the settings in its round trip.
    arguments["prepare_threshold"] = None
    engine = _engine(url, options, connect_args=arguments, isolation_level="AUTOCOMMIT")
    opening = (
        f"BEGIN ISOLATION LEVEL READ COMMITTED{' READ ONLY' if options.read_only else ''}; "
        f"SET LOCAL statement_timeout = {milliseconds}"
    )
    if not options.read_only:
        # A worker that freezes inside a transaction must not keep its row locks.
        opening += f"; SET LOCAL idle_in_transaction_session_timeout = {milliseconds}"

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql(opening)

    return engine


def _system_authorities() -> str:
    """libpq's own `system` is a folder on the machine that built psycopg's wheel."""
    import certifi

    return ssl.get_default_verify_paths().cafile or certifi.where()


def _mysql(url: sa.URL, options: Options) -> sa.Engine:
    seconds = math.ceil(options.timeout)
    arguments: dict[str, Any] = {
        "charset": "utf8mb4",
        "connect_timeout": seconds,
        "read_timeout": seconds + 2,
        "write_timeout": seconds + 2,
    }
    if options.tls != "prefer":
        arguments["ssl"] = _tls_context(options)
    engine = _engine(url, options, connect_args=arguments, isolation_level="READ COMMITTED")

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        is_mariadb = "MariaDB" in connection.get_server_info()
        settings = ["time_zone = '+00:00'", f"innodb_lock_wait_timeout = {seconds}"]
        if options.read_only and is_mariadb:
            settings.append(f"max_statement_time = {options.timeout}")
        elif options.read_only:
            settings.append(f"max_execution_time = {math.ceil(options.timeout * 1000)}")
        elif is_mariadb:
            settings.append(f"idle_write_transaction_timeout = {seconds}")
        with connection.cursor() as cursor:
            cursor.execute(f"SET SESSION {', '.join(settings)}")
            if options.read_only:
                cursor.execute("SET SESSION TRANSACTION READ ONLY")

    return engine


def _tls_context(options: Options) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=options.ca_file)
    if options.tls == "require":
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
