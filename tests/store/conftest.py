import pytest

from sportello.store.conversations import SqlStore
from sportello.store.opening import open_database
from sportello.store.settings import StoreSettings
from tests.support.databases import database, database_url  # noqa: F401


@pytest.fixture
async def open_store(database_url):  # noqa: F811
    """Each call gives another worker on the same database."""
    stores = []

    def opened(**given):
        settings = StoreSettings(database=database_url, **given)
        stores.append(SqlStore(open_database(settings), settings))
        return stores[-1]

    yield opened
    for each in stores:
        await each.close()
        each.database.close()


@pytest.fixture
def store(open_store):
    return open_store()
