"""The monitor in Chromium, served by a real `sportello run`."""

import asyncio
import hmac
import json
import re
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from aiohttp import web
from playwright.async_api import expect

from sportello.core.events import BotUttered
from sportello.core.turn import Source, ToolCall, Turn, Vote
from sportello.monitor.periods import utc_now
from sportello.runtime.accounts import Accounts
from tests.monitor import log_rows
from tests.monitor.bakery import SHOP, write_project
from tests.monitor.harness import open_store
from tests.support.browser import PHONE, serious_violations
from tests.support.scripted_http import scripted
from tests.support.serving import serve

PASSWORD = "correct horse battery"
TRAP = "\"'><script>pwned=1</script><img src=x onerror=pwned=1>"
A_WEEK = {"SPORTELLO_MONITOR_DEFAULT_PERIOD": "week"}
"""With `today`, a test that ran over midnight would lose its turns."""


def database_of(folder):
    return f"sqlite:///{folder / '.sportello' / 'sportello.db'}"


def trapped_turn():
    """Mark-up in every field that is logged."""
    turn = Turn(TRAP, TRAP, TRAP, outcome="generated", duration_ms=5, guards_ran=True)
    turn.intent = turn.generated = turn.output_verdict = TRAP
    turn.fell_back, turn.events = True, [BotUttered(f"Not {TRAP}")]
    turn.entities, turn.slots = [{"entity": TRAP, "value": TRAP, "role": TRAP}], {TRAP: TRAP}
    turn.sources = [Source(*[TRAP] * 7), Source("1", url="javascript:pwned=1")]
    turn.sources.append(Source("2", url=f"https://example.org/{TRAP}"))
    turn.tools = [ToolCall(TRAP, TRAP, {TRAP: TRAP})]
    turn.note("guard", TRAP, verdict=TRAP, reason=TRAP, mode=TRAP)
    turn.note("understand", TRAP, ranking=[{"name": TRAP, "confidence": 0.4}])
    turn.note("slot", TRAP, TRAP, value=TRAP, mapping=TRAP)
    turn.note("decide", TRAP, TRAP, winner=TRAP, votes=[Vote(TRAP, TRAP, 1, TRAP, TRAP)])
    command = dict.fromkeys(("command", "slot", "value", "words", "reader"), TRAP)
    turn.note("read", TRAP, commands=[command], question=TRAP)
    turn.note("flow", TRAP, TRAP, status="step", step=TRAP)
    turn.note("stack", TRAP, frames=[dict.fromkeys(("task", "status", "step", "asked"), TRAP)])
    near = [{"title": TRAP, "source": TRAP, "score": 0.2}]
    turn.note("search", TRAP, query=f"{TRAP}?", threshold=0.5, passed_over=near)
    turn.note("form", TRAP, status="abandoned", slot=TRAP).error = TRAP
    return turn


@dataclass
class Desk:
    url: str
    folder: Path

    async def sign_in(self, page, name="ada"):
        await page.goto(f"{self.url}/monitor")
        await page.get_by_label("User name").fill(name)
        await page.get_by_label("Password").fill(PASSWORD)
        await page.get_by_role("button", name="Sign in").click()
        await expect(page.get_by_role("button", name="Sign out")).to_be_visible()


@pytest.fixture(scope="module")
def desk(tmp_path_factory, bakery_model):
    folder = write_project(tmp_path_factory.mktemp("desk"))
    bakery_model.save(folder / "models" / "bakery.sportello")

    async def fill():
        async with open_store(database_of(folder)) as store:
            for name, role in (("ada", "admin"), ("otto", "operator")):
                await Accounts(store.database).add(name, PASSWORD, role)
            await store.log.save_settings({"log_tool_input": True, "log_tool_output": True})
            await store.database.write(store.log.entry(trapped_turn(), instance=TRAP).write)
            shift = utc_now() - log_rows.START - timedelta(log_rows.DAYS + 2)
            rows = [row | {"ts": row["ts"] + shift} for row in log_rows.generate(80)]
            rows[0] |= {"input_verdict": TRAP, "turn_id": TRAP[:32], "tool_input": json.dumps(TRAP)}
            log_rows.insert(store.database, rows)

    asyncio.run(fill())
    with serve(folder, env=A_WEEK) as server:
        yield Desk(server.url, folder)


