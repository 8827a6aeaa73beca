import asyncio

import pytest

from sportello.core.jsontext import dumps
from sportello.core.names import ACTION_SERVICE_STATUS as STATUS
from tests.support.scripted_http import scripted, text_reply

METRICS = r"""# HELP monitor_status Monitor Status
# TYPE monitor_status gauge
monitor_status{monitor_name="Posta \"studenti\", web",monitor_url="https://secret.example.org"} 1
monitor_status{monitor_name="Posta docenti",monitor_hostname="null"} 0
monitor_status{__prod="",="",site="a,b",monitor_name="VPN",monitor_hostname="secret1"} 3
monitor_status{monitor_name="Wi-Fi"} 2
monitor_status{monitor_name="Moodle"} 1
monitor_status{monitor_name="Moodle"} 0
monitor_status{monitor_name="Wiki"} Nan
monitor_status{monitor_name="校园邮箱"} 1
monitor_status{monitor_name="https://secret.example.org/hr"} 0
monitor_status{monitor_name="Backup (secret2)",monitor_hostname="secret2"} 0
monitor_status_extra{monitor_name="Wiki"} 1
monitor_response_time{monitor_name="VPN"} -1
"""
ALIASES = {"wi-fi": "eduroam", "Printing": ["printers"], "https://secret.example.org/hr": "Payroll"}
CONFIG = {"service_status": {"aliases": ALIASES, "samples": {"VPN": "up"}}}


def kuma(server):
    return {"uptime_kuma": {"url": server.url, "api_key": "uk1_key"}}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is the vpn down?", "VPN is under maintenance."),
        ("posta studenti?", 'Posta "studenti", web is up.'),
        ("is eduraom working", "Wi-Fi is pending"),
        ("wifi down?", "Wi-Fi is pending"),
        ("is modle up", "Moodle is down."),
        ("is the wiki up", "The status of Wiki is unknown"),
        ("are the printers up", "The status of Printing is unknown"),
        ("邮箱挂了吗", "校园邮箱 is up."),
        ("payroll?", "Payroll is down."),
        ("vpn and moodle", "VPN is under maintenance.\n\nMoodle is down."),
        ("la posta funziona?", 'Which one do you mean: Posta "studenti", web, Posta docenti?'),
        ("is anything down?", "Posta docenti is down."),
        ("is netflix down?", "I do not know the status of that service."),
    ],
)
async def test_a_service_is_matched_and_no_address_is_revealed(chat, question, answer):
    async with scripted(text_reply(METRICS)) as server:
        turn = await chat(CONFIG, kuma(server))(question, STATUS)
    assert turn.reply_text.startswith(answer)
    assert [call.name for call in turn.tools] == ["service_status"]
    assert b"secret" not in dumps(turn.to_json())
    assert "Sample" not in turn.reply_text


async def test_kuma_is_reached_through_the_environments_proxy(chat, monkeypatch):
    async with scripted(text_reply(METRICS)) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removeprefix("http://"))
        turn = await chat(CONFIG, {"uptime_kuma": {"url": "http://kuma.invalid"}})("vpn", STATUS)
    assert turn.reply_text == "VPN is under maintenance."


async def test_one_request_serves_many_questions(chat):
    async with scripted(text_reply(METRICS)) as server:
        ask = chat(CONFIG, kuma(server))
        await asyncio.gather(*(ask("vpn", STATUS) for _ in range(20)))
    (request,) = server.requests
    assert (request.path, request.headers["Authorization"]) == ("/metrics", "Basic OnVrMV9rZXk=")


@pytest.mark.parametrize(
    "reply", [text_reply("", 401), text_reply("<html>Sign in"), text_reply(METRICS[:100])]
)
async def test_an_unreadable_kuma_is_never_up_and_is_not_hammered(chat, reply):
    async with scripted(reply) as server:
        ask = chat(CONFIG, kuma(server))
        turns = [await ask("is the vpn up?", STATUS) for _ in range(2)]
    assert all(turn.reply_text.startswith("I could not check") and turn.failures for turn in turns)
    assert len(server.requests) == 1


async def test_a_choice_and_a_follow_up_continue_the_status_but_a_question_does_not(chat):
    async with scripted(text_reply(METRICS)) as server:
        ask = chat(CONFIG, kuma(server))
        await ask("posta", STATUS)
        assert (await ask("docenti")).reply_text == "Posta docenti is down."
        assert (await ask("and the vpn?")).reply_text == "VPN is under maintenance."
        assert (await ask("and how do I set up the vpn?")).sources[0].id == "vpn.md"


async def test_samples_are_labelled(chat):
    turn = await chat(CONFIG, language="it")("la vpn funziona?", STATUS)
    assert turn.reply_text == "VPN: funziona.\n\n(Stato di esempio, non sono dati reali.)"


async def test_with_nothing_set_up_the_owner_is_told(chat):
    turn = await chat()("is the vpn up?", STATUS)
    assert turn.reply_text.startswith("I could not check")
    assert "uptime_kuma" in turn.failures[0].error
