import ssl
from contextlib import closing

import pytest

from sportello.core.errors import SportelloError
from sportello.store.database import Database
from sportello.store.engines import Options
from tests.support.certificates import self_signed
from tests.support.database_servers import SERVERS
from tests.support.databases import running_server


async def connects(server, **options):
    with closing(Database(server.url(server.admin_database), Options(**options))) as database:
        try:
            await database.ping()
        except SportelloError:
            return False
    return True


@pytest.mark.parametrize("kind", ["postgresql", "mariadb"])
async def test_tls_is_required_or_verified_as_asked(kind, tmp_path, monkeypatch):
    assert not await connects(running_server(kind), tls="require")
    (tmp_path / "other.pem").write_bytes(self_signed()[0])
    with SERVERS[kind](tls=self_signed()) as server:
        assert await connects(server, tls="require")
        assert await connects(server, tls="verify", ca_file=server.folder / "cert.pem")
        assert not await connects(server, tls="verify", ca_file=tmp_path / "other.pem")
        assert not await connects(server, tls="verify")
        if kind == "postgresql":
            system = ssl.get_default_verify_paths()._replace(cafile=str(server.folder / "cert.pem"))
            monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: system)
            assert await connects(server, tls="verify")
