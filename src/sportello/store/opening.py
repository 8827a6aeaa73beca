"""Finds a project's database in the command line, the environment and `endpoints.yml`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from urllib.parse import urlsplit

import sqlalchemy as sa
from pydantic import BaseModel

from sportello.core.errors import Problems, SportelloError
from sportello.core.section import Section
from sportello.core.storage import ConversationStore
from sportello.project.services import read_endpoints
from sportello.store.codes import BAD_DATABASE_URL, NO_DATABASE, NOT_SERVED
from sportello.store.database import Database
from sportello.store.engines import Options
from sportello.store.migrate import check_encoding, migrate
from sportello.store.settings import StoreSettings
from sportello.store.urls import parse_url, sqlite_url

DEFAULT_PATH = Path(".sportello", "sportello.db")

_SQL_TYPES = {"sql", "sqltrackerstore"}
_REPLACED = {
    "lock_store": "Workers take turns through the database.",
    "event_broker": "No events are published. Read the log, or run `sportello export`.",
}


class RasaSqlStore(BaseModel, coerce_numbers_to_str=True):
    """Rasa's `tracker_store` of type SQL, with Rasa's defaults."""

    dialect: str = "sqlite"
    url: str | None = None
    port: int | None = None
    db: str = "rasa.db"
    username: str | None = None
    password: str | None = None
    query: dict[str, str] = {}


def read_store_settings(
    folder: Path,
    database: str | None = None,
    endpoints: Section | None = None,
    problems: Problems | None = None,
) -> StoreSettings:
    """The settings with `database` filled in: from the flag, a variable, a file or the default."""
    endpoints = endpoints or Section()
    problems = Problems() if problems is None else problems
    StoreSettings.load()  # A wrong variable is reported by its name, not as a line of the file.
    settings = endpoints.child("store").read(StoreSettings, problems)
    chosen = database or settings.database
    _name_unserved(endpoints, problems, overridden=bool(chosen))
    url = chosen or rasa_store_url(endpoints, folder) or sqlite_url(folder / DEFAULT_PATH)
    resolved = {
        name: parse_url(value, folder).render_as_string(hide_password=False)
        for name, value in {"database": url, "log_database": settings.log_database}.items()
        if value
    }
    return settings.model_copy(update=resolved)


def open_database(settings: StoreSettings, *, create: bool = True) -> Database:
    """Connects and migrates. `create` is for storing new turns: without it, a missing SQLite file
    is an error, and a database in a narrow encoding opens, so that it can be exported.
    """
    options = Options(
        timeout=settings.database_timeout,
        connections=settings.database_connections,
        tls=settings.database_tls,
        ca_file=settings.database_ca,
        fsync=settings.sqlite_fsync,
    )
    database = Database(settings.database or sqlite_url(DEFAULT_PATH), options)
    if not create and database.path and not database.path.exists():
        raise NO_DATABASE.error(
            f"There is no database at {database.name}.",
            fix="Run this in the project's folder, or give --database.",
        )
    try:
        if create and not database.path:
            with database.reading() as connection:
                check_encoding(connection, database)
        migrate(database)
    except SportelloError:
        database.close()
        raise
    return database


@asynccontextmanager
async def open_store(
    database: str | None = None, *, folder: str | Path = "."
) -> AsyncIterator[ConversationStore]:
    """The store that `sportello run` would use in `folder`, or that at the URL `database`."""
    from sportello.store.conversations import SqlStore  # Most commands need only the database.

    settings = read_store_settings(Path(folder), database, read_endpoints(Path(folder)))
    with closing(await asyncio.to_thread(open_database, settings)) as opened:
        store = SqlStore(opened, settings)
        try:
            await store.start()
            yield store
        finally:
            await store.close()


def rasa_store_url(endpoints: Section, folder: Path) -> sa.URL | None:
    """Where Rasa's SQL `tracker_store` points, if there is one."""
    section = endpoints.child("tracker_store")
    if str(section.get("type")).lower() not in _SQL_TYPES:
        return None
    store = section.read(RasaSqlStore)
    if store.url and "://" in store.url:
        return parse_url(store.url, folder)
    try:
        address = urlsplit(f"//{store.url or ''}")
        host, port = address.hostname, address.port or store.port
    except ValueError:
        raise BAD_DATABASE_URL.error(
            "tracker_store.url cannot be read.", section.place("url"), "Write it as host:port."
        ) from None
    url = sa.URL.create(
        store.dialect, store.username, store.password, host, port, store.db, store.query
    )
    return parse_url(url, folder)


def _name_unserved(endpoints: Section, problems: Problems, *, overridden: bool) -> None:
    fixes = dict(_REPLACED)
    if overridden:
        fixes["tracker_store"] = "Another database is given, which wins."
    elif str(endpoints.child("tracker_store").get("type")).lower() not in _SQL_TYPES:
        fixes["tracker_store"] = (
            f"Conversations are kept in {DEFAULT_PATH.as_posix()}. "
            "For PostgreSQL or MariaDB, use type SQL or --database."
        )
    for key, fix in fixes.items():
        if endpoints.get(key):
            kind = endpoints.child(key).get("type")
            name = f'{key} of type "{kind}"' if kind else key
            problems.warn(NOT_SERVED, f"The {name} is not used.", endpoints.place(key), fix)
