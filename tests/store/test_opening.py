import os
import socket
from contextlib import closing
from dataclasses import replace

import pytest
import sqlalchemy as sa

from sportello.core.errors import Problems, SportelloError
from sportello.core.section import Section
from sportello.store import schema, urls
from sportello.store.database import Database
from sportello.store.opening import open_database, read_store_settings
from sportello.store.settings import StoreSettings


def chosen(folder, flag=None, **endpoints):
    problems = Problems()
    settings = read_store_settings(folder, flag, Section(data=endpoints), problems)
    return sa.make_url(settings.database), [problem.message for problem in problems]


@pytest.mark.parametrize(
    ("scheme", "driver"),
    [
        ("postgres", "postgresql+psycopg"),
        ("postgresql+psycopg2", "postgresql+psycopg"),
        ("mariadb", "mysql+pymysql"),
        ("MySQL", "mysql+pymysql"),
    ],
)
def test_a_url_gets_our_driver(scheme, driver):
    assert urls.parse_url(f"{scheme}://u@127.0.0.1/db").drivername == driver


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "oracle://u:hunter2@h/db",
        "mysql://u:hunter2@h",
        "mysql://u:a@hunter2@h/db",
        "mysql://u:hunter2/db",
        "sqlite://",
    ],
)
def test_a_bad_url_is_refused_without_repeating_it(url):
    with pytest.raises(SportelloError, match="S601") as refusal:
        urls.parse_url(url)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_names_its_extra(monkeypatch):
    monkeypatch.setattr("sportello.core.plugins.find_spec", lambda name: None)
    with pytest.raises(SportelloError, match=r"sportello\[postgres\]"):
        urls.parse_url("postgresql://u@127.0.0.1/db")


@pytest.mark.parametrize("scheme", ["postgresql", "mysql"])
def test_an_unreachable_database_is_named_without_its_password(scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}/db"
        with pytest.raises(SportelloError, match=f"S008.*{address}") as refusal:
            open_database(
                StoreSettings(database=f"{scheme}://u:hunter2@{address}", database_timeout=1)
            )
    assert "hunter2" not in str(refusal.value)


def test_the_default_file_is_private_and_any_folder_name_will_do(tmp_path):
    folder = tmp_path / "città 100% #1"
    with closing(open_database(read_store_settings(folder))) as database:
        assert database.path == folder / ".sportello" / "sportello.db"
        assert os.name == "nt" or database.path.stat().st_mode & 0o077 == 0


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "notes.db").write_bytes(b"my notes" * 100)
    with pytest.raises(SportelloError, match="not a database"):
        open_database(read_store_settings(tmp_path, "sqlite:///notes.db"))
    assert (tmp_path / "notes.db").read_bytes() == b"my notes" * 100


def test_the_flag_wins_over_the_variable_and_that_over_files(tmp_path, monkeypatch):
    files = {"store": {"database": "sqlite:///file.db"}, "tracker_store": {"type": "sql"}}
    assert chosen(tmp_path, **files)[0].database == str(tmp_path / "file.db")
    monkeypatch.setenv("SPORTELLO_DATABASE", "sqlite:///variable.db")
    assert chosen(tmp_path, **files)[0].database == str(tmp_path / "variable.db")
    url, warnings = chosen(tmp_path, "sqlite:///flag.db", **files)
    assert url.database == str(tmp_path / "flag.db")
    assert warnings == ['The tracker_store of type "sql" is not used.']


def test_rasa_s_sql_tracker_store_is_served(tmp_path):
    store = {"type": "SQL", "dialect": "postgresql", "url": "127.0.0.1:5433", "db": "rasa"}
    url, warnings = chosen(tmp_path, tracker_store=store | {"username": "u", "password": "p@/ss"})
    assert (url.host, url.port, url.database, url.password) == ("127.0.0.1", 5433, "rasa", "p@/ss")
    assert warnings == []
    assert chosen(tmp_path, tracker_store={"type": "SQL"})[0].database == str(tmp_path / "rasa.db")


def test_what_is_not_served_is_named(tmp_path):
    kinds = {"lock_store": "redis", "event_broker": "kafka", "tracker_store": "mongod"}
    _, warnings = chosen(tmp_path, **{key: {"type": kind} for key, kind in kinds.items()})
    assert warnings == [f'The {key} of type "{kind}" is not used.' for key, kind in kinds.items()]


async def test_a_reader_cannot_write_or_run_for_long(database):
    digits = " UNION ALL ".join(f"SELECT {number} AS n" for number in range(100))
    endless = (
        f"WITH d AS ({digits}) SELECT sum(a.n * b.n * c.n * e.n + f.n) FROM d a, d b, d c, d e, d f"
    )
    options = replace(database.options, read_only=True, timeout=0.3)
    with closing(Database(database.url, options)) as reader:
        with pytest.raises(SportelloError, match=r"(?i)read.?only"):
            await reader.rows(schema.interactions.delete())
        with pytest.raises(SportelloError, match="S605"), reader.reading() as connection:
            connection.execute(sa.text(endless))
        assert await reader.rows(schema.interactions.select()) == []
