import hmac
import json
import time
from urllib.parse import urlencode

import pytest

from tests.server.bot import GREETING, SLACK_SECRET
from tests.server.outside import eventually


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


def test_a_question_with_a_screenshot_or_sent_to_the_channel_is_read(deliver, outside, sender):
    screenshot = {"subtype": "file_share", "files": [{"id": "F1"}]}
    deliver(event(sender, "/alarm", **screenshot))
    deliver(event(sender, "/alarm", "1.2", subtype="thread_broadcast"))
    deliver(event(sender, "", "1.3", **screenshot))
    *answers, excuse = outside.texts_to(sender, 3)
    assert answers == ["Time is up."] * 2
    assert "only read text" in excuse


@pytest.mark.parametrize("error", ["rate_limited", "fatal_error", "request_timeout"])
def test_a_passing_error_is_retried_from_the_part_that_failed(deliver, outside, sender, error):
    outside.script[sender] = [None, (200, {"ok": False, "error": error}, {})]
    deliver(event(sender, "hello"))
    assert outside.texts_to(sender, 3) == [*GREETING, GREETING[1]]


@pytest.mark.parametrize(
    ("action", "heard"),
    [
        ({"selected_date": "2031-06-05"}, "2031-06-05"),
        ({"selected_time": "16:00"}, "16:00"),
        ({"selected_date_time": 1938441600}, "2031-06-05T16:00:00+00:00"),
        ({"selected_user": "U7"}, "U7"),
        ({"selected_channels": ["C1", "C2"]}, "C1, C2"),
        ({"selected_conversation": "D3"}, "D3"),
        ({"selected_options": [{"value": "tea"}, {"value": "milk"}]}, "tea, milk"),
    ],
)
def test_a_pickers_choice_is_a_message(deliver, outside, owner, sender, action, heard):
    press = {"user": {"id": sender}, "channel": {"id": sender}, "actions": [action]}
    deliver(press, as_form=True)
    deliver(event(sender, "/alarm", user=sender))
    eventually(lambda: "Time is up." in outside.texts_to(sender, 1))
    events = owner.get(f"/conversations/{sender}/tracker?include_events=ALL").json()["events"]
    assert [each["text"] for each in events if each["event"] == "user"] == [heard, "/alarm"]
