import shutil
from uuid import uuid4

import httpx
import pytest

from sportello.runtime.training import ensure_model
from tests.server.bot import FILES, TOKEN, credentials
from tests.server.outside import Outside
from tests.support.browser import browser, page
from tests.support.folders import write_files
from tests.support.serving import serve

__all__ = ["browser", "page"]


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("trained"), FILES)
    ensure_model(folder)
    return folder


@pytest.fixture
def project(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "project")


@pytest.fixture(scope="session")
def outside():
    with Outside() as services:
        yield services


@pytest.fixture(scope="session")
def served_folder(trained, outside, tmp_path_factory):
    folder = shutil.copytree(trained, tmp_path_factory.mktemp("served") / "project")
    return write_files(folder, credentials(outside.url))


@pytest.fixture(scope="session")
def server(served_folder):
    """One server with every channel, shared by the tests that leave it as they found it."""
    flags = ("--enable-api", "--auth-token", TOKEN, "--jwt-secret", TOKEN, "--access-log")
    with serve(served_folder, *flags, "--cors", "https://site.example") as served:
        yield served


@pytest.fixture
def visitor(server):
    with httpx.Client(base_url=server.url, timeout=30) as client:
        yield client


@pytest.fixture
def owner(server):
    """A client that adds the API's token to each request."""

    def sign(request):
        request.url = request.url.copy_add_param("token", TOKEN)
        return request

    with httpx.Client(base_url=server.url, auth=sign, timeout=30) as client:
        yield client


@pytest.fixture
def sender():
    return uuid4().hex
