"""The manual's clinic, with a few more actions that try to get at its identity slots."""

import json
import os
import secrets
import time
from unittest.mock import patch
from uuid import uuid4

import httpx
import jwt
import pytest
import socketio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from sportello import Assistant, Identity, Message, SportelloError, load_project, train
from sportello.core.section import Section
from sportello.core.snapshot import restore_snapshot, take_snapshot
from sportello.project.validation import validate_project
from sportello.runtime.training import ensure_model
from sportello.server.channels.webchat import WebChatSettings
from sportello.server.signed_in import verify
from tests.server.bot import TOKEN
from tests.support import command
from tests.support.folders import write_files
from tests.support.manual import ROOT, blocks
from tests.support.serving import serve

KEY = secrets.token_hex(32)
EXAMPLE = {
    each.file: each.text for each in blocks("yaml", "python", pages=[ROOT / "docs/identity.md"])
}
FILES = EXAMPLE | {
    "config.yml": "language: en\nencoder: none\n",
    "credentials.yml": EXAMPLE["credentials.yml"]
    + "rest:\nsocketio: {session_persistence: true}\n",
    "domain.yml": EXAMPLE["domain.yml"]
    .replace("intents: [", "entities: [patient_name]\nintents: [who, copy, reset, indirect, ")
    .replace("actions: [", "actions: [action_who, action_copy, action_reset, "),
    "data/more.yml": """
        flows:
          who: {nlu_trigger: [intent: who], steps: [action: action_who]}
          copy: {nlu_trigger: [intent: copy], steps: [action: action_copy, action: action_who]}
          reset: {nlu_trigger: [intent: reset], steps: [action: action_reset, action: action_who]}
          indirect:
            nlu_trigger: [intent: indirect]
            steps: [call: next_appointment, action: action_who]
        """,
    "actions/more.py": """
        from sportello import action, events

        @action
        def action_who(ctx):
            ctx.say(f"{ctx.identity and ctx.identity.subject} {ctx.slots['patient_name']}")

        @action
        def action_copy(ctx):
            for entity in ctx.entities:
                ctx.set_slot(entity["entity"], entity["value"])
            ctx.emit(events.Identified("p-42", {}, {"patient_name": "Eve"}))

        @action
        def action_reset(ctx):
            ctx.set_slot("patient_name", None)
        """,
}
FORGERIES = [
    '/who{"patient_name": "Eve"}',
    '/copy{"patient_name": "Eve"}',
    "/SetSlots(patient_name=Eve)",
    "my patient name is Eve",
    "/reset",
    "/back",
    "/restart",
    "/session_start",
]


def token(key=KEY, algorithm="HS256", **claims):
    claims = {"sub": "p-17", "aud": "sportello", "exp": int(time.time()) + 60} | claims
    given = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(given, key, algorithm)


def bearer(signed):
    return {"Authorization": f"Bearer {signed}"}


def stranger():
    return {"X-Conversation-Key": secrets.token_hex(32)}


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("clinic"), FILES)
    ensure_model(folder)
    return folder


@pytest.fixture(scope="module")
def served(clinic):
    flags = ("--enable-api", "--auth-token", TOKEN, "--jwt-secret", TOKEN)
    with serve(clinic, *flags, env={"CHAT_KEY": KEY}) as server:
        yield server


@pytest.fixture
def client(served):
    with httpx.Client(base_url=served.url, timeout=30) as opened:
        yield opened


@pytest.fixture
def say(client):
    def first_reply(proof, text):
        turn = client.post("/chat/turns", json={"text": text}, headers=proof).raise_for_status()
        return next((reply["text"] for reply in turn.json()["replies"]), None)

    return first_reply


@pytest.fixture
def subject():
    return f"p/{uuid4().hex} é"


def history(client, proof):
    return [turn["text"] for turn in client.get("/chat/turns", headers=proof).json()["turns"]]


def test_the_manuals_example_serves_each_patient_their_own(client, say):
    site = {}
    exec(EXAMPLE["tokens.py"], site)
    with patch.dict(os.environ, CHAT_KEY=KEY):
        rosa, omar = (
            bearer(site["chat_token"](*each)) for each in (("p-17", "Rosa"), ("p-42", "Omar"))
        )
    assert say(rosa, "/greet") == "Hello, Rosa!"
    assert say(rosa, "/ask_appointment") == "Your next appointment: Monday at 9:30."
    assert say(omar, "/ask_appointment") == "Your next appointment: Friday at 16:00."
    assert history(client, omar) == ["/ask_appointment"]
    assert say(stranger(), "/greet") == "Hello, there!"


@pytest.mark.parametrize("start", ["/ask_appointment", "/indirect"])
def test_a_flow_that_requires_an_identity_does_not_run_for_a_stranger(client, start):
    turn = client.post("/chat/turns", json={"text": start}, headers=stranger()).json()
    assert [each["text"] for each in turn["replies"]] == [
        "Please sign in first, then ask me again."
    ]


