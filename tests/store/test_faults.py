"""The short form of `benchmarks/faults.py`, and a check that its audit sees damage."""

import asyncio
from contextlib import closing
from importlib import import_module

import pytest
import sqlalchemy as sa

from benchmarks.faults import KINDS, run_faults
from benchmarks.faults_audit import audit
from sportello.core.errors import SportelloError
from sportello.core.events import ActionExecuted, SlotSet
from sportello.store import schema
from sportello.store.database import Database
from sportello.store.engines import Options
from sportello.store.opening import open_database
from sportello.store.settings import StoreSettings
from tests.support.database_servers import SERVERS
from tests.support.databases import running_server
from tests.support.needs import unavailable
from tests.support.stored_turns import said, say, table


@pytest.mark.parametrize("kind", KINDS)
async def test_no_acknowledged_turn_is_lost_doubled_or_torn(kind, tmp_path):
    if kind in SERVERS and not SERVERS[kind].is_installed():
        unavailable(kind)
    counts = await run_faults(kind, tmp_path, turns=200, clients=8, kills=1, lease_seconds=1)
    assert counts["acknowledged"] >= 200 and counts["connections failed"]
    damage = ("lost", "doubled", "torn", "other statuses", "tracebacks")
    assert {name: counts[name] for name in damage} == dict.fromkeys(damage, 0)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_the_audit_sees_each_kind_of_damage(store, database_url):
    listen = ActionExecuted("action_listen")
    for text in ("fine", "twice", "twice", "unlogged", "misreported"):
        await say(store, "anna", text, listen)
    await say(store, "anna", "miscounted", SlotSet("count", 2), listen)
    await say(store, "anna", "unfinished")
    log = schema.interactions
    await store.database.change(log.delete().where(log.c.question == "unlogged"))
    told = {("anna", text): [f"echo {text}"] for text in ("fine", "twice", "missing")}
    counts = audit(database_url, told | {("anna", "misreported"): ["something else"]})
    assert (counts["lost"], counts["doubled"], counts["torn"]) == (1, 1, 4)


@pytest.mark.parametrize("database_url", ["mariadb"], indirect=True)
async def test_a_connection_lost_just_after_its_commit_is_replaced_quietly(database, caplog):
    with database.reading() as other, database.reading() as connection:
        number = connection.exec_driver_sql("SELECT CONNECTION_ID()").scalar_one()
        connection.commit()
        other.exec_driver_sql(f"KILL CONNECTION {number}")
    assert await database.rows(sa.select(1)) == [(1,)]
    assert caplog.records == []


async def test_a_connection_goes_back_to_the_pool_without_its_unfinished_work(database):
    def write_then_fail(connection):
        connection.execute(schema.leases.insert().values(name="job", holder="me", held_until=0))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await database.write(write_then_fail)
    await database.write(lambda connection: connection.execute(sa.select(1)))
    assert await database.rows(schema.leases.select()) == []


@pytest.mark.parametrize("database_url", ["pgbouncer"], indirect=True)
async def test_a_reader_leaves_nothing_on_the_sessions_that_a_pooler_shares(store, database_url):
    with closing(Database(database_url, Options(read_only=True, timeout=0.3))) as reader:
        with pytest.raises(SportelloError, match="read-only"):
            await reader.change(schema.leases.delete())
        with pytest.raises(SportelloError, match="S605"):
            await reader.rows(sa.select(sa.func.pg_sleep(5)))
        for _ in range(8):
            await asyncio.gather(reader.ping(), *(say(store, name) for name in "abc"))
    assert len(await said(store, "a")) == 8
    left = "SELECT name FROM pg_settings WHERE source = 'session' AND name LIKE '%timeout'"
    psycopg = import_module("psycopg")
    with psycopg.connect(database_url, autocommit=True, prepare_threshold=None) as stranger:
        for _ in range(4):
            assert stranger.execute(left).fetchall() == []
            assert stranger.execute("SELECT name FROM pg_prepared_statements").fetchall() == []


def test_a_postgresql_database_in_latin_1_is_refused_but_opens_for_export():
    url = running_server("postgresql").new_database("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    with pytest.raises(SportelloError, match=r"S613.*LATIN1"):
        open_database(StoreSettings(database=url))
    open_database(StoreSettings(database=url), create=False).close()


@pytest.mark.parametrize("database_url", ["mariadb"], indirect=True)
async def test_a_log_table_without_room_for_emoji_is_refused_until_mended(database, open_store):
    await database.change(sa.text("ALTER TABLE ril_interactions CONVERT TO CHARACTER SET utf8mb3"))
    with pytest.raises(SportelloError, match="S613") as refusal:
        open_store()
    await database.change(sa.text(refusal.value.problems[0].fix.removeprefix("Run: ")))
    await say(open_store(), "anna", "🙂")


async def test_the_store_is_not_ready_while_turns_fail_and_its_check_leaves_nothing(store):
    await store.check()
    await store.database.change(sa.text("ALTER TABLE sportello_events RENAME TO elsewhere"))
    with pytest.raises(SportelloError, match="S008"):
        await say(store, "anna")
    for _ in range(2):
        with pytest.raises(SportelloError, match="S008"):
            await store.check()
    await store.database.change(sa.text("ALTER TABLE elsewhere RENAME TO sportello_events"))
    await store.check()
    for each in schema.metadata.tables.values():
        assert await table(store.database, each) == [], each.name


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_the_store_is_not_ready_while_there_is_no_room(store):
    def allow(pages):
        with store.database.reading() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    allow(1)  # That is, no more than it has.
    with pytest.raises(SportelloError, match="full"):
        await say(store, "anna", "long " * 4000)
    with pytest.raises(SportelloError, match="full"):
        await store.check()
    allow(10_000)
    await store.check()


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("deleted", ["sportello.db", "sportello.db-wal"])
async def test_no_turn_is_acknowledged_into_a_deleted_file(store, tmp_path, deleted):
    await say(store, "anna")
    (tmp_path / deleted).unlink()
    with pytest.raises(SportelloError, match="deleted or replaced"):
        await say(store, "anna")
    with pytest.raises(SportelloError, match="deleted or replaced"):
        await store.check()
