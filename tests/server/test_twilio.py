import json
from base64 import b64encode
from itertools import count

import pytest

from sportello.server.channels.twilio import signature
from tests.server.bot import GREETING, LONG_TEXT, TWILIO_TOKEN, TWILIO_WEBHOOK
from tests.server.outside import eventually

WEBHOOK = "/webhooks/twilio/webhook"
HELLO = "\n\n".join(GREETING)

_numbers = count(15_550_200_000)


def sms(person, body, **more):
    ours = "whatsapp:+15550100999" if person.startswith("whatsapp:") else "+15550100999"
    about = {"MessageSid": f"SM{next(_numbers)}", "SmsStatus": "received", "ToCity": ""}
    return about | {"From": person, "To": ours, "Body": body, **more}


def bodies(outside, person, number):
    return [call.body.get("Body") for call in outside.calls_to(person, number)]


@pytest.fixture
def person():
    return f"+{next(_numbers)}"


@pytest.fixture
def deliver(visitor):
    def post(form, url=TWILIO_WEBHOOK, token=TWILIO_TOKEN):
        headers = {"X-Twilio-Signature": signature(token, url, form.items())}
        return visitor.post(WEBHOOK, data=form, headers=headers)

    return post


@pytest.fixture
def push(owner):
    def post(person, said, **data):
        query = {"execute_side_effects": True, "output_channel": "twilio"}
        event = {"event": "bot", "text": said, "data": data}
        path = f"/conversations/{person}/tracker/events"
        owner.post(path, json=event, params=query).raise_for_status()

    return post


def test_the_signature_is_that_of_twilios_published_example():
    form = {"To": "+18005551212", "From": "+14158675309", "Digits": "1234"}
    form |= {"Caller": "+14158675309", "CallSid": "CA1234567890ABCDE"}
    url = "https://mycompany.com/myapp.php?foo=1&bar=2"
    assert signature("12345", url, form.items()) == "RSOYDt4T1cUTdK1PDd93/VVr8B8="


def test_only_signed_new_messages_are_answered(deliver, visitor, outside, person):
    menu, hello = sms(person, "/menu"), sms(person, "hello 😀 ")
    assert visitor.post(WEBHOOK, data=menu).status_code == 401
    assert deliver(menu, token="wrong").status_code == 401
    assert deliver(menu, url="https://other.example" + WEBHOOK).status_code == 401
    answer = deliver(hello, url="https://bot.example:443" + WEBHOOK)
    assert (answer.text, answer.headers["Content-Type"][:8]) == ("<Response/>", "text/xml")
    for form in (hello, sms(person, "HELP", OptOutType="HELP"), sms(person, "", NumMedia="1")):
        deliver(form).raise_for_status()
    assert bodies(outside, person, 2) == [HELLO, "I can only read text. Could you type that?"]
    first = outside.calls_to(person, 1)[0]
    assert first.path == "/2010-04-01/Accounts/AC1/Messages.json"
    assert first.headers["Authorization"] == "Basic " + b64encode(b"AC1:twilio-auth-token").decode()
    assert (first.body["From"], first.body["StatusCallback"]) == ("+15550100999", TWILIO_WEBHOOK)
    assert (
        visitor.post("/webhooks/rest/webhook", json={"sender": person, "message": "hi"}).status_code
        == 403
    )


@pytest.mark.parametrize("answer", ["a", "A)", "COFFEE"])
def test_a_choice_is_made_by_its_letter_or_title(deliver, outside, person, answer):
    deliver(sms(person, "/menu"))
    assert bodies(outside, person, 2) == [None, "What would you like?\nA) Coffee\nB) Tea"]
    deliver(sms(person, answer))
    assert bodies(outside, person, 3)[-1] == "One coffee, coming up."


def test_a_letter_means_nothing_once_the_choice_is_past_or_where_titles_are_letters(
    deliver, push, outside, owner, person
):
    def heard(words):
        deliver(sms(person, words))
        drink = f"tea {next(_numbers) % 100}"
        deliver(sms(person, f'/inform{{"drink": "{drink}"}}'))
        eventually(lambda: f"One {drink}, coming up." in bodies(outside, person, 1))
        events = owner.get(f"/conversations/{person}/tracker?include_events=ALL").json()["events"]
        return [event["text"] for event in events if event["event"] == "user"][-2]

    push(person, "Which block?", buttons=[{"title": each, "payload": f"/{each}"} for each in "BA"])
    assert bodies(outside, person, 1) == ["Which block?\n- B\n- A"]
    assert heard("a") == "/A"
    assert heard("a") == "a"


def test_what_carriers_and_whatsapp_send_is_made_readable(deliver, outside, owner, person):
    deliver(sms(person, "¡Hola! rosa¡example.org"))
    deliver(sms(person, "", Latitude="43.7", Longitude="10.4"))
    deliver(sms(person, "Wake me", ButtonPayload='/inform{"drink": "tea"}'))
    eventually(lambda: "One tea, coming up." in bodies(outside, person, 1))
    events = owner.get(f"/conversations/{person}/tracker?include_events=ALL").json()["events"]
    said = [event["text"] for event in events if event["event"] == "user"]
    assert said[0].startswith("¡Hola! ") and "¡example" not in said[0]
    assert said[1] == '/locationData{"Latitude": "43.7", "Longitude": "10.4"}'


def test_a_long_reply_is_split_and_custom_fields_are_passed_on(push, outside, person):
    push(person, LONG_TEXT, custom={"media_url": "https://a.example/a.pdf", "to": "+1"})
    eventually(lambda: "MediaUrl" in outside.calls_to(person, 1)[-1].body)
    *texts, _ = bodies(outside, person, 1)
    assert " ".join(texts) == LONG_TEXT and max(map(len, texts)) <= 1600
    assert outside.calls_to(person, 1)[0].body["From"] == "+15550100123"


def test_whatsapp_gets_the_template_outside_its_window(deliver, push, outside, person):
    person = f"whatsapp:{person}"
    push(person, "Your card\nis **ready**.")
    late = outside.calls_to(person, 1)[0].body
    assert (late["ContentSid"], late["From"]) == ("HX1", "whatsapp:+15550100123")
    assert json.loads(late["ContentVariables"]) == {"1": "Your card is *ready*."}
    deliver(sms(person, "hello"))
    assert bodies(outside, person, 2) == [None, HELLO]


def test_a_status_runs_no_turn_and_failures_are_logged(server, deliver, outside, person):
    outside.script[person] = [(503, {}, {}), (400, {"code": 21610, "message": "Unsubscribed"}, {})]
    report = {"MessageSid": "SM1", "From": "+15550100123", "To": person}
    deliver(report | {"MessageStatus": "delivered"}).raise_for_status()
    deliver(report | {"MessageStatus": "undelivered", "ErrorCode": "30003"})
    deliver(sms(person, "/alarm"))
    deliver(sms(person, "hello"))
    assert bodies(outside, person, 3) == ["Time is up.", "Time is up.", HELLO]
    assert f"'{person}' was not delivered: Twilio's error 30003" in server.log()
    assert "Unsubscribed (Twilio's error 21610)" in server.log()
    assert not any(call.recipient == "+15550100123" for call in outside.calls)
