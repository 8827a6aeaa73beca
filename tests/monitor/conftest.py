import pytest

from sportello.runtime.training import train
from tests.monitor.bakery import SHOP, write_project
from tests.monitor.harness import monitoring, open_store, running
from tests.support.browser import browser, page  # noqa: F401
from tests.support.databases import database_url, fresh_url  # noqa: F401


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    """The monitor keeps its key in the current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def admin(tmp_path):
    """Signed in to a monitor on SQLite."""
    async with open_store(fresh_url("sqlite", tmp_path)) as store, monitoring(store) as client:
        yield client


@pytest.fixture
async def everywhere(database_url):  # noqa: F811
    """The same, on each kind of database in turn."""
    async with open_store(database_url) as store, monitoring(store) as client:
        yield client


@pytest.fixture(scope="session")
def bakery_model(tmp_path_factory):
    return train(write_project(tmp_path_factory.mktemp("bakery")))


@pytest.fixture(scope="session")
def shop_model(tmp_path_factory):
    return train(write_project(tmp_path_factory.mktemp("shop"), SHOP))


@pytest.fixture
async def live(tmp_path, bakery_model):
    """Signed in to the monitor of a running assistant, which is `live.assistant`."""
    async with running(bakery_model, write_project(tmp_path)) as client:
        yield client


@pytest.fixture
async def shop(tmp_path, shop_model):
    async with running(shop_model, write_project(tmp_path, SHOP)) as client:
        yield client
