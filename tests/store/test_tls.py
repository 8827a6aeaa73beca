from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from sportello.core.errors import SportelloError
from sportello.store.database import Database
from sportello.store.engines import Options
from tests.support.database_servers import SERVERS
from tests.support.databases import running_server


def self_signed():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=127.0.0.1"), timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM), private


async def connects(server, **options):
    with closing(Database(server.url(server.admin_database), Options(**options))) as database:
        try:
            await database.ping()
        except SportelloError:
            return False
    return True


@pytest.mark.parametrize("kind", SERVERS)
async def test_tls_is_required_or_verified_as_asked(kind, tmp_path):
    assert not await connects(running_server(kind), tls="require")
    (tmp_path / "other.pem").write_bytes(self_signed()[0])
    with SERVERS[kind](tls=self_signed()) as server:
        assert await connects(server, tls="require")
        assert await connects(server, tls="verify", ca_file=server.folder / "cert.pem")
        assert not await connects(server, tls="verify", ca_file=tmp_path / "other.pem")
        assert not await connects(server, tls="verify")
