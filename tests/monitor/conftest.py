import pytest

from sportello.monitor.live import LiveBot
from sportello.runtime.assistant import Assistant
from sportello.runtime.model import Model
from sportello.runtime.training import train
from tests.monitor.bakery import write_project
from tests.monitor.harness import monitoring, open_store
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


@pytest.fixture
async def live(tmp_path, bakery_model):
    """Signed in to the monitor of a running assistant, which is `live.assistant`."""

    async def publish(path):
        await assistant.use(Model.load(path))

    async with (
        open_store(fresh_url("sqlite", tmp_path)) as store,
        Assistant(bakery_model, folder=write_project(tmp_path), store=store) as assistant,
        monitoring(store, bot=LiveBot(assistant, tmp_path, publish)) as client,
    ):
        client.assistant = assistant
        yield client
