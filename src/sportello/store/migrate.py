"""Brings a database to this release's schema. Alembic is loaded only to upgrade an older one."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import md5
from pathlib import Path

import sqlalchemy as sa

from sportello.core.codes import STORE_UNAVAILABLE
from sportello.store import schema
from sportello.store.codes import FOREIGN_LOG_TABLE, NARROW_ENCODING, NEWER_DATABASE
from sportello.store.database import Database
from sportello.version import __version__

REVISIONS = ("0001", "0002")
"""The schemas that this release knows, oldest first."""

MIGRATIONS = Path(__file__).with_name("migrations")

version = sa.Table(
    "sportello_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)

_POSTGRESQL_LOCK = 0x53504F52
_WIDE_ENCODINGS = {"UTF8", "SQL_ASCII", "utf8mb4", None}
_MYSQL_LOG_ENCODING = sa.text(
    "SELECT character_set_name FROM information_schema.columns "
    "WHERE table_schema = database() AND table_name = :name AND column_name = 'question'"
)


def migrate(database: Database) -> None:
    """Safe to run from several processes at once."""
    if database.path and not database.path.exists():
        _create_private_file(database.path)
    with database.reading() as connection:
        if _revision(connection, database) == REVISIONS[-1]:
            return
    with database.writing() as connection, _alone(connection):
        revision = _revision(connection, database)
        if revision is None:
            check_log_table(connection, database)
            _create_tables(connection)
        elif revision != REVISIONS[-1]:
            upgrade(connection)


def upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def check_log_table(connection: sa.Connection, database: Database) -> bool:
    """Whether the log's table exists. One made by another logger is used if it has every column."""
    log, inspector = schema.interactions, sa.inspect(connection)
    if not inspector.has_table(log.name):
        return False
    present = {column["name"] for column in inspector.get_columns(log.name)}
    if missing := [column for column in log.columns if column.name not in present]:
        additions = " ".join(
            f"ALTER TABLE {log.name} ADD {column.name} {column.type.compile(connection.dialect)};"
            for column in missing
        )
        raise FOREIGN_LOG_TABLE.error(
            f"The table {log.name} in {database.name} lacks columns that the log needs.",
            fix=f"Rename the table, or run: {additions}",
        )
    return True


def check_encoding(connection: sa.Connection, database: Database) -> None:
    """Otherwise the first emoji would fail its turn. Our MySQL tables set their own encoding."""
    if database.dialect == "postgresql":
        found = connection.exec_driver_sql("SHOW server_encoding").scalar()
        fix = "Use a database made with: CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0;"
    elif database.dialect == "mysql":
        found = connection.scalar(_MYSQL_LOG_ENCODING, {"name": schema.interactions.name})
        fix = f"Run: ALTER TABLE {schema.interactions.name} CONVERT TO CHARACTER SET utf8mb4;"
    else:
        return
    if found not in _WIDE_ENCODINGS:
        message = f"The database {database.name} keeps text in {found}, which cannot hold it all."
        raise NARROW_ENCODING.error(message, fix=fix)


def _create_private_file(path: Path) -> None:
    """Only its owner may read it: it holds conversations and the signing key."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError as error:
        raise STORE_UNAVAILABLE.error(
            f"The database {path} cannot be created: {error.strerror}.",
            fix="Choose another place with --database.",
        ) from None


def _revision(connection: sa.Connection, database: Database) -> str | None:
    if not connection.dialect.has_table(connection, version.name):
        return None
    revision: str | None = connection.scalar(sa.select(version))
    if revision is not None and revision not in REVISIONS:
        raise NEWER_DATABASE.error(
            f"The database {database.name} has schema {revision}, from a newer release. "
            f"Sportello {__version__} reads up to {REVISIONS[-1]}.",
            fix="Upgrade Sportello, or restore a backup made before the upgrade.",
        )
    return revision


def _create_tables(connection: sa.Connection) -> None:
    """The version is written last, so that on MariaDB an interrupted start is taken up again."""
    schema.metadata.create_all(connection)
    if connection.dialect.name == "sqlite":
        for trigger in schema.SQLITE_TRIGGERS:
            connection.exec_driver_sql(trigger)
    version.create(connection, checkfirst=True)
    connection.execute(version.insert().values(version_num=REVISIONS[-1]))


@contextmanager
def _alone(connection: sa.Connection) -> Iterator[None]:
    """Keeps other starting processes out. On SQLite the transaction already does."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})")
    if connection.dialect.name != "mysql":
        yield
        return
    # A lock's name has 64 characters at most, and holds for the whole server.
    digest = md5(str(connection.engine.url.database).encode(), usedforsecurity=False)
    lock = f"sportello.{digest.hexdigest()}"
    while not connection.scalar(sa.select(sa.func.get_lock(lock, 1))):
        continue
    try:
        yield
        connection.exec_driver_sql("COMMIT")
    finally:
        connection.execute(sa.select(sa.func.release_lock(lock)))
