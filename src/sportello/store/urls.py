"""Database URLs as people write them."""

from pathlib import Path

import sqlalchemy as sa

from sportello.core.plugins import require_extra
from sportello.store.codes import BAD_DATABASE_URL

_DIALECTS = {
    "sqlite": "sqlite",
    "postgres": "postgresql",
    "postgresql": "postgresql",
    "mysql": "mysql",
    "mariadb": "mysql",
}
_DRIVERS = {"postgresql": ("psycopg", "postgres"), "mysql": ("pymysql", "mysql")}
_EXAMPLE = "Write it as postgresql://user:password@host/name, mysql://... or sqlite:///file.db."


def parse_url(text: str | sa.URL, folder: Path = Path()) -> sa.URL:
    """The URL with our driver, whichever it named. A SQLite path is relative to `folder`."""
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        # The text is not repeated, since it may hold a password.
        raise BAD_DATABASE_URL.error("The database URL cannot be read.", fix=_EXAMPLE) from None
    scheme = url.drivername.partition("+")[0].lower()
    if scheme not in _DIALECTS:
        raise BAD_DATABASE_URL.error(f'"{scheme}" databases are not supported.', fix=_EXAMPLE)
    if "@" in (url.host or "") + (url.database or "") and scheme != "sqlite":
        raise BAD_DATABASE_URL.error(
            "The database URL has an @ out of place.", fix="In a password, write @ as %40."
        )
    if not url.database or url.database == ":memory:":
        raise BAD_DATABASE_URL.error("The database URL names no database or file.", fix=_EXAMPLE)
    dialect = _DIALECTS[scheme]
    if dialect == "sqlite":
        return sqlite_url(folder / Path(url.database).expanduser())
    return url.set(drivername=f"{dialect}+{_installed_driver(dialect)}")


def sqlite_url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path.absolute()))


def describe(url: sa.URL) -> str:
    """A name for messages, without the password or the query, which can hold one too."""
    if url.drivername == "sqlite":
        return str(url.database)
    plain = sa.URL.create(
        url.get_backend_name(), url.username, host=url.host, port=url.port, database=url.database
    )
    return str(plain)


def _installed_driver(dialect: str) -> str:
    driver, extra = _DRIVERS[dialect]
    require_extra(extra, driver, f"A {dialect} database")
    return driver
