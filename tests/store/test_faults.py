"""The short form of `benchmarks/faults.py`, and a check that its audit sees damage."""

import pytest
import sqlalchemy as sa

from benchmarks.faults import run_faults
from benchmarks.faults_audit import audit
from sportello.core.events import ActionExecuted, SlotSet
from sportello.store import schema
from tests.support.database_servers import SERVERS
from tests.support.databases import KINDS
from tests.support.needs import unavailable
from tests.support.stored_turns import say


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
