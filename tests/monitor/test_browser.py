"""The monitor in Chromium, served by a real `sportello run`."""

import asyncio
import json
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import pytest
from playwright.async_api import expect

from sportello.core.events import BotUttered
from sportello.core.turn import Source, ToolCall, Turn, Vote
from sportello.monitor.periods import utc_now
from sportello.runtime.accounts import Accounts
from tests.monitor import log_rows
from tests.monitor.bakery import write_project
from tests.monitor.harness import open_store
from tests.support.browser import PHONE, serious_violations
from tests.support.serving import serve

PASSWORD = "correct horse battery"
TRAP = "\"'><script>pwned=1</script><img src=x onerror=pwned=1>"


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
        async with open_store(f"sqlite:///{folder / '.sportello' / 'sportello.db'}") as store:
            for name, role in (("ada", "admin"), ("otto", "operator")):
                await Accounts(store.database).add(name, PASSWORD, role)
            await store.log.save_settings({"log_tool_input": True, "log_tool_output": True})
            await store.database.write(store.log.entry(trapped_turn(), instance=TRAP).write)
            shift = utc_now() - log_rows.START - timedelta(log_rows.DAYS + 2)
            rows = [row | {"ts": row["ts"] + shift} for row in log_rows.generate(80)]
            rows[0] |= {"input_verdict": TRAP, "turn_id": TRAP[:32], "tool_input": json.dumps(TRAP)}
            log_rows.insert(store.database, rows)

    asyncio.run(fill())
    # With `today`, a test that ran over midnight would lose its turns.
    with serve(folder, env={"SPORTELLO_MONITOR_DEFAULT_PERIOD": "week"}) as server:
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


async def test_a_misunderstood_message_is_reviewed_retrained_and_understood(desk, page):
    await desk.sign_in(page)
    await page.get_by_role("link", name="Try").click()
    await say(page, "Sunday timetable")
    await expect(page.locator(".said").last).to_have_text("I did not understand.")

    await page.get_by_role("link", name="Review").click()
    group = page.locator("form.group", has_text="Sunday timetable")
    await group.get_by_role("combobox").select_option("hours")
    await group.get_by_role("button", name="Add to the intent").click()
    await expect(group).to_have_count(0)
    assert "- Sunday timetable" in (desk.folder / "data" / "reviewed.yml").read_text("utf-8")
    await page.get_by_role("button", name="Retrain and reload").click()
    await expect(page.get_by_text("The new model is in use.")).to_be_visible(timeout=200_000)

    await page.get_by_role("link", name="Try").click()
    await say(page, "Sunday timetable")
    await expect(page.locator(".said").last).to_have_text("We open at seven.")
    await expect(page.locator("#why .won").first).to_contain_text("data/data.yml:")
    await say(page, "hello")
    await page.get_by_role("button", name="Opening hours").click()
    await expect(page.locator(".said")).to_have_count(6)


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
