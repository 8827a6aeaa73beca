import hashlib
import re
import secrets

import httpx
import pytest
from playwright.async_api import expect

from sportello.server.labels import LANGUAGES, labels
from tests.support.browser import PHONE, serious_violations
from tests.support.serving import serve


async def write(chat, text):
    await chat.locator("#text").fill(text)
    await chat.locator("#text").press("Enter")


def last_reply(chat):
    return chat.locator(".assistant .bubble").last


async def conversation_of(page):
    key = await page.evaluate("localStorage.getItem('sportello:/chat')")
    return "webchat:" + hashlib.sha256(key.encode()).hexdigest()[:32]


async def test_buttons_thumbs_and_history_survive_a_reload(server, page):
    await page.goto(f"{server.url}/chat")
    await expect(page.get_by_role("heading")).to_have_text("Bar <b>Roma</b>")
    await page.get_by_role("button", name="show the menu").click()
    await page.get_by_role("button", name="Coffee").press("Enter")
    await expect(last_reply(page)).to_have_text("One coffee, coming up.")
    await expect(page.locator("#text")).to_be_focused()
    thumb = page.get_by_role("button", name="Not helpful").last
    await thumb.click()
    await expect(thumb).to_have_attribute("aria-pressed", "true")

    await page.reload()
    await expect(page.locator(".person .bubble")).to_have_text(["show the menu", "Coffee"])
    await expect(thumb).to_have_attribute("aria-pressed", "true")
    await expect(page.get_by_role("button", name="Coffee")).to_be_disabled()
    await expect(page.locator(".picture")).to_have_js_property("complete", True)
    for scheme in ("light", "dark"):
        await page.emulate_media(color_scheme=scheme)
        assert await serious_violations(page) == []

    await page.get_by_role("button", name="New conversation").click()
    await expect(page.locator(".person")).to_have_count(0)


async def test_markdown_is_shown_and_markup_stays_text(server, owner, page):
    await page.goto(f"{server.url}/chat")
    await write(page, "/echo <img src=x onerror=alert(1)>")
    await expect(page.locator(".thumbs")).to_have_count(1)
    text = (
        "**Bold** *and* `a<b` snake_case_name 2*3*4 <script>alert(1)</script>\n"
        "[safe](https://example.org/a_(b)) [unsafe](javascript:alert(1)) https://example.org/c.\n"
        "\n2. two\n3. three\n```\n**raw**\n```\n| A |\n|:-:|\n| <b> |"
    )
    path = f"/conversations/{await conversation_of(page)}/tracker/events"
    said = {"event": "bot", "text": text, "metadata": {"operator": "olga"}}
    owner.post(f"{path}?execute_side_effects=true&output_channel=latest", json=said)

    new_tab = 'target="_blank" rel="noopener noreferrer"'
    assert await page.locator(".operator .bubble").inner_html() == (
        "<p><strong>Bold</strong> <em>and</em> <code>a&lt;b</code> snake_case_name 2*3*4 "
        "&lt;script&gt;alert(1)&lt;/script&gt;\n"
        f'<a href="https://example.org/a_(b)" {new_tab}>safe</a> <span>unsafe</span> '
        f'<a href="https://example.org/c" {new_tab}>https://example.org/c</a>.</p>'
        '<ol start="2"><li>two</li><li>three</li></ol><pre>**raw**\n</pre>'
        "<table><tr><th>A</th></tr><tr><td>&lt;b&gt;</td></tr></table>"
    )
    await expect(page.locator("#log img")).to_have_count(0)


async def test_a_message_whose_answer_is_lost_is_not_answered_twice(server, owner, page):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route(re.compile(r"/chat/turns\?"), lambda route: route.abort())
    await page.route("**/chat/turns", lose_the_answer, times=1)
    await page.goto(f"{server.url}/chat?lang=it")
    await write(page, "/alarm")
    await page.get_by_role("button", name="Riprova").click()
    await expect(last_reply(page)).to_have_text("Time is up.")
    events = owner.get(f"/conversations/{await conversation_of(page)}/tracker").json()["events"]
    assert [event["event"] for event in events].count("user") == 1


async def test_one_tag_puts_the_chat_on_another_site_and_it_fits_a_phone(server, outside, browser):
    page = await browser.new_page(**PHONE)
    await page.goto(f"{outside.url}/?{server.url}/chat/widget.js")
    await page.get_by_role("button", name="打开聊天").click()
    chat = page.frame_locator("iframe")
    assert (await page.locator("iframe").bounding_box())["width"] == PHONE["viewport"]["width"]
    await write(chat, "/slow")
    await chat.locator("#text").press("Escape")
    unread = page.get_by_role("button", name="有新消息")
    await expect(unread).to_be_focused()
    assert await serious_violations(page) == []
    await unread.press("Enter")
    await expect(last_reply(chat)).to_have_text("Done at last.")


async def test_a_reminder_of_another_worker_appears_live(server, served_folder, page):
    await page.goto(f"{server.url}/chat")
    key = {"X-Conversation-Key": await page.evaluate("localStorage.getItem('sportello:/chat')")}
    with serve(served_folder, "--connector", "webchat") as other:
        httpx.post(f"{other.url}/chat/turns", json={"text": "remind me"}, headers=key, timeout=30)
        await expect(last_reply(page)).to_have_text("Time is up.")
    await expect(page.locator(".person .bubble")).to_have_text(["remind me"])


def test_only_the_key_opens_a_conversation(visitor):
    mine, other = ({"X-Conversation-Key": secrets.token_hex(32)} for _ in range(2))
    turn = visitor.post("/chat/turns", json={"text": "hello"}, headers=mine).json()
    assert visitor.get("/chat/turns", headers=mine).json()["turns"] == [turn]
    assert visitor.get("/chat/turns", headers=other).json()["turns"] == []
    assert visitor.get("/chat/turns", headers={"X-Conversation-Key": "1"}).status_code == 400
    path = f"/chat/turns/{turn['id']}/feedback"
    assert visitor.put(path, json={"feedback": "up"}, headers=other).status_code == 404


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_label_is_translated(language):
    assert not labels(language).items() & labels("en").items()
