import asyncio
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from sportello.runtime.accounts import Account, Accounts
from sportello.runtime.rate_limit import RateLimit, RateLimited
from sportello.runtime.training import ensure_model
from sportello.store.opening import open_database, read_store_settings
from tests.support.folders import write_files
from tests.support.serving import serve

PASSWORD = "perché no, 密码"

KNOWLEDGE = {
    "config.yml": "language: it\nencoder: none\n",
    "knowledge/intents/base.yaml": """
        nlu:
          intents:
            - {intent: saluto, examples: [ciao, buongiorno, salve]}
            - {intent: meteo, examples: [che tempo fa, "che tempo fa a [Bari](CITTA)", piove]}
        """,
    "knowledge/responses/base.yaml": """
        responses: {ciao: [Ciao!], dove: ["Dove?"], sole: ["A {CITTA} c'è il sole."]}
        """,
    "knowledge/rules/base.yaml": """
        rules:
          saluto: {default: ciao}
          meteo: {slots: {CITTA: {required: true}}, wait: dove, default: sole}
        """,
}


def users(folder, *arguments, password=PASSWORD):
    command = [sys.executable, "-m", "sportello", "users", *arguments]
    return subprocess.run(
        command, cwd=folder, input=f"{password}\r\n", capture_output=True, encoding="utf-8"
    )


@pytest.fixture
def accounts(tmp_path):
    with closing(open_database(read_store_settings(tmp_path))) as database:
        yield Accounts(database)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("knowledge"), KNOWLEDGE)
    ensure_model(folder)
    users(folder, "add", "anna", "--admin", "--password-stdin").check_returncode()
    with closing(open_database(read_store_settings(folder))) as database:
        asyncio.run(Accounts(database).add("ben", PASSWORD))
    with serve(folder) as server, httpx.Client(base_url=server.url, timeout=30) as opened:
        yield opened


def sign_in(client, name):
    issued = client.post("/auth/token", data={"username": name, "password": PASSWORD}).json()
    assert issued["token_type"] == "bearer"
    return {"Authorization": f"Bearer {issued['access_token']}"}


def chat(client, headers, message, session_id=None):
    body = {"message": message, "session_id": session_id}
    return client.post("/chatbot/message", json=body, headers=headers)


def test_a_session_waits_for_a_slot_and_then_answers(client):
    anna = sign_in(client, "anna")
    assert client.get("/auth/me", headers=anna).json() == {"username": "anna", "role": "admin"}
    asked = chat(client, anna, "/meteo").json()
    assert (asked["response"], asked["intent"]) == ("Dove?", "meteo")
    assert asked["waiting_for_slot"] == {"intent": "meteo", "slot": "CITTA"}
    answered = chat(client, anna, "Lecce", asked["session_id"]).json()
    assert (answered["response"], answered["waiting_for_slot"]) == ("A Lecce c'è il sole.", None)
    assert answered["session_id"] == asked["session_id"]


def test_nobody_else_reaches_a_session(client):
    anna, ben = sign_in(client, "anna"), sign_in(client, "ben")
    session = chat(client, anna, "/meteo").json()["session_id"]
    assert chat(client, ben, "Lecce", session).status_code == 404
    assert chat(client, {}, "Lecce", session).status_code == 401
    over_rest = client.post("/webhooks/rest/webhook", json={"sender": session, "message": "Lecce"})
    assert over_rest.status_code == 403

    assert chat(client, anna, "/meteo", "same-name").json()["session_id"] == "same-name"
    assert chat(client, ben, "ciao", "same-name").json()["response"] == "Ciao!"


def test_the_api_is_off_unless_asked_for(client):
    response = client.get("/conversations/anna/tracker")
    assert (response.status_code, "--enable-api" in response.text) == (404, True)


def test_wrong_passwords_look_alike_and_are_limited_for_each_address(client):
    def attempt(name, password, address="203.0.113.1"):
        form = {"username": name, "password": password}
        return client.post("/auth/token", data=form, headers={"X-Forwarded-For": address})

    wrong, unknown = attempt("anna", "wrong"), attempt("nobody\0", "wrong")
    assert (wrong.status_code, wrong.json()) == (401, unknown.json())
    attempts = (attempt("anna", "wrong") for _ in range(30))
    limited = next(each for each in attempts if each.status_code == 429)
    assert "SPORTELLO_SIGN_IN_RATE" in limited.json()["message"]
    assert attempt("anna", PASSWORD, "203.0.113.2").status_code == 200


async def test_a_token_outlives_the_process_but_not_the_password(accounts, tmp_path):
    anna = await accounts.add("anna", PASSWORD, "operator")
    token = await accounts.issue_token(anna)
    with closing(open_database(read_store_settings(tmp_path))) as database:
        assert await Accounts(database).verify_token(token) == Account("anna", "operator")
    assert await accounts.verify_token(await accounts.issue_token(anna, minutes=-1)) is None
    await accounts.set_password("anna", "another one")
    assert await accounts.verify_token(token) is None


async def test_a_sign_in_link_works_once(accounts):
    anna = await accounts.add("anna", PASSWORD, "admin")
    link = await accounts.issue_link("anna")
    assert await accounts.verify_token(link) is None
    assert [await accounts.redeem_link(link) for _ in range(2)] == [anna, None]


def test_the_users_command_lists_removes_and_explains(tmp_path):
    users(tmp_path, "add", "olga", "--operator", "--password-stdin").check_returncode()
    assert users(tmp_path, "list").stdout == "olga\toperator\n"
    empty = users(tmp_path, "passwd", "olga", "--password-stdin", password="")
    assert (empty.returncode, "The password is empty" in empty.stderr) == (1, True)
    assert 'Did you mean "olga"?' in users(tmp_path, "remove", "olgaa").stderr


def test_an_allowance_refills_evenly():
    now = 0.0
    limit = RateLimit(3, "knocks", "KNOCKS", clock=lambda: now)
    for _ in range(3):
        limit.check("anna")
        limit.count("anna")
    with pytest.raises(RateLimited) as refusal:
        limit.check("anna")
    assert refusal.value.retry_after == 20
    limit.check("ben")
    now = 20.0
    limit.check("anna")
