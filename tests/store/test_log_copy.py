from contextlib import closing

import pytest
import sqlalchemy as sa

from sportello.core.errors import SportelloError
from sportello.store import schema
from sportello.store.conversations import SqlStore
from sportello.store.log_copy import LogCopy
from sportello.store.opening import open_database
from sportello.store.personal_data import erase
from sportello.store.settings import StoreSettings
from tests.support.stored_turns import eventually, say, table, turn_for


@pytest.fixture
def settings(database_url, tmp_path):
    return StoreSettings(database=f"sqlite:///{tmp_path / 'own.db'}", log_database=database_url)


@pytest.fixture
async def store(settings):
    with closing(open_database(settings)) as database:
        opened = SqlStore(database, settings)
        yield opened
        await opened.close()


@pytest.fixture
def copy(store, settings):
    with closing(LogCopy(store.database, settings)) as opened:
        yield opened


async def copied(copy):
    rows = await table(copy.target, schema.interactions)
    return [(row.question, row.outcome) for row in rows]


async def test_rows_arrive_in_the_background_and_are_erased_there_too(store, copy, settings):
    await say(store, "anna", "ciao 😀")
    [report] = await store.start()
    assert "passed" in report
    assert await eventually(lambda: copied(copy)) == [("ciao 😀", "generated")]
    await erase(store.database, settings, "anna")
    assert await copied(copy) == []


async def test_an_incomplete_row_is_finished_and_never_doubled(store, copy):
    async with store.hold("anna") as held:
        turn = turn_for(held)
        await held.begin(turn)
        await copy.catch_up()
        assert await copied(copy) == [("hello", "incomplete")]
        await held.commit(turn)
    await copy.catch_up()
    assert await copied(copy) == [("hello", "generated")]
    assert await table(store.database, schema.log_backlog) == []


async def test_an_outage_loses_nothing(store, copy):
    await copy.report()
    await copy.target.change(sa.text("ALTER TABLE ril_interactions RENAME TO away"))
    await say(store, "anna", "during")
    with pytest.raises(SportelloError):
        await copy.catch_up()
    await copy.target.change(sa.text("ALTER TABLE away RENAME TO ril_interactions"))
    await copy.catch_up()
    assert await copied(copy) == [("during", "generated")]


async def test_the_table_is_created_only_if_allowed(store, settings):
    with closing(
        LogCopy(store.database, settings.model_copy(update={"log_create_table": False}))
    ) as copy:
        assert "log_create_table" in await copy.report()
