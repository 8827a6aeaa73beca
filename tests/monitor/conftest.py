import pytest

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
