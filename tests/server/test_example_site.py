"""examples/bank-site around the bank template, in a real browser."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import httpx
import jwt
import pytest
from playwright.async_api import expect

from sportello.cli.init import Template, copy_template
from tests.server.outside import eventually
from tests.support.browser import serious_violations
from tests.support.command import sportello
from tests.support.manual import ROOT
from tests.support.serving import free_port, serve

EXAMPLE = ROOT / "examples" / "bank-site"
KEY = secrets.token_hex(32)
AMOUNT = re.compile(r"\d[\d.,]+\d")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bank, port, env = tmp_path_factory.mktemp("bank"), free_port(), {"CHAT_KEY": KEY}
    copy_template(Template.BANK, bank)
    shutil.copytree(EXAMPLE / "italian", bank, dirs_exist_ok=True)
    with (bank / "config.yml").open("a", encoding="utf-8") as config:
        config.write("encoder: none\n")
    sportello(bank, "train")
    with serve(bank, "--credentials", EXAMPLE / "credentials.yml", env=env) as bot:
        command = [sys.executable, EXAMPLE / "app.py", "--bot", bot.url, "--port", str(port)]
        with subprocess.Popen(
            command, env=os.environ | env, stdout=subprocess.PIPE, text=True
        ) as app:
            try:
                lines = [app.stdout.readline().split() for _ in range(2)]
                url = f"http://localhost:{port}"
                eventually(lambda: is_up(url))
                passwords = {words[3]: words[-1] for words in lines}
                yield SimpleNamespace(url=url, passwords=passwords, bot=bot)
            finally:
                app.terminate()


def is_up(url):
    with suppress(httpx.TransportError):
        return httpx.get(url)


async def sign_in(page, site, user):
    await page.goto(site.url)
    await page.get_by_label("User").fill(user)
    await page.get_by_label("Password").fill(site.passwords[user])
    await page.get_by_role("button", name="Sign in").click()
    await expect(page.locator("main")).to_contain_text(user.title())
    return await open_chat(page)


async def open_chat(page):
    await page.locator("sportello-chat button").click()
    await expect(page.locator("iframe")).to_be_visible()
    return page.frame_locator("iframe")


async def write(chat, text):
    await chat.locator("#text").fill(text)
    await chat.locator("#text").press("Enter")


async def ask(chat, text):
    answers = chat.locator(".assistant:has(.thumbs)")
    await expect(chat.locator("#log")).to_have_attribute("aria-live", "polite")
    count = await answers.count()
    await write(chat, text)
    return await answers.nth(count).locator(".bubble").first.inner_text()


async def test_two_customers_get_their_own_balances_in_their_own_languages(site, browser):
    shared, phone = await browser.new_context(), await browser.new_page()
    page = await shared.new_page()
    await page.goto(site.url)
    chat = await open_chat(page)
    await expect(chat.locator("#notice")).to_have_text("Sign in to use the chat.")
    await expect(chat.locator("#text")).to_be_hidden()
    assert await serious_violations(page) == []

    chat = await sign_in(page, site, "alice")
    [hers] = AMOUNT.findall(await ask(chat, "what is my balance"))
    await chat.locator("#text").fill("a private draft")
    on_phone = await sign_in(phone, site, "alice")
    await expect(on_phone.locator("#log")).to_contain_text(hers)
    other_tab = await shared.new_page()
    await other_tab.goto(site.url)
    in_other_tab = await open_chat(other_tab)
    await expect(in_other_tab.locator("#log")).to_contain_text(hers)

    await page.get_by_role("button", name="Sign out").click()
    await expect(in_other_tab.locator("#log")).to_be_empty()
    await page.go_back()
    await expect((await open_chat(page)).locator("#notice")).to_have_text(
        "Sign in to use the chat."
    )
    stored = (await shared.storage_state())["origins"]
    assert not any(item["value"] for origin in stored for item in origin["localStorage"])

    chat = await sign_in(page, site, "bruno")
    await expect(chat.locator("#text")).to_have_value("")
    await expect(chat.locator("#text")).to_have_attribute("placeholder", "Scrivi un messaggio")
    [his] = re.fullmatch(r"Hai (.+) sul conto\.", await ask(chat, "qual è il mio saldo?")).groups()
    assert re.sub(r"\D", "", his) != re.sub(r"\D", "", hers)
    await ask(chat, "/SetSlots(customer=c-1001)")
    assert his in await ask(chat, "qual è il mio saldo?")
    await expect(chat.locator("#log")).not_to_contain_text(re.compile(re.sub(r"\D", ".", hers)))

    await expect(on_phone.locator(".person")).to_have_count(1)
    await on_phone.get_by_role("button", name="New conversation").click()
    await on_phone.get_by_role("button", name="Start again").click()
    await expect(on_phone.locator(".person")).to_have_count(0)
    assert hers in await ask(on_phone, "what is my balance")


def test_the_server_itself_refuses_a_stranger(site):
    key = {"X-Conversation-Key": secrets.token_hex(32)}
    refusal = httpx.post(f"{site.bot.url}/chat/turns", json={"text": "hi"}, headers=key, timeout=60)
    assert (refusal.status_code, refusal.json()["details"]) == (401, {"code": "S816"})
    assert httpx.post(f"{site.bot.url}/webhooks/rest/webhook", json={}).status_code == 404


async def test_the_widget_renews_a_token_and_shows_nothing_for_a_bad_one(site, page):
    def token(sub, key=KEY, seconds=60):
        return jwt.encode({"sub": sub, "aud": "sportello", "exp": int(time.time()) + seconds}, key)

    async def site_gives(*tokens, tell=True):
        await page.evaluate("(given) => window.given = given", tokens)
        if tell:
            await page.evaluate("dispatchEvent(new Event('sportello:identity'))")

    await page.add_init_script(
        "window.sportelloToken = async () => given.length > 1 ? given.shift() : given[0]"
    )
    await page.goto(site.url)
    await site_gives(
        token("c-7", seconds=-60), token("c-7", seconds=-60), token("c-7", seconds=-60)
    )
    chat = await open_chat(page)
    await expect(chat.locator("#notice")).to_contain_text("could not confirm who you are")
    await site_gives(token("c-7", seconds=-60), token("c-7"))
    await ask(chat, "what is my balance")

    await site_gives(token("c-8"), tell=False)
    await write(chat, "typed as someone else")
    await expect(chat.locator(".person")).to_have_count(0)
    await site_gives(token("c-7", key=secrets.token_hex(32)))
    await expect(chat.locator("#notice")).to_contain_text("could not confirm who you are")
    await expect(chat.locator("#log")).to_be_empty()
    await site_gives(token("c-7"))
    await expect(chat.locator(".person .bubble")).to_have_text(["what is my balance"])
    other = {"Authorization": f"Bearer {token('c-8')}"}
    assert httpx.get(f"{site.bot.url}/chat/turns", headers=other).json()["turns"] == []
