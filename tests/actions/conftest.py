from importlib.util import find_spec

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from sportello.actions.registry import ActionRegistry
from sportello.core.errors import Problems
from sportello.core.section import Section
from tests.support.folders import write_files
from tests.support.needs import unavailable


@pytest.fixture
def rasa_sdk():
    if find_spec("rasa_sdk") is None:
        unavailable("rasa-sdk")


@pytest.fixture
def problems():
    return Problems()


@pytest.fixture
async def load(tmp_path, problems):
    """Makes a project of these files and endpoints, and returns its started registry."""
    registries = []

    async def load(files=None, **endpoints):
        folder = tmp_path / f"project{len(registries)}"
        folder.mkdir()
        section = Section(data=endpoints, file="endpoints.yml")
        registries.append(ActionRegistry.load(write_files(folder, files or {}), section, problems))
        await registries[-1].start()
        return registries[-1]

    yield load
    for registry in registries:
        await registry.close()


@pytest.fixture
async def scripted():
    """Serves every path with one handler on loopback, and returns the server's URL."""
    servers = []

    async def serve(handler):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", handler)
        servers.append(TestServer(app))
        await servers[-1].start_server()
        return str(servers[-1].make_url("")).rstrip("/")

    yield serve
    for server in servers:
        await server.close()
