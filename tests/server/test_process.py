import json
import shutil
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import httpx
import psutil
import pytest

from sportello.core.errors import Problems, SportelloError
from sportello.runtime.training import ensure_model
from sportello.server.listening import bind
from sportello.server.plan import make_plan
from sportello.server.settings import ServerSettings
from tests.server.bot import GREETING, say
from tests.server.outside import eventually
from tests.support.serving import is_healthy, serve

KEY = {"X-Conversation-Key": "a" * 64}


def connect(server):
    """Each request gets a connection of its own, and so any of the workers."""
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=server.url, timeout=60, limits=limits)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_flag_wins_over_its_variable_and_a_variable_over_the_default(monkeypatch):
    for name, value in {"PORT": "1", "ENABLE_API": "true", "CORS": "https://a, https://b"}.items():
        monkeypatch.setenv(f"SPORTELLO_{name}", value)
    settings = ServerSettings.with_flags(port=0, enable_api=False, cors=(), host=None)
    assert (settings.port, settings.enable_api, settings.host) == (0, True, "127.0.0.1")
    assert settings.cors == ("https://a", "https://b")


def test_an_open_api_is_refused_off_loopback_unless_it_is_meant(project):
    def plan(**flags):
        settings = ServerSettings.with_flags(host="0.0.0.0", enable_api=True, **flags)
        return make_plan(project, settings, None, Problems())

    with pytest.raises(SportelloError, match="--allow-open-api"):
        plan()
    with pytest.raises(SportelloError, match="not one for RS256"):
        plan(jwt_secret="not a public key", jwt_method="RS256")
    assert plan(allow_open_api=True).model == plan(auth_token="secret").model


def test_a_busy_port_and_a_missing_certificate_are_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SportelloError, match=f"port {port}: .*in use"):
            bind(ServerSettings(port=port))
    with pytest.raises(SportelloError, match="--ssl-certificate"):
        bind(ServerSettings(port=0, ssl_certificate=tmp_path / "absent.pem"))


@pytest.mark.parametrize(("workers", "model"), [("1", None), ("2", b"cut short")])
def test_a_missing_or_damaged_model_ends_the_command_cleanly(tmp_path, workers, model):
    if model:
        (tmp_path / "given.sportello").write_bytes(model)
    flags = ["-p", "0", "-m", "given.sportello", "--workers", workers, "--request-timeout", "9"]
    command = [sys.executable, "-m", "sportello", "run", *flags]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    assert "sportello train" in result.stderr
    assert "--request-timeout has no effect" in result.stderr
    assert "Traceback" not in result.stderr


def test_sigterm_lets_a_turn_finish_and_ends_a_long_poll(project):
    with (
        serve(project, "--json-logs", "--access-log") as server,
        connect(server) as client,
        ThreadPoolExecutor() as pool,
    ):
        client.get("/chat/turns", headers=KEY)
        waiting = pool.submit(client.get, "/chat/turns?wait=true", headers=KEY, timeout=20)
        slow = pool.submit(say, client, "anna", "/slow")
        eventually((project / "started-anna").exists)
        assert server.stop() == 0
        assert slow.result() == ["Done at last."]
        assert waiting.result().json()["turns"] == []
        lines = [json.loads(line) for line in server.log().splitlines()]
    assert {line["level"] for line in lines} == {"info"}
    assert ("/webhooks/rest/webhook", 200) in [(it.get("path"), it.get("status")) for it in lines]


def test_a_database_that_cannot_be_written_gives_503_and_names_no_path(project):
    patience = {"SPORTELLO_DATABASE_TIMEOUT": "0.5"}
    with serve(project, env=patience) as server, connect(server) as client:
        with closing(sqlite3.connect(project / ".sportello" / "sportello.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            refusal = client.post("/webhooks/rest/webhook", json={"message": "hello"})
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
        assert "sportello.db" not in refusal.text
        assert say(client, "default", "hello") == GREETING


def test_every_worker_takes_a_new_model_without_dropping_a_request(project, tmp_path):
    draft = shutil.copytree(project, tmp_path / "draft")
    domain = draft / "domain.yml"
    domain.write_bytes(domain.read_bytes().replace(b"Time is up.", b"Ring!"))
    new_model, answers, stop = ensure_model(draft), [], Event()

    def keep_talking(client, name):
        while not stop.is_set():
            answers.extend(say(client, name, "/alarm"))

    with (
        serve(project, "--workers", "2", "--enable-api") as server,
        connect(server) as client,
        ThreadPoolExecutor() as pool,
    ):
        talkers = [pool.submit(keep_talking, client, name) for name in ("anna", "ben")]
        try:
            eventually(lambda: answers)
            assert client.put("/model", json={"model_file": str(new_model)}).status_code == 204
            eventually(lambda: server.log().count("Now serving") == 2)
        finally:
            stop.set()
        for talker in talkers:
            talker.result()
        assert answers[0] == "Time is up."
        assert {say(client, "carla", "/alarm")[0] for _ in range(10)} == {"Ring!"}
        assert f"sportello_turn_seconds_count {len(answers) + 10}.0" in client.get("/metrics").text
        workers = psutil.Process(server.process.pid).children()
        server.process.kill()
        eventually(lambda: not any(map(is_alive, workers)))


def test_a_turn_over_rest_imports_nothing_that_it_does_not_need(project):
    with serve(project, env={"PYTHONPROFILEIMPORTTIME": "1"}) as server, connect(server) as client:
        say(client, "anna", "hello")
        imported = {line.split("|")[-1].strip() for line in server.log().splitlines()}
    assert "uvicorn" in imported
    assert not imported & {"fastapi", "socketio", "aiohttp", "jwt", "argon2", "sklearn", "scipy"}


@pytest.mark.parametrize(
    ("host", "credentials", "is_warned"),
    [
        ("0.0.0.0", "", True),
        ("0.0.0.0", "callback: {url: 'https://site.example'}", True),
        ("0.0.0.0", "rest: {token: hush}", False),
        ("127.0.0.1", "", False),
    ],
)
def test_a_channel_that_is_open_to_the_network_is_warned_of(project, host, credentials, is_warned):
    (project / "credentials.yml").write_text(credentials, encoding="utf-8")
    make_plan(project, ServerSettings(host=host), None, problems := Problems())
    assert any("S804" in str(each) for each in problems) == is_warned


def test_the_images_health_check_tells_a_ready_server_from_a_missing_one(server):
    assert is_healthy(SPORTELLO_PORT=server.url.rpartition(":")[2])
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        assert not is_healthy(SPORTELLO_PORT=str(ours.getsockname()[1]))
