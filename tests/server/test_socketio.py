import json
import re
import shutil
import subprocess

import jwt
import pytest
from playwright.async_api import expect

from tests.server.bot import GREETING, TOKEN
from tests.support.browser import CLIENTS, npm_file
from tests.support.folders import write_files
from tests.support.needs import unavailable
from tests.support.serving import serve


def talk(server, *messages, count, **more):
    """What the real socket.io-client hears."""
    npm_file("socket.io-client")
    script = json.dumps({"url": server.url, "messages": messages, "count": count, **more})
    node = shutil.which("node") or unavailable("Node.js")
    output = subprocess.check_output([node, "talk.mjs", script], cwd=CLIENTS, timeout=60)
    return json.loads(output)


def texts(heard):
    return [reply["text"] for reply in heard["replies"]]


@pytest.mark.parametrize("transport", ["polling", "websocket"])
def test_a_session_is_confirmed_and_replies_have_only_the_expected_keys(server, transport):
    heard = talk(server, {"message": "/menu"}, count=2, options={"transports": [transport]})
    assert re.fullmatch("[0-9a-f]{32}", heard["session"])
    menu, image = heard["replies"]
    assert menu.keys() == {"text", "quick_replies"}
    coffee = {"content_type": "text", "title": "Coffee", "payload": '/inform{"drink": "coffee"}'}
    assert menu["quick_replies"][0] == coffee
    assert image == {"attachment": {"type": "image", "payload": {"src": "/chat/static/icon.svg"}}}


def test_a_reminder_waits_for_the_client_to_come_back(server, sender):
    assert texts(talk(server, {"message": "/remind"}, count=1, session=sender)) == ["I will."]
    assert texts(talk(server, count=1, session=sender)) == ["Time is up."]


def test_metadata_arrives_and_a_bad_message_is_explained(server):
    messages = (
        {"message": "/echo", "customData": {"say": "ciao"}},
        {"message": "a" * 20_001},
        {"message": "\ud83d"},
        {"message": "hello", "session_id": "webchat:1"},
    )
    said = " ".join(texts(talk(server, *messages, count=4)))
    for expected in ("ciao", "the limit is 20,000", "not valid", "belongs to another channel"):
        assert expected in said


def test_elements_are_template_attachments_as_in_rasa(server):
    elements = [{"title": "Tea"}, [{"title": "Coffee"}, {"title": "Milk"}]]
    heard = talk(server, {"message": "/echo", "customData": {"elements": elements}}, count=3)
    assert [each["attachment"] for each in heard["replies"][1:]] == [
        {"type": "template", "payload": {"template_type": "generic", "elements": each}}
        for each in elements
    ]


def test_a_jwt_key_admits_only_signed_connections(project):
    write_files(project, {"credentials.yml": f"socketio: {{jwt_key: {TOKEN}}}"})
    with serve(project) as server:
        assert "error" in talk(server, count=1, options={"auth": {"token": "wrong"}})
        signed = {"auth": {"token": f"Bearer {jwt.encode({}, TOKEN)}"}}
        assert texts(talk(server, {"message": "hello"}, count=2, options=signed)) == GREETING


async def test_rasa_webchat_converses(server, page):
    await page.goto(f"{server.url}/")
    await page.add_script_tag(path=npm_file("rasa-webchat/lib/index.js"))
    await page.evaluate(
        "socketUrl => void WebChat.default({socketUrl, customMessageDelay: () => 0}, null)",
        server.url,
    )
    await page.locator(".rw-launcher").click()
    await page.locator(".rw-new-message").fill("show the menu")
    await page.locator(".rw-send").click()
    await expect(page.locator("img.rw-image-frame")).to_be_attached()
    await page.locator(".rw-new-message").fill("/choose")
    await page.locator(".rw-send").click()
    await page.locator(".rw-reply", has_text="Alarm").click()
    said = ["What would you like?", "Which one", "Time is up."]
    await expect(page.locator(".rw-response")).to_have_text(said)
