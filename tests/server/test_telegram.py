import time
from contextlib import closing
from itertools import count

import httpx
import pytest

from sportello.runtime import handover
from sportello.runtime.assistant import Assistant
from sportello.runtime.model import Model
from sportello.runtime.training import ensure_model
from sportello.store.conversations import SqlStore
from sportello.store.opening import open_database, read_store_settings
from tests.server.bot import GREETING, LONG_TEXT, TELEGRAM_TOKEN
from tests.server.outside import Outside, eventually
from tests.support.folders import write_files
from tests.support.serving import serve

WEBHOOK = "/webhooks/telegram/webhook"

_numbers = count(2**51)


def update(chat, **message):
    return {"update_id": next(_numbers), "message": {"chat": {"id": int(chat)}, **message}}


@pytest.fixture
def chat():
    return str(next(_numbers))


@pytest.fixture
def deliver(visitor, outside):
    secret = {"X-Telegram-Bot-Api-Secret-Token": outside.first("setWebhook").body["secret_token"]}
    return lambda body: visitor.post(WEBHOOK, json=body, headers=secret).raise_for_status()


def test_an_update_without_the_secret_is_refused(visitor, chat):
    for headers in ({}, {"X-Telegram-Bot-Api-Secret-Token": "wrong"}):
        assert (
            visitor.post(WEBHOOK, json=update(chat, text="hi"), headers=headers).status_code == 401
        )


def test_a_redelivery_is_dropped_and_replies_keep_their_order(deliver, outside, chat):
    hello = update(chat, text="hello")
    for each in (hello, hello, update(chat, sticker={}), {"poll": 1}, update(chat, text="/alarm")):
        deliver(each)
    assert outside.texts_to(chat, 3) == [*GREETING, "Time is up."]
    assert outside.calls_to(chat, 1)[0].path == f"/bot{TELEGRAM_TOKEN}/sendMessage"


def test_a_voice_message_in_a_private_chat_is_not_met_with_silence(deliver, outside, chat):
    voice = update(chat, voice={"duration": 3})
    voice["message"]["chat"]["type"] = "private"
    deliver(voice)
    assert outside.texts_to(chat, 1) == ["I can only read text. Could you type that?"]


def test_a_payload_too_long_for_a_button_still_comes_back(deliver, outside, chat):
    deliver(update(chat, text="/menu"))
    menu, photo = outside.calls_to(chat, 2)
    assert photo.method == "sendPhoto"
    _, [tea] = menu.body["reply_markup"]["inline_keyboard"]
    assert len(tea["callback_data"].encode()) <= 64
    press = {"id": "p1", "from": {"id": int(chat)}, "data": tea["callback_data"]}
    deliver({"update_id": next(_numbers), "callback_query": press})
    assert outside.texts_to(chat, 3)[-1].endswith("very strong tea, coming up.")
    assert outside.first("answerCallbackQuery").body == {"callback_query_id": "p1"}


def test_a_long_reply_is_split_and_a_429_is_waited_out_without_repeats(deliver, outside, chat):
    outside.script[chat] = [None, (429, {"ok": False, "parameters": {"retry_after": 1}}, {})]
    deliver(update(chat, text="/terms"))
    first, refused, *rest = outside.calls_to(chat, 4)
    assert rest[0].at - refused.at >= 1
    parts = [call.body["text"] for call in (first, *rest)]
    assert " ".join(parts) == LONG_TEXT
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 4096


def test_an_outage_is_retried_and_a_refusal_is_not(server, deliver, outside, chat):
    blocked = (403, {"ok": False, "description": "bot was blocked by the user"}, {})
    outside.script[chat] = [(502, "Bad Gateway", {}), None, blocked]
    for text in ("/alarm", '/inform{"drink": "tea"}', '/inform{"drink": "milk"}'):
        deliver(update(chat, text=text))
    assert [(call.status, call.body["text"]) for call in outside.calls_to(chat, 4)] == [
        (502, "Time is up."),
        (200, "Time is up."),
        (403, "One tea, coming up."),
        (200, "One milk, coming up."),
    ]
    assert "bot was blocked" in server.log()
    assert TELEGRAM_TOKEN not in server.log()


def test_reminders_and_the_api_reach_the_chat_but_rest_does_not(
    deliver, outside, visitor, owner, chat
):
    deliver(update(chat, text="remind me"))
    assert outside.texts_to(chat, 2) == ["I will.", "Time is up."]
    path = f"/conversations/{chat}/trigger_intent?output_channel=latest"
    assert "messages" not in owner.post(path, json={"name": "greet"}).json()
    assert outside.texts_to(chat, 4)[2:] == GREETING
    for more in ({"sender": chat}, {"sender": "1", "input_channel": "telegram"}):
        response = visitor.post("/webhooks/rest/webhook", json={"message": "hi"} | more)
        assert response.status_code == 403