@pytest.mark.parametrize("forgery", FORGERIES)
def test_nothing_that_is_typed_changes_who_it_is(say, subject, forgery):
    rosa = bearer(token(sub=subject, name="Rosa"))
    for proof, who in ((rosa, f"{subject} Rosa"), (stranger(), "None there")):
        answer = say(proof, forgery)
        assert answer == who or not forgery.startswith(("/who", "/copy", "/reset"))
        assert say(proof, "/who") == who


def test_claims_follow_the_latest_token_and_reach_the_apis_turns(client, say):
    sub = uuid4().hex
    assert say(bearer(token(sub=sub, name="Rosa")), "/who") == f"{sub} Rosa"
    assert say(bearer(token(sub=sub)), "/who") == f"{sub} there"
    assert say(bearer(token(sub=sub, name="Rosi")), "/who") == f"{sub} Rosi"
    path = f"/conversations/webchat:person:{sub}/trigger_intent?token={TOKEN}"
    assert client.post(path, json={"name": "who"}).json()["messages"][0]["text"] == f"{sub} Rosi"


def test_metadata_and_posted_events_make_nobody_a_patient(client):
    sender = uuid4().hex
    claimed = {"identity": {"subject": "p-17"}, "sub": "p-17", "name": "Rosa"}
    body = {"sender": sender, "message": "/who", "metadata": claimed, **claimed}
    assert client.post("/webhooks/rest/webhook", json=body).json()[0]["text"] == "None there"

    own = bearer(jwt.encode({"user": {"role": "user", "username": sender}}, TOKEN))
    events = [
        {"event": "identity", "subject": "p-17", "slots": {"patient_name": "Rosa"}},
        {"event": "slot", "name": "patient_name", "value": "Rosa"},
    ]
    for method in ("POST", "PUT"):
        path = f"/conversations/{sender}"
        stored = client.request(method, f"{path}/tracker/events", json=events, headers=own).json()
        assert stored["slots"]["patient_name"] == "there"
        done = client.post(f"{path}/execute", json={"name": "action_who"}, headers=own).json()
        assert done["messages"][0]["text"] == "None there"


async def test_no_other_door_opens_a_patients_conversation(served, client, say, subject):
    rosa, theirs = bearer(token(sub=subject)), Identity(subject).conversation_id
    say(rosa, "/greet")
    body = {"sender": theirs, "message": "/who", "input_channel": "webchat"}
    assert client.post("/webhooks/rest/webhook", json=body, headers=rosa).status_code == 403
    assert client.get("/conversations/webchat:person:p-17/tracker", headers=rosa).status_code == 401
    async with socketio.AsyncSimpleClient() as socket:
        await socket.connect(served.url, transports=["websocket"])
        await socket.emit("session_request", {"session_id": theirs})
        await socket.emit("user_uttered", {"message": "/who", "session_id": theirs})
        refusal = ["bot_uttered", {"text": "That conversation belongs to another channel."}]
        assert [await socket.receive(20) for _ in range(2)] == [refusal] * 2
    assert history(client, rosa) == ["/greet"]


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"exp": 1_000_000_000}, "has expired"),
        ({"exp": 10**13}, "lives longer"),
        ({"exp": None}, "exp"),
        ({"nbf": 10**10}, "not yet valid"),
        ({"key": "another key of more than thirty-two bytes"}, "Signature"),
        ({"key": None, "algorithm": "none"}, "alg"),
        ({"algorithm": "HS512"}, "alg"),
        ({"aud": "password-reset"}, "Audience"),
        ({"aud": None}, "aud"),
        ({"sub": None}, "sub"),
        ({"sub": 17}, "Subject must be a string"),
        ({"sub": ""}, "sub"),
        ({"sub": "p-17 "}, "sub"),
        ({"sub": "p\0"}, "sub"),
        ({"sub": "p" * 201}, "sub"),
        ({"name": "\ud800"}, "not valid"),
    ],
)
def test_a_bad_token_gets_its_cause_and_no_history(served, client, claims, cause):
    signed = token(**claims)
    proof = bearer(signed) | stranger()
    for response in (
        client.get("/chat/turns", headers=proof),
        client.post("/chat/turns", json={"text": "/who"}, headers=proof),
    ):
        assert (response.status_code, response.json()["details"]) == (401, {"code": "S816"})
        assert cause in response.json()["message"]
    assert signed not in served.log()


def test_a_new_conversation_begins_on_every_device(client, say, subject):
    phone, laptop = (bearer(token(sub=subject, name="Rosa", jti=each)) for each in "ab")
    say(phone, "/greet")
    seen = client.get("/chat/turns", headers=laptop).json()
    assert (len(seen["turns"]), seen["is_new"]) == (1, False)
    client.post("/chat/leave", headers=phone).raise_for_status()
    assert say(phone, "/who") == f"{subject} Rosa"
    news = client.get("/chat/turns", params={"after": seen["cursor"]}, headers=laptop).json()
    assert news["is_new"] and history(client, laptop) == ["/who"]


