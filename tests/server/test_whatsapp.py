import ast
import hmac
import json
import re
import time
from itertools import count
from pathlib import Path

import pytest

import sportello
from sportello.server.channels import twilio, whatsapp
from tests.promises import surface
from tests.server.bot import GREETING, LONG_TEXT, META_SECRET
from tests.server.outside import eventually

WEBHOOK = "/webhooks/whatsapp/webhook"
HELLO = "\n\n".join(GREETING)

_numbers = count(393_330_000_000)


def message(person, kind, content, ago=0):
    stamp = str(int(time.time() - ago))
    return {
        "from": person,
        "id": f"wamid.{next(_numbers)}",
        "timestamp": stamp,
        "type": kind,
        kind: content,
    }


def text(person, body, ago=0):
    return message(person, "text", {"body": body}, ago)


def batch(number_id="1065", **news):
    value = {"messaging_product": "whatsapp", "metadata": {"phone_number_id": number_id}, **news}
    entry = {"id": "1", "changes": [{"field": "messages", "value": value}]}
    return {"object": "whatsapp_business_account", "entry": [entry]}


def refusal(code):
    return 400, {"error": {"code": code, "error_data": {"details": f"Cause of {code}"}}}, {}


def bodies(outside, person, number):
    return [call.body["text"]["body"] for call in outside.calls_to(person, number)]


@pytest.fixture
def person():
    return str(next(_numbers))


@pytest.fixture
def deliver(visitor):
    def post(body, secret=META_SECRET):
        raw = json.dumps(body).encode()
        signature = "sha256=" + hmac.digest(secret.encode(), raw, "sha256").hex()
        response = visitor.post(WEBHOOK, content=raw, headers={"X-Hub-Signature-256": signature})
        assert response.status_code == (200 if secret == META_SECRET else 401)

    return post


@pytest.fixture
def push(owner, person):
    def post(said, **data):
        query = {"execute_side_effects": True, "output_channel": "whatsapp"}
        event = {"event": "bot", "text": said, "data": data}
        path = f"/conversations/wa:{person}/tracker/events"
        owner.post(path, json=event, params=query).raise_for_status()

    return post


def test_the_handshake_echoes_the_challenge_only_for_the_right_token(visitor):
    asked = {"hub.mode": "subscribe", "hub.challenge": "1158", "hub.verify_token": "open-sesame"}
    assert visitor.get(WEBHOOK, params=asked).text == "1158"
    for wrong in ({"hub.verify_token": "open"}, {"hub.verify_token": ""}, {"hub.mode": "other"}):
        assert visitor.get(WEBHOOK, params=asked | wrong).status_code == 401


def test_only_signed_new_messages_to_our_number_are_answered(deliver, visitor, outside, person):
    hello = text(person, "hello")
    assert visitor.post(WEBHOOK, json=batch(messages=[text(person, "/menu")])).status_code == 401
    deliver(batch(messages=[text(person, "/menu")]), secret="wrong")
    deliver(batch("999", messages=[text(person, "/menu")]))
    for odd in ([], {"entry": [1, {"changes": {}}]}, batch(messages=[{}, 2], statuses=None)):
        deliver(odd)
    voice = message(person, "audio", {"id": "1"})
    deliver(batch(messages=[hello, message(person, "reaction", {"emoji": "👍"})]))
    deliver(batch(messages=[hello, voice, voice, message(person, "image", {"caption": "/alarm"})]))
    only_text = "I can only read text. Could you type that?"
    assert bodies(outside, person, 3) == [HELLO, only_text, "Time is up."]
    first = outside.calls_to(person, 1)[0]
    assert (first.path, first.headers["Authorization"]) == (
        "/v25.0/1065/messages",
        "Bearer meta-token",
    )
    assert first.body["messaging_product"] == "whatsapp"


def test_someone_who_hides_their_number_is_answered_by_their_user_id(deliver, outside, owner):
    user = f"IT.{next(_numbers)}"
    hello = text(None, "hello") | {"from_user_id": user}
    deliver(batch(messages=[hello], contacts=[{"user_id": user, "profile": {"name": "Rosa"}}]))
    [call] = outside.calls_to(user, 1)
    assert call.body["recipient"] == user and "to" not in call.body
    heard = owner.get(f"/conversations/wa:{user}/tracker").json()["latest_message"]
    assert heard["metadata"]["profile_name"] == "Rosa"


def test_rest_cannot_write_to_a_conversation_even_before_it_begins(visitor, person):
    for sender in (f"wa:{person}", f"whatsapp:+{person}"):
        body = {"sender": sender, "message": "hi"}
        assert visitor.post("/webhooks/rest/webhook", json=body).status_code == 403


