"""Fixtures that give a fresh database. Import the ones you need in a `conftest.py`."""

import atexit
from functools import cache

import pytest

from sportello.store.opening import open_database
from sportello.store.settings import StoreSettings
from tests.support.database_servers import SERVERS, PgBouncer
from tests.support.needs import unavailable

KINDS = ("sqlite", *SERVERS)


@cache
def running_server(kind):
    """Started at first use, once for each test process, whichever folders ask for it."""
    if not SERVERS.get(kind, PgBouncer).is_installed():
        unavailable(kind)
    server = SERVERS[kind]() if kind in SERVERS else PgBouncer(running_server("postgresql"))
    server.__enter__()
    atexit.register(server.__exit__)
    return server


def fresh_url(kind, folder):
    if kind == "sqlite":
        return f"sqlite:///{folder / 'sportello.db'}"
    return running_server(kind).new_database()


@pytest.fixture(params=[*KINDS, "pgbouncer"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    return fresh_url(request.param, tmp_path)


@pytest.fixture
def database(database_url):
    """The same with Sportello's tables, open."""
    opened = open_database(StoreSettings(database=database_url))
    yield opened
    opened.close()
