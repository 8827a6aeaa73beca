import hmac
import json
import time
from urllib.parse import urlencode

import pytest

from tests.server.bot import GREETING, SLACK_SECRET


@pytest.fixture
def deliver(visitor):
    def post(payload, *, age=0, secret=SLACK_SECRET, as_form=False):
        body = urlencode({"payload": json.dumps(payload)}) if as_form else json.dumps(payload)
        sent_at = str(int(time.time() - age))
        digest = hmac.new(secret.encode(), f"v0:{sent_at}:{body}".encode(), "sha256").hexdigest()
        headers = {
            "X-Slack-Request-Timestamp": sent_at,
            "X-Slack-Signature": f"v0={digest}",
            "Content-Type": "application/" + ("x-www-form-urlencoded" if as_form else "json"),
        }
        return visitor.post("/webhooks/slack/webhook", content=body, headers=headers)

    return post


def event(room, text, ts="1.1", **more):
    message = {"type": "message", "channel_type": "im", "channel": room, "user": f"U{room}"}
    inner = message | {"text": text, "ts": ts} | more
    return {"type": "event_callback", "authorizations": [{"user_id": "UBOT"}], "event": inner}


def test_only_a_fresh_signed_request_is_taken(deliver):
    challenge = {"type": "url_verification", "challenge": "abc"}
    assert deliver(challenge).text == "abc"
    assert deliver(challenge, secret="wrong").status_code == 400
    assert deliver(challenge, age=400).status_code == 400


def test_a_mention_is_answered_once_in_its_thread(deliver, outside, sender):
    for each in (
        event(sender, "<@UBOT> hello", type="app_mention"),
        event(sender, "<@UBOT> hello"),
        event(sender, "/menu", "1.2", bot_id="B1"),
        event(sender, "/menu", "1.3", subtype="message_changed"),
        event(sender, "/menu", "1.4", channel_type="channel"),
        event(sender, "/alarm", "1.5", thread_ts="1.1"),
    ):
        assert deliver(each).status_code == 200
    assert outside.texts_to(sender, 3) == [*GREETING, "Time is up."]
    for call in outside.calls_to(sender, 3):
        assert (call.body["thread_ts"], call.headers["Authorization"]) == (
            "1.1",
            "Bearer xoxb-test",
        )


def test_a_persons_words_are_read_plain_and_sent_back_escaped(deliver, outside, sender):
    typed = '/inform{"drink": "&lt;!channel&gt; &amp; <mailto:a@b.example|a@b.example>"}'
    deliver(event(sender, typed))
    assert outside.texts_to(sender, 1) == ["One &lt;!channel&gt; &amp; a@b.example, coming up."]


def test_a_button_is_sent_as_a_block_and_its_press_comes_back(deliver, outside, sender):
    outside.script[sender] = [(429, {"ok": False}, {"Retry-After": "1"})]
    deliver(event(sender, "/menu"))
    refused, menu, image = outside.calls_to(sender, 3)
    assert menu.at - refused.at >= 1
    assert image.body["blocks"][0]["type"] == "image"
    coffee = menu.body["blocks"][1]["elements"][0]
    press = {
        "user": {"id": f"U{sender}"},
        "channel": {"id": sender},
        "message": {"ts": "2.1"},
        "actions": [{"value": coffee["value"], "action_ts": "2.2"}],
    }
    deliver(press, as_form=True)
    assert outside.texts_to(sender, 4)[-1] == "One coffee, coming up."


def test_a_failure_inside_a_200_is_noticed(server, deliver, outside, sender):
    outside.script[sender] = [(200, {"ok": False, "error": "is_archived"}, {})]
    deliver(event(sender, "/alarm"))
    deliver(event(sender, "hello", "1.2"))
    outside.calls_to(sender, 2)
    assert "is dropped: is_archived" in server.log()


def test_a_message_over_the_limit_gets_an_explanation(deliver, outside, sender):
    deliver(event(sender, "a" * 20_001))
    assert "too long" in outside.texts_to(sender, 1)[0]