async def say(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.get_by_role("textbox").press("Enter")


async def test_sign_in_filter_and_open_a_detail(desk, page):
    for path in ("/interactions/1", "/interactions.csv"):
        await page.goto(f"{desk.url}/monitor{path}")
        await expect(page.get_by_role("heading")).to_have_text("Sign in")
    await desk.sign_in(page)
    await page.locator(".menu summary").click()
    await page.get_by_role("link", name="Last month").click()
    await page.get_by_role("link", name="Input blocks").first.click()
    await page.get_by_text("Filters", exact=True).click()
    await page.get_by_label("Outcome").select_option("generated")
    await page.get_by_role("searchbox").fill("perche")
    await page.get_by_role("button", name="Search").click()
    expected = sum(
        bool(row["input_verdict"])
        and (row["outcome"], row["question"]) == ("generated", "Perché no?")
        for row in log_rows.generate(80)
    )
    await expect(page.locator("#count")).to_have_text(f"1–{expected} of {expected}")
    await page.get_by_role("link", name="Perché no?").first.click()
    await expect(page.locator(".said.person")).to_have_text("Perché no?")


@pytest.mark.parametrize(("device", "look"), [({}, "theme=light"), (PHONE, "theme=dark&lang=it")])
async def test_every_page_is_accessible_fits_and_keeps_mark_up_as_text(desk, browser, device, look):
    page, complaints = await browser.new_page(**device), []
    page.on("console", lambda message: complaints.append(message.text))
    await page.goto(f"{desk.url}/monitor")
    assert not await serious_violations(page)
    await desk.sign_in(page)
    trapped = ("/", "/interactions", "/interactions/1", "/interactions/1/conversation", "/review")
    for path in (
        *trapped,
        f"/interactions/{log_rows.generate(80)[0]['id']}",
        "/trend",
        "/anomalies",
        "/taught",
        "/try",
        "/inbox",
        "/settings",
    ):
        await page.goto(f"{desk.url}/monitor{path}?{look}")
        assert await page.locator("main script, main img, [href^='javascript:']").count() == 0, path
        assert path not in trapped or TRAP in await page.locator("main").text_content(), path
        assert not complaints, path  # The content security policy would report here.
        fits = f"document.documentElement.scrollWidth <= {page.viewport_size['width']}"
        assert await page.evaluate(fits), path
        assert not await serious_violations(page), path


async def test_try_explains_a_turn_and_its_buttons_work(desk, page):
    await desk.sign_in(page)
    await page.get_by_role("link", name="Try").click()
    await say(page, "hello")
    await expect(page.locator("#why .won").first).to_contain_text("data/data.yml:")
    await page.get_by_role("button", name="Opening hours").click()
    await expect(page.locator(".said").last).to_have_text("We open at seven.")


async def test_teach_retrain_on_two_workers_see_what_was_learnt_and_undo(
    tmp_path, shop_model, page
):
    shop_model.save(write_project(tmp_path, SHOP) / "models" / "shop.sportello")
    async with open_store(database_of(tmp_path)) as store:
        await Accounts(store.database).add("ada", PASSWORD, "admin")
    card, wait = page.locator("#training"), {"timeout": 400_000}

    def replies(text):
        """Each on a new connection, which either worker may take."""
        sent = ({"sender": uuid4().hex, "message": text} for _ in range(12))
        webhook = f"{server.url}/webhooks/rest/webhook"
        return {httpx.post(webhook, json=each, timeout=60).json()[0]["text"] for each in sent}

    with serve(tmp_path, "--workers", 2, env=A_WEEK) as server:
        for text in ("Sunday timetable", "gym fee"):
            assert "We open at seven." not in replies(text)
        await Desk(server.url, tmp_path).sign_in(page)
        await page.get_by_role("link", name="Review").click()
        gym, sunday = (page.locator("form.group", has_text=each) for each in ("gym fee", "Sunday"))
        await gym.locator("details").evaluate("details => details.open = true")
        await gym.get_by_label("Answer", exact=True).fill("The gym fee: ask rosa@example.org")
        await sunday.get_by_role("combobox").select_option("hours")
        await sunday.get_by_role("button", name="Add to the intent").click()
        await expect(sunday).to_have_count(0)
        for move in (page.go_back, page.go_forward):
            await move()
            draft = gym.get_by_label("Answer", exact=True)
            await expect(draft).to_have_value(re.compile("rosa@"))
        await gym.get_by_role("button", name="Add to the documents").click()

        await page.get_by_role("link", name="Try").click()
        await say(page, "when do you open today")
        await page.get_by_role("link", name="Correct this").click()
        await page.get_by_role("combobox").select_option("greet")
        await page.get_by_role("button", name="Add to the intent").click()
        (tmp_path / "actions.py").write_text("def broken(:", encoding="utf-8")
        await page.get_by_role("button", name="Retrain and reload").click()
        await expect(card).to_contain_text("Tests got worse", **wait)
        for text in ("Asking for the hours", "output_personal_data withholds", "actions.py:1"):
            await expect(card).to_contain_text(text)
        assert not await serious_violations(page)
        await page.get_by_role("button", name="Keep the old model").click()
        assert "We open at seven." not in replies("Sunday timetable")

        write_project(tmp_path, SHOP)
        await page.get_by_role("link", name="Taught", exact=True).click()
        await (
            page.locator(".lesson", has_text="open today")
            .get_by_role("button", name="Undo")
            .click()
        )
        answer = page.locator(".lesson", has_text="gym fee")
        await answer.get_by_text("Edit", exact=True).click()
        await answer.get_by_label("Answer", exact=True).fill("The gym fee is 60 dollars.")
        await answer.get_by_role("button", name="Save").click()
        await page.get_by_role("button", name="Retrain and reload").click()
        await expect(card.locator(".badge")).to_have_text("Trained", **wait)
        await expect(page.locator(".replay .said")).to_contain_text(["60 dollars", "at seven"])
        assert not await serious_violations(page)
        async with asyncio.timeout(60):
            while server.log().count("Now serving") < 2:
                await asyncio.sleep(0.2)
        assert replies("Sunday timetable") == {"We open at seven."}


async def test_a_written_answer_is_offered_by_its_question_and_said_word_for_word(
    tmp_path, shop_model, browser, page
):
    shop_model.save(write_project(tmp_path, SHOP) / "models" / "shop.sportello")
    unsure = "answers: {threshold: 0.999, offer_threshold: 0.01}\n"
    searching = SHOP["data/data.yml"].replace("utter_default", "action_answer")
    write_project(tmp_path, {"config.yml": SHOP["config.yml"] + unsure, "data/data.yml": searching})
    async with open_store(database_of(tmp_path)) as store:
        await Accounts(store.database).add("ada", PASSWORD, "admin")
    own = "I am Maria Rossi, student 0012345, is there a locker?"
    answer = r"Press Ctrl+*, then go to \\srv\_menu\today or use the code *Kx7_a*-9Q."
    answer += "\n# **Lockers**:  https://example.org/a_b_c"

    with serve(tmp_path, env=A_WEEK) as server:
        maria, other = await browser.new_page(), await browser.new_page(**PHONE)
        await maria.goto(f"{server.url}/chat")
        await say(maria, own)
        await expect(maria.locator(".thumbs")).to_be_visible()
        await Desk(server.url, tmp_path).sign_in(page)
        await page.get_by_role("link", name="Review").click()
        await page.locator("form.group details").evaluate("details => details.open = true")
        await page.get_by_label("Question", exact=True).fill("Can I get a locker?")
        await page.get_by_label("Answer", exact=True).fill(answer)
        await page.get_by_role("button", name="Add to the documents").click()
        await page.get_by_role("button", name="Retrain and reload").click()
        replayed = page.locator(".replay", has_text="Maria").locator(".said")
        await expect(replayed).to_be_visible(timeout=400_000)
        assert await replayed.inner_text() == answer

        await other.goto(f"{server.url}/chat")
        await say(other, "is there a big student locker with a padlock")
        await other.get_by_role("button", name="Can I get a locker?").click()
        await expect(other.get_by_role("link", name="https://example.org/a_b_c")).to_be_visible()
        assert await other.locator(".bubble", has_text="Press").inner_text() == answer
        assert "Maria" not in await other.content()


async def test_outside_services_a_language_model_and_the_hand_over_webhook(
    tmp_path, shop_model, browser, page
):
    drafted = "Park **behind the bakery** [1].\n\n| Place | Fee |\n|---|---|\n| Behind | free |"
    completion = {"choices": [{"message": {"role": "assistant", "content": drafted}}]}
    signed = []

    async def take_hand_over(request):
        stamp, signature = (request.headers[f"X-Sportello-{n}"] for n in ("Timestamp", "Signature"))
        digest = hmac.new(b"shared", f"{stamp}.".encode() + await request.read(), "sha256")
        signed.append(signature == f"sha256={digest.hexdigest()}")
        return web.Response(status=500)

    async with scripted(completion) as llm, scripted(take_hand_over) as tickets:
        endpoints = {
            "llm": {"url": f"{llm.url}/v1", "model": "small"},
            "handoff": {"url": tickets.url, "secret": "shared"},
        }
        write_project(tmp_path, SHOP | {"endpoints.yml": json.dumps(endpoints)})
        shop_model.save(tmp_path / "models" / "shop.sportello")
        async with open_store(database_of(tmp_path)) as store:
            await Accounts(store.database).add("ada", PASSWORD, "admin")
        with serve(tmp_path) as server:
            visitor = await browser.new_page(**PHONE)
            await visitor.goto(f"{server.url}/chat")
            await say(visitor, "where can I park")
            await expect(visitor.locator(".bubble strong").first).to_have_text("behind the bakery")
            await expect(visitor.get_by_role("cell")).to_have_text(["Behind", "free"])
            await say(visitor, "talk to a person")
            await expect(visitor.locator("#log")).to_contain_text("I am passing you to a person")

            await Desk(server.url, tmp_path).sign_in(page)
            await page.goto(f"{server.url}/monitor/interactions/1")
            for text in ("Answered from documents", "Cited", "Generation small", "| Behind |"):
                await expect(page.locator("main")).to_contain_text(text)
            await page.goto(f"{server.url}/monitor/interactions/2")
            await expect(page.locator("main")).to_contain_text("webhook answered 500")
            await page.get_by_role("link", name="Inbox").click()
            await expect(page.get_by_role("link", name="talk to a person")).to_be_visible()
    [told] = tickets.bodies
    assert (signed, told["channel"]) == ([True], "webchat")
    assert told["transcript"][-1] == {"from": "user", "text": "talk to a person"}


async def test_from_the_chat_to_an_operator_and_back(desk, browser, page):
    await desk.sign_in(page, "otto")
    visitor = await browser.new_page()
    heard = visitor.locator("#log")
    await visitor.goto(f"{desk.url}/chat")
    await say(visitor, "hello")
    await visitor.get_by_role("button", name="Opening hours").click()
    for text in ("talk to a person", "never mind"):
        await say(visitor, text)
    await expect(heard).to_contain_text("I have stopped waiting")

    await say(visitor, "a person please")
    await page.get_by_role("link", name="a person please").click()
    await expect(page.locator(".said.person").nth(1)).to_have_text("Opening hours")
    await page.get_by_role("button", name="Claim").click()
    await expect(heard).to_contain_text("A person has joined")
    written = r"Open \\files.example.edu\_admin\docs with *Kx7_a*-9Q"
    await say(page, written)
    await expect(visitor.locator(".operator .bubble")).to_have_text(written)
    for text in (TRAP, "It is rosa@example.org"):
        await say(visitor, text)
        await expect(page.locator(".said").last).to_have_text(text)
    assert not await serious_violations(page)

    await page.get_by_role("button", name="Give back").click()
    await expect(heard).to_contain_text("You are talking to the assistant again.")
    await say(visitor, "get me a human")
    await page.get_by_role("link", name="get me a human").click()
    await expect(page.locator(".chat")).to_contain_text("It is [email]")
    await page.get_by_role("button", name="Claim").click()
    await visitor.get_by_role("button", name="New conversation").click()
    await visitor.get_by_role("button", name="Start again").click()
    await expect(page.get_by_text("Visitor has left")).to_be_visible()
    await say(page, "Are you there?")
    await expect(page.get_by_role("textbox")).to_have_value("Are you there?")
    await expect(page.locator(".said.operator")).to_have_count(1)
    await page.get_by_role("button", name="Close").click()
    await expect(page.get_by_text("Nobody is waiting")).to_be_visible()