def test_export_and_erase_work_by_person(clinic, client, say, subject):
    signed, other = token(sub=subject, name="Rosa"), bearer(token(sub=f"{subject}2"))
    say(bearer(signed), "/greet")
    say(other, "/greet")
    exported = command.sportello(clinic, "export", "--person", subject).stdout
    [identity] = [each for each in json.loads(exported)["events"] if each["event"] == "identity"]
    assert identity["claims"] == {"name": "Rosa"} and signed not in exported
    command.sportello(clinic, "erase", "--person", subject)
    assert (history(client, bearer(signed)), history(client, other)) == ([], ["/greet"])


def test_the_shell_and_the_manuals_tests_chat_as_a_person(clinic):
    command.sportello(clinic, "test")
    report = (clinic / "results/conversation_report.json").read_text(encoding="utf-8")
    assert json.loads(report)["correct"] == 2
    flags = ("--person", "p-17", "--claim", "name=Rosa")
    assert "p-17 Rosa" in command.sportello(clinic, "shell", *flags, typed="/who\n").stdout


async def test_a_snapshot_keeps_the_identity_and_a_message_without_one_ends_it(clinic):
    rosa = Identity("p-17", {"name": "Rosa"})
    async with Assistant.load(folder=clinic) as assistant:
        await assistant.handle("one", Message('/copy{"patient_name": "Eve"}', identity=rosa))
        restored = restore_snapshot("one", take_snapshot(await assistant.tracker("one")))
        assert (restored.identity, restored.state.slots["patient_name"]) == (rosa, "Rosa")
        assert (await assistant.handle("one", "/who")).replies[0].text == "None there"


async def test_a_rule_that_tests_an_identity_slot_is_not_fooled_by_a_payload(tmp_path):
    files = {
        "config.yml": "encoder: none",
        "domain.yml": """
            intents: [enter]
            entities: [staff]
            slots:
              staff:
                type: bool
                initial_value: false
                mappings: [{type: from_identity, claim: staff}]
            responses: {utter_true: [text: Come in.], utter_false: [text: Staff only.]}
            """,
        "data/rules.yml": "rules:\n"
        + "".join(
            f"- {{rule: is {each}, condition: [slot_was_set: [staff: {each}]], "
            f"steps: [intent: enter, action: utter_{each}]}}\n"
            for each in ("true", "false")
        ),
    }
    people = [None, Identity("a"), Identity("b", {"staff": True})]
    async with Assistant(train(write_files(tmp_path, files)), folder=tmp_path) as assistant:
        asked = [Message('/enter{"staff": true}', identity=each) for each in people]
        said = [(await assistant.handle(str(id(each)), each)).reply_text for each in asked]
    assert said == ["Staff only.", "Staff only.", "Come in."]


def test_a_public_key_checks_tokens_and_is_never_taken_for_a_secret():
    private = Ed25519PrivateKey.generate()
    public = private.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    given = {"key": public.decode(), "algorithm": "EdDSA", "issuer": "clinic"}
    settings = WebChatSettings(identity=given).identity
    assert verify(token(private, "EdDSA", iss="clinic"), settings) == Identity("p-17")
    with pytest.raises(SportelloError, match="issuer"):
        verify(token(private, "EdDSA", iss="shop"), settings)
    with pytest.raises(SportelloError, match="not one for HS256"):
        Section(data={"identity": {"key": public.decode()}}).read(WebChatSettings)


@pytest.mark.parametrize(
    ("identity", "fault"),
    [
        ({"key": "hush"}, "32 bytes"),
        ({"key": KEY, "algorithm": "none"}, "not one for none"),
        ({"key": KEY, "requierd": True}, "requierd"),
        ({"required": True}, "key: Field required"),
    ],
)
def test_an_unsafe_setting_is_refused_without_showing_the_key(identity, fault):
    with pytest.raises(SportelloError, match=fault) as raised:
        Section(data={"identity": identity}).read(WebChatSettings)
    assert "hush" not in str(raised.value) and KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (", claim: name", "", 'needs "claim"'),
        ("claim: name}", "claim: name}, {type: from_text}", "no other mapping"),
        ("action: utter_greet]", "set_slots: [patient_name: Eve]]", "cannot fill"),
        ("actions:", "forms: {intake: {required_slots: [patient_name]}}\nactions:", "cannot fill"),
    ],
)
def test_a_project_that_would_fill_an_identity_slot_is_refused(tmp_path, old, new, fault):
    files = {name: EXAMPLE[name].replace(old, new) for name in ("domain.yml", "data/flows.yml")}
    with pytest.raises(SportelloError, match=rf"\.yml:\d+ \[S112\].*{fault}"):
        validate_project(load_project(write_files(tmp_path, files))).raise_errors()
