import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.core.errors import Problems, SportelloError
from sportello.core.events import BotUttered, event_from_json
from sportello.project.services import read_credentials
from sportello.server.channels.formats import buttons_of, rest_messages, split_text
from sportello.server.channels.loading import read_channels
from tests.server.bot import GREETING
from tests.support.folders import write_files
from tests.support.needs import SHARED, needs_shared


def channels(folder, text, only=None):
    credentials, problems = (
        read_credentials(write_files(folder, {"credentials.yml": text})),
        Problems(),
    )
    names = [plan.kind.name for plan in read_channels(credentials, only, problems)]
    return names, "\n".join(map(str, problems))


@pytest.mark.parametrize(
    ("text", "served"),
    [
        ("# nothing\n", ["rest", "webchat"]),
        ("rest:\n", ["rest", "webchat"]),
        ("rest:\nwebchat: false\n", ["rest"]),
        ("rest: false\nwebchat:\n", ["webchat"]),
        ("socketio:\n", ["socketio"]),
        ("rest: {token: hush}\n", ["rest"]),
    ],
)
def test_the_web_chat_comes_unasked_only_beside_rest(tmp_path, text, served):
    assert channels(tmp_path, text) == (served, "")


def test_channels_of_rasas_that_are_not_served_are_named(tmp_path, monkeypatch):
    write_files(tmp_path, {"old_channel.py": "from rasa.core.channels import InputChannel"})
    monkeypatch.syspath_prepend(tmp_path)
    served, warnings = channels(tmp_path, "socketio:\nfacebook: {a: 1}\nold_channel.Mine:\n")
    assert served == ["socketio"]
    assert 'credentials.yml:2 [S820] The channel "facebook" is not served' in warnings
    assert "credentials.yml:3 [S820]" in warnings


def test_all_faults_of_credentials_come_at_once_without_secrets(tmp_path):
    text = "telegrm:\nslack:\n  slack_token: hush\ncallback: nowhere\npathlib.Path:\n"
    with pytest.raises(SportelloError) as refusal:
        channels(tmp_path, text)
    typo, missing, shape, stranger = str(refusal.value).splitlines()
    assert typo.startswith("credentials.yml:1") and 'Did you mean "telegram"?' in typo
    assert "slack_signing_secret: Field required" in missing and "hush" not in missing
    assert shape.startswith("credentials.yml:4")
    assert "is not a Channel" in stranger


def test_a_callback_gets_the_replies_before_the_caller_gets_success(visitor, outside, sender):
    response = visitor.post("/webhooks/callback/webhook", json={"sender": sender, "message": "hi"})
    calls = [call for call in outside.calls if call.recipient == sender]
    assert response.text == "success"
    assert [call.body["text"] for call in calls] == GREETING
    assert calls[0].headers["X-Key"] == "ours"


def test_a_projects_own_channel_gets_the_inbox_and_the_outbox(visitor, outside, sender):
    assert visitor.get("/webhooks/pager/").json() == {"status": "ok"}
    for _ in range(2):
        page = {"id": sender, "from": sender, "text": "remind me"}
        assert visitor.post("/webhooks/pager/webhook", json=page).status_code == 202
    assert [call.body["page"] for call in outside.calls_to(sender, 2)] == ["I will.", "Time is up."]


@given(st.text("ab \n.。😀", max_size=200), st.integers(2, 40))
def test_splitting_keeps_every_character_within_the_limit(text, limit):
    parts = split_text(text, limit)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(0 < len(part.encode("utf-16-le")) // 2 <= limit for part in parts)


def test_splitting_prefers_the_end_of_a_sentence():
    assert split_text("One two three. Four five six.", 24) == ["One two three.", "Four five six."]


def test_odd_buttons_are_mended_or_left_out():
    reply = BotUttered("?", {"buttons": ["x", {"payload": "/a"}, {"title": 0}]})
    assert buttons_of(reply) == [("0", "0", None)]


@needs_shared
def test_rest_replies_are_those_that_rasa_sent():
    compared = 0
    for path in sorted(SHARED.glob("rasa-traces/*/traces/*.json")):
        for turn in json.loads(path.read_text(encoding="utf-8"))["turns"]:
            if turn["text"] is not None:
                said = [event_from_json(each) for each in turn["events"] if each["event"] == "bot"]
                assert rest_messages(path.stem, said) == turn["replies"], path
                compared += 1
    assert compared > 100
