import json

import httpx
import pytest

from tests.server.bot import GREETING, LONG_PAYLOAD, TOKEN, say
from tests.server.outside import eventually

WEBHOOK = "/webhooks/rest/webhook"


def test_buttons_stay_with_their_text_and_an_image_follows(visitor, sender):
    replies = visitor.post(WEBHOOK, json={"sender": sender, "message": "show the menu"}).json()
    coffee = {"title": "Coffee", "payload": '/inform{"drink": "coffee"}'}
    buttons = [coffee, {"title": "Tea", "payload": LONG_PAYLOAD}]
    assert replies == [
        {"recipient_id": sender, "text": "What would you like?", "buttons": buttons},
        {"recipient_id": sender, "image": "/chat/static/icon.svg"},
    ]


@pytest.mark.parametrize(("given", "used"), [({}, "default"), ({"sender": 42}, "42")])
def test_a_sender_may_be_missing_or_a_number(visitor, given, used):
    assert visitor.post(WEBHOOK, json={"message": "hi"} | given).json()[0]["recipient_id"] == used


def test_callers_without_a_sender_are_warned_of_once(server, visitor):
    for _ in range(2):
        visitor.post(WEBHOOK, json={"message": "hi"})
    assert server.log().count('A rest message has no "sender"') == 1


def test_the_empty_metadata_that_php_sends_is_taken(visitor, sender):
    assert say(visitor, sender, "hello", metadata=[]) == GREETING
    assert visitor.post(WEBHOOK, json={"message": "hi", "metadata": [1]}).status_code == 400


def test_a_stream_is_one_object_a_line(visitor, sender):
    response = visitor.post(f"{WEBHOOK}?stream=true", json={"sender": sender, "message": "hello"})
    assert response.headers["content-type"].startswith("text/event-stream")
    assert [json.loads(line)["text"] for line in response.text.splitlines()] == GREETING


def test_a_repeated_message_id_gets_the_first_reply_and_runs_nothing(visitor, owner, sender):
    assert say(visitor, sender, "hello", message_id="1") == GREETING
    assert say(visitor, sender, "show the menu", message_id="1") == GREETING
    events = owner.get(f"/conversations/{sender}/tracker").json()["events"]
    assert [event["text"] for event in events if event["event"] == "user"] == ["hello"]


def test_metadata_and_odd_characters_reach_an_action_and_come_back(visitor, sender):
    text = "a\0b {drink} 你好 😀"
    assert say(visitor, sender, "/echo", metadata={"say": text}) == [text]


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        (b"", 400, "not valid UTF-8 JSON"),
        (b'{"message": "\xff"}', 400, "not valid UTF-8 JSON"),
        (rb'{"message": "\ud83d"}', 400, "not valid UTF-8 JSON"),
        (b"[" * 100_000, 400, "recursion limit"),
        (b'{"message": "", "metadata": {"a":' + b"[" * 99 + b"]" * 99 + b"}}", 400, "64 levels"),
        (b"[]", 400, "should be an object"),
        (b'{"sender": "anna"}', 400, "message: Field required"),
        (b'{"message": ["hi"]}', 400, "message: Input should be a valid string"),
        (rb'{"message": "hi", "sender": "a\u0000"}', 400, "NUL"),
        (b'{"message": "hi", "sender": "%s"}' % (b"a" * 256), 400, "255 characters"),
        (b'{"message": "%s"}' % (b"a" * 20_001), 413, "SPORTELLO_MAX_MESSAGE_CHARS"),
        (b" " * 1_000_001, 413, "SPORTELLO_MAX_BODY_BYTES"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_body_is_refused_with_its_cause(visitor, body, status, named):
    response = visitor.post(WEBHOOK, content=body)
    assert (response.status_code, response.json()["status"]) == (status, "failure")
    assert named in response.json()["message"]


@pytest.mark.parametrize("path", [WEBHOOK, "/auth/token", "/monitor/sign-in"])
def test_the_body_limit_holds_without_a_content_length(visitor, path):
    response = visitor.post(path, content=(b" " * 100_000 for _ in range(11)))
    assert response.status_code == 413


def test_the_rate_limit_is_for_each_visitor_behind_a_proxy_and_not_for_loopback(server, visitor):
    with httpx.Client(base_url=server.url, headers={"X-Forwarded-For": "203.0.113.9"}) as remote:
        # Refused senders count too, and cost no turn.
        body = {"sender": "chat:", "message": "hello"}
        responses = (remote.post(WEBHOOK, json=body) for _ in range(3000))
        limited = next(each for each in responses if each.status_code != 403)
    assert limited.status_code == 429
    assert "SPORTELLO_MESSAGE_RATE" in limited.json()["message"]
    assert int(limited.headers["Retry-After"]) >= 1
    assert {visitor.post(WEBHOOK, json=body).status_code for _ in range(350)} == {403}


def test_cors_is_for_the_named_origins_and_never_for_the_monitor(visitor):
    def allowed(path, origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return visitor.options(path, headers=headers).headers.get("Access-Control-Allow-Origin")

    assert allowed(WEBHOOK, "https://site.example") == "https://site.example"
    assert allowed(WEBHOOK, "https://other.example") is None
    assert allowed("/monitor/sign-in", "https://site.example") is None


def test_the_access_log_has_no_token(server, owner, sender):
    owner.get(f"/conversations/{sender}/tracker")
    eventually(lambda: f"GET /conversations/{sender}/tracker 200" in server.log())
    assert TOKEN not in server.log()


def test_metrics_count_turns_and_need_the_token_from_afar(visitor, owner, sender):
    say(visitor, sender, "hello", input_channel="made-up")
    text = visitor.get("/metrics").text
    assert 'sportello_turns_total{channel="other",outcome="fast_reply"}' in text
    assert "made-up" not in text
    remote = {"X-Forwarded-For": "203.0.113.7"}
    assert visitor.get("/metrics", headers=remote).status_code == 401
    assert owner.get("/metrics", headers=remote).status_code == 200