def test_a_button_brings_back_its_payload_however_long(deliver, push, outside, person):
    deliver(batch(messages=[text(person, "/alarm")]))
    outside.calls_to(person, 1)
    drinks = ["milk", "very " * 60 + "strong tea"]
    buttons = [
        {"title": each[-4:].strip(), "payload": f'/inform{{"drink": "{each}"}}'} for each in drinks
    ]
    link = {"title": "Map", "url": "https://b.example"}
    push("See **our** [prices](https://a.example).", buttons=[*buttons, link])
    menu = outside.calls_to(person, 2)[1].body["interactive"]
    assert menu["body"]["text"] == "See *our* prices (https://a.example).\nMap: https://b.example"
    for button in menu["action"]["buttons"]:
        assert len(button["reply"]["id"]) <= 256
        press = {"type": "button_reply", "button_reply": button["reply"]}
        deliver(batch(messages=[message(person, "interactive", press)]))
    answers = [call.body["text"]["body"] for call in outside.calls_to(person, 4)[2:]]
    assert answers == [f"One {each}, coming up." for each in drinks]


@pytest.mark.parametrize(
    "titles",
    [
        ["Same", "Same"],
        ["😀" * 11],
        ["A title that is far longer than a row has room for " * 2, "Short"],
        [f"Choice {number}" for number in range(25)],
    ],
)
def test_choices_that_fit_no_buttons_become_lists_within_the_limits(
    deliver, push, outside, person, titles
):
    deliver(batch(messages=[text(person, "/alarm")]))
    outside.calls_to(person, 1)
    push(LONG_TEXT, buttons=[{"title": title, "payload": "/greet"} for title in titles])
    push("The end.")
    eventually(lambda: outside.calls_to(person, 1)[-1].body.get("text") == {"body": "The end."})
    sent = [call.body for call in outside.calls_to(person, 1)[1:-1]]
    texts = [each["text"]["body"] for each in sent if each["type"] == "text"]
    menus = [each["interactive"] for each in sent if each["type"] == "interactive"]
    assert " ".join([*texts, menus[0]["body"]["text"]]) == LONG_TEXT
    assert max(map(length, texts)) <= 4096 and length(menus[0]["body"]["text"]) <= 1024
    lists = [menu["action"]["sections"][0]["rows"] for menu in menus]
    assert all(len({row["id"] for row in rows}) == len(rows) <= 10 for rows in lists)
    rows = [row for rows in lists for row in rows]
    for title, row in zip(titles, rows, strict=True):
        assert length(row["title"]) <= 24 and length(row.get("description", "")) <= 72
        assert row["title"] == title or title.startswith(row["description"].removesuffix("…"))
    press = {"type": "list_reply", "list_reply": rows[-1]}
    deliver(batch(messages=[message(person, "interactive", press)]))
    assert outside.calls_to(person, len(sent) + 3)[-1].body["text"]["body"] == HELLO


def length(words):
    return len(words.encode("utf-16-le")) // 2


def test_after_24_hours_a_reply_travels_in_the_template(deliver, push, outside, person):
    deliver(batch(messages=[text(person, "hello", ago=25 * 3600)]))
    assert outside.calls_to(person, 1)[0].body["template"] == {
        "name": "update",
        "language": {"code": "en"},
        "components": [
            {"type": "body", "parameters": [{"type": "text", "text": " ".join(GREETING)}]}
        ],
    }
    push("Not sent.", custom={"type": "template", "template": {"name": "own"}, "to": "1"})
    assert outside.calls_to(person, 2)[1].body["template"] == {"name": "own"}
    outside.script[person] = [None, refusal(131047)]
    deliver(batch(messages=[text(person, "/alarm"), text(person, "/alarm")]))
    sent = [(call.status, call.body["type"]) for call in outside.calls_to(person, 5)[2:]]
    assert sent == [(200, "text"), (400, "text"), (200, "template")]


def test_throttling_is_waited_out_and_failures_are_logged(server, deliver, outside, person):
    outside.script[person] = [refusal(131056), None, refusal(131030)]
    deliver(batch(messages=[text(person, each) for each in ("/alarm", "hello", "/alarm")]))
    assert bodies(outside, person, 4) == ["Time is up.", "Time is up.", HELLO, "Time is up."]
    status = {"id": "wamid.1", "recipient_id": person}
    failed = status | {"status": "failed", "errors": [{"code": 131047, "title": "Re-engagement"}]}
    deliver(batch(statuses=[status | {"status": "read"}, failed]))
    [dropped, late] = re.findall(
        rf"'wa:{person}' (?:is dropped|was not delivered): (.*)", server.log()
    )
    assert dropped == "Cause of 131030 (131030)" and "Set late_template" in late
    assert "meta-token" not in server.log()


@pytest.mark.parametrize("module", [whatsapp, twilio])
def test_the_channel_uses_only_the_promised_interface(module):
    source = Path(module.__file__).read_text(encoding="utf-8")
    used = {
        f"Hub.{member}" for member in re.findall(r"\bhub\.(?!verify_token|mode|chall)(\w+)", source)
    }
    for node in ast.walk(ast.parse(source)):
        is_ours = isinstance(node, ast.ImportFrom) and node.module.startswith("sportello")
        if is_ours and node.module != whatsapp.__name__:
            used |= {each.name for each in node.names}
    promised = {*sportello.__all__, *map(surface.name_in, surface.python_lines())}
    assert "Hub.accept" in used and used <= promised
