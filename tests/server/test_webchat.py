import hashlib
import json
import re
import secrets

import httpx
import pytest
from playwright.async_api import Error, expect

from sportello.languages import LANGUAGES, table
from tests.support.browser import PHONE, find_chromium, serious_violations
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

    for answer, messages in (("Keep this one", 2), ("Start again", 0)):
        await page.get_by_role("button", name="New conversation").click()
        await page.get_by_role("button", name=answer).click()
        await expect(page.locator(".person")).to_have_count(messages)


async def test_markdown_is_shown_and_markup_stays_text(server, owner, page):
    await page.goto(f"{server.url}/chat")
    await write(page, "/echo <img src=x onerror=alert(1)>")
    await expect(page.locator(".thumbs")).to_have_count(1)
    text = (
        "**Bold** *and* `a<b` snake_case_name 2*3*4 <script>alert(1)</script>\n"
        "[safe](https://example.org/a_(b)) [unsafe](javascript:alert(1)) https://example.org/c.\n"
        "\n2. two\n3. three\n```\n**raw**\n```\n| A |\n|:-:|\n| <b> |\n\n"
        "Room | Seats\n--- | --:\n**A** \\| B | 12\nNo | table\n\nthis | that"
    )
    path = f"/conversations/{await conversation_of(page)}/tracker/events"
    said = [{"event": "bot", "text": text, "metadata": by} for by in ({}, {"operator": "olga"})]
    for event in said:
        owner.post(f"{path}?execute_side_effects=true&output_channel=latest", json=event)

    assert await page.locator(".operator .bubble").text_content() == text
    new_tab = 'target="_blank" rel="noopener noreferrer"'
    assert await last_reply(page).inner_html() == (
        "<p><strong>Bold</strong> <em>and</em> <code>a&lt;b</code> snake_case_name 2*3*4 "
        "&lt;script&gt;alert(1)&lt;/script&gt;\n"
        f'<a href="https://example.org/a_(b)" {new_tab}>safe</a> <span>unsafe</span> '
        f'<a href="https://example.org/c" {new_tab}>https://example.org/c</a>.</p>'
        '<ol start="2"><li>two</li><li>three</li></ol><pre>**raw**\n</pre>'
        '<div class="table" tabindex="0"><table><tr><th class="centre">A</th></tr>'
        '<tr><td class="centre">&lt;b&gt;</td></tr></table></div>'
        '<div class="table" tabindex="0"><table><tr><th>Room</th><th class="right">Seats</th></tr>'
        '<tr><td><strong>A</strong> | B</td><td class="right">12</td></tr>'
        '<tr><td>No</td><td class="right">table</td></tr></table></div><p>this | that</p>'
    )
    await expect(page.locator("#log img")).to_have_count(0)

    typed = "See \\\\files\\_admin\\docs *Kx7_a*-9Q `a b` [c](https://example.org)\n# 1\n- 2\n```"
    async with page.expect_response("**/chat/turns"):
        await write(page, typed)
    read_back = {"event": "bot", "text": f"**Sure?**\n- Summary: {typed}"}
    owner.post(f"{path}?execute_side_effects=true&output_channel=latest", json=read_back)
    await page.reload()
    await expect(last_reply(page).locator("strong")).to_have_text("Sure?")
    assert (await last_reply(page).inner_text()).split() == ["Sure?", "Summary:", *typed.split()]


async def test_a_message_whose_answer_is_lost_is_not_answered_twice(server, owner, page):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route(re.compile(r"/chat/turns\?"), lambda route: route.abort())
    await page.route("**/chat/turns", lose_the_answer, times=1)
    await page.goto(f"{server.url}/chat?lang=it")
    await write(page, "/alarm")
    await page.get_by_role("button", name="Riprova").press("Enter")
    await expect(page.locator("#text")).to_be_focused()
    await expect(last_reply(page)).to_have_text("Time is up.")
    events = owner.get(f"/conversations/{await conversation_of(page)}/tracker").json()["events"]
    assert [event["event"] for event in events].count("user") == 1


async def test_unsent_text_survives_a_reload(server, page):
    await page.route("**/chat/turns", lambda route: route.abort(), times=1)
    await page.goto(f"{server.url}/chat")
    await write(page, "/alarm")
    await expect(page.get_by_role("alert")).to_contain_text("Not sent.")
    await page.locator("#text").fill("half a sent")
    await page.reload()
    await expect(page.locator("#text")).to_have_value("half a sent")
    await page.get_by_role("button", name="Try again").click()
    await expect(last_reply(page)).to_have_text("Time is up.")
    await page.reload()
    await expect(page.locator(".person")).to_have_text(["You/alarm"])


async def test_one_tag_puts_the_chat_on_another_site_and_it_fits_a_phone(server, outside, browser):
    page = await browser.new_page(**PHONE)
    await page.goto(f"{outside.url}/?{server.url}/chat/widget.js")
    await page.route(re.compile("/chat$"), lambda route: route.fulfill(status=502), times=1)
    await page.get_by_role("button", name="打开聊天").click()
    await expect(page.get_by_role("alert")).to_contain_text("暂时无法使用")
    await expect(page.locator("iframe")).to_have_count(0)

    await page.get_by_role("button", name="打开聊天").click()
    chat = page.frame_locator("iframe")
    await expect(page.locator("iframe")).to_be_visible()
    assert (await page.locator("iframe").bounding_box())["width"] == PHONE["viewport"]["width"]
    await write(chat, "/slow")
    await chat.locator("#text").press("Escape")
    unread = page.get_by_role("button", name="有新消息")
    await expect(unread).to_be_focused()
    assert await serious_violations(page) == []
    await page.reload()
    await unread.press("Enter")
    await expect(last_reply(chat)).to_have_text("Done at last.")
    await page.reload()
    await expect(last_reply(chat)).to_have_text("Done at last.")
    await expect(unread).to_have_count(0)


async def test_the_widget_keeps_its_conversation_when_its_frame_may_not_store(
    server, outside, browser, tmp_path
):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"cookie_controls_mode": 1, "block_third_party_cookies": True}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked), encoding="utf-8")
    launch = browser.browser_type.launch_persistent_context
    async with await launch(tmp_path, executable_path=find_chromium()) as profile:
        page, site = profile.pages[0], outside.url.replace("127.0.0.1", "localhost")
        chat = page.frame_locator("iframe")
        await page.goto(f"{site}/one?{server.url}/chat/widget.js")
        await page.get_by_role("button").click()
        await write(chat, "/alarm")
        await expect(last_reply(chat)).to_have_text("Time is up.")
        await chat.locator("#text").fill("and")
        with pytest.raises(Error, match="SecurityError"):
            await page.frames[1].evaluate("localStorage.length")

        await page.goto(f"{site}/two?{server.url}/chat/widget.js")
        await page.get_by_role("button").click()
        await expect(last_reply(chat)).to_have_text("Time is up.")
        await expect(chat.locator("#text")).to_have_value("and")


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
    labels, english = table(language, "chat"), table("en", "chat")
    assert labels.keys() == english.keys() and not labels.items() & english.items()
