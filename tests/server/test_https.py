"""A server as it faces a network: over TLS, with an encrypted key and a token on REST."""

import json
import shutil
import ssl
from contextlib import closing

import httpx
import pytest
from aiohttp import ClientSession
from cryptography.hazmat.primitives import serialization as pem

from sportello.core.errors import SportelloError
from sportello.runtime.accounts import Accounts
from sportello.server.listening import bind
from sportello.server.settings import ServerSettings
from sportello.store.opening import open_database, read_store_settings
from tests.server.bot import GREETING, say
from tests.support.certificates import self_signed
from tests.support.folders import write_files
from tests.support.serving import is_healthy, serve

WEBHOOK = "/webhooks/rest/webhook"


@pytest.fixture(scope="module")
def folder(trained, outside, tmp_path_factory):
    folder = shutil.copytree(trained, tmp_path_factory.mktemp("https") / "project")
    certificate, key = self_signed()
    locked = pem.load_pem_private_key(key, None).private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.BestAvailableEncryption(b"sesame")
    )
    (folder / "cert.pem").write_bytes(certificate)
    (folder / "key.pem").write_bytes(locked)
    channels = f"rest: {{token: hush}}\nsocketio:\ncallback: {{url: {outside.url}/callback}}"
    return write_files(folder, {"credentials.yml": channels})


@pytest.fixture(scope="module")
def server(folder):
    flags = [
        "--ssl-certificate",
        "cert.pem",
        "--ssl-keyfile",
        "key.pem",
        "--ssl-password",
        "sesame",
    ]
    with serve(folder, *flags, trust=ssl.create_default_context(cafile=folder / "cert.pem")) as it:
        yield it


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, verify=server.verify, timeout=30) as client:
        yield client


def test_only_a_client_that_speaks_tls_and_trusts_the_certificate_gets_through(server, client):
    assert client.get("/ready").status_code == 200
    assert server.url in server.log()
    with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
        httpx.get(f"{server.url}/ready")
    with pytest.raises(httpx.TransportError):
        httpx.get(f"{server.url.replace('https', 'http')}/ready")
    assert "Traceback" not in server.log()
    assert is_healthy(SPORTELLO_PORT=str(client.base_url.port), SPORTELLO_SSL_CERTIFICATE="c.pem")


def test_rest_wants_its_token_and_no_open_channel_reaches_its_conversations(client, sender):
    body = {"sender": sender, "message": "hello"}
    for query in ("", "?token=", "?token=wrong"):
        assert client.post(WEBHOOK + query, json=body).status_code == 401
    assert client.post(f"{WEBHOOK}?token=hush", json=body).status_code == 200
    assert client.post("/webhooks/callback/webhook", json=body).status_code == 403
    client.headers["Authorization"] = "Bearer hush"
    assert say(client, sender, "hello", input_channel="kiosk") == GREETING


async def test_a_websocket_converses_over_tls(server):
    url = f"{server.url}/socket.io/?EIO=4&transport=websocket"
    async with ClientSession() as session, session.ws_connect(url, ssl=server.verify) as socket:
        for packet in ("40", '42["user_uttered", {"message": "/alarm"}]'):
            await socket.receive_str()
            await socket.send_str(packet)
        assert json.loads((await socket.receive_str())[2:])[1] == {"text": "Time is up."}


async def test_the_monitors_cookie_is_kept_to_https(folder, client):
    with closing(open_database(read_store_settings(folder))) as database:
        accounts = Accounts(database)
        await accounts.add("ada", "correct horse battery", "admin")
        link = await accounts.issue_link("ada")
    entered = client.get(f"/monitor/sign-in?token={link}")
    assert all("; Secure" in each for each in entered.headers.get_list("Set-Cookie"))
    assert client.get("/monitor/").status_code == 200


def test_a_wrong_password_for_the_key_is_explained(folder):
    files = {"ssl_certificate": folder / "cert.pem", "ssl_keyfile": folder / "key.pem"}
    with pytest.raises(SportelloError, match="--ssl-password"):
        bind(ServerSettings(port=0, ssl_password="wrong", **files))