async def test_an_operator_in_another_process_reaches_the_chat(
    deliver, outside, served_folder, chat
):
    deliver(update(chat, text="/human"))
    outside.calls_to(chat, 1)
    settings = read_store_settings(served_folder)
    with closing(open_database(settings)) as database:
        store = SqlStore(database, settings)
        assistant = Assistant(Model.load(served_folder / "models"), store=store)
        await assistant.handle(chat, handover.reply("olga", "Olga here."))
    assert outside.texts_to(chat, 2)[-1] == "Olga here."


def test_a_location_becomes_rasas_text(deliver, outside, owner, chat):
    deliver(update(chat, location={"longitude": 10.4, "latitude": 43.7}))
    deliver(update(chat, text="/alarm"))
    outside.calls_to(chat, 1)
    events = owner.get(f"/conversations/{chat}/tracker").json()["events"]
    assert next(e["text"] for e in events if e["event"] == "user") == '{"lng":10.4, "lat":43.7}'


def test_a_polled_message_is_answered_once_though_the_server_is_killed_over_it(project, chat):
    with Outside() as telegram:
        settings = f"telegram: {{access_token: '1:a', api_url: {telegram.url}}}"
        write_files(project, {"credentials.yml": settings})
        telegram.updates.append(update(chat, text="/slow"))
        with serve(project) as server:
            assert httpx.get(f"{server.url}/chat", timeout=60).status_code == 404
            eventually(lambda: (project / f"started-{chat}").exists() and not telegram.updates)
            server.process.kill()
        telegram.updates.append(update(chat, text="/alarm"))
        with serve(project):
            assert telegram.texts_to(chat, 2) == ["Done at last.", "Time is up."]


def test_start_greets_and_passes_on_a_deep_links_parameter(deliver, outside, owner, chat):
    deliver(update(chat, text="/start@barista_bot spring-offer"))
    assert outside.texts_to(chat, 2) == GREETING
    heard = owner.get(f"/conversations/{chat}/tracker").json()["latest_message"]
    assert heard["metadata"] == {"start_parameter": "spring-offer"}


def test_start_is_answered_in_a_project_with_no_greeting(tmp_path, chat):
    with Outside() as telegram:
        files = {
            "config.yml": "language: it\nencoder: none",
            "documents/vpn.md": "# VPN\n\nInstalla il client.",
            "credentials.yml": f"telegram: {{access_token: '1:a', api_url: {telegram.url}}}",
        }
        ensure_model(write_files(tmp_path, files))
        telegram.updates.append(update(chat, text="/start"))
        with serve(tmp_path):
            assert telegram.texts_to(chat, 1) == ["Ciao! Come posso aiutarti?"]


def test_only_an_edit_that_changes_the_words_is_answered(deliver, outside, chat):
    def edit(**changes):
        message = update(chat, message_id=1, date=now)["message"] | changes
        return {"update_id": next(_numbers), "edited_message": message}

    now = int(time.time())
    deliver(update(chat, message_id=1, date=now, text="/alarm"))
    deliver(edit(text="/alarm"))
    deliver(edit(message_id=2, location={"longitude": 10.4, "latitude": 43.7}))
    deliver(edit(message_id=3, text="/alarm", date=now - 9 * 24 * 3600))
    deliver(edit(text="hello"))
    assert outside.texts_to(chat, 3) == ["Time is up.", *GREETING]


def test_a_reply_stays_in_its_topic_and_no_other_thread_is_named(deliver, outside, chat):
    deliver(update(chat, text="/alarm", message_thread_id=7, is_topic_message=True))
    deliver(update(chat, text="/alarm", message_thread_id=8))
    assert [call.body.get("message_thread_id") for call in outside.calls_to(chat, 2)] == [7, None]


def test_an_album_is_one_message(deliver, outside, chat):
    for album, caption in (("a", {}), ("a", {}), ("b", {"caption": "/alarm"}), ("b", {})):
        photo = update(chat, photo=[], media_group_id=album, **caption)
        photo["message"]["chat"]["type"] = "private"
        deliver(photo)
    deliver(update(chat, text="hello"))
    excuse, *answers = outside.texts_to(chat, 4)
    assert "only read text" in excuse
    assert answers == ["Time is up.", *GREETING]


def test_an_outage_repeats_no_paragraph_that_went_out(deliver, outside, chat):
    outside.script[chat] = [None, (502, "Bad Gateway", {})]
    deliver(update(chat, text="hello"))
    assert outside.texts_to(chat, 3) == [*GREETING, GREETING[1]]
