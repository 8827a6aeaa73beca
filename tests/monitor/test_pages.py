import asyncio
import csv
import io
import json
import sys
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.monitor.export import csv_lines
from sportello.monitor.log import reader
from sportello.monitor.pages.interactions import word_changes
from sportello.monitor.rendering import templates
from tests.monitor import log_rows
from tests.monitor.harness import EVERYTHING, listed_total, parsed, words

ROW = log_rows.generate(0)[0] | {"id": 1, "outcome": "generated"}


async def test_an_empty_period_shows_dashes_and_no_chart(admin):
    page = await admin.page("/", period="year")
    assert [words(figure.strong) for figure in page.select(".figure")] == [*"0000000–––––"]
    assert {words(share) for share in page.select(".share")} == {"–"}
    for path in ("/", "/trend", "/interactions"):
        page = await admin.page(path, period="year")
        assert "No turns in this period" in words(page)
        assert not page.select(".chart")


async def test_a_reply_shows_its_bold_and_no_other_markup(admin):
    log_rows.insert(admin.database, [ROW | {"delivered": "**VPN <i>**\n2 ** 3 ** 4"}])
    said = (await admin.page("/interactions/1")).select(".said")[-1]
    assert (said.strong.text, said.i, said.text) == ("VPN <i>", None, "VPN <i>\n2 ** 3 ** 4")


async def test_invalid_values_are_dropped_and_reported(admin):
    log_rows.insert(admin.database, [ROW])
    wrong = {"outcome": "odd", "min_ms": "²", "orderby": "question", "per_page": "7", "paged": "0"}
    response = await admin.post("/interactions", **EVERYTHING, search="x" * 201)
    assert "left out: search." in words(parsed(response))
    page = await admin.page("/interactions", EVERYTHING | wrong)
    assert listed_total(page) == 1
    assert "left out: outcome, min_ms, orderby, per_page, paged." in words(page)
    summary = await admin.summary({"period": "custom", "from": "yesterday"})
    assert (summary["period"], len(summary["warnings"])) == ("today", 1)
    for path in ("/interactions/2", f"/interactions/{10**30}", "/review", "/try", "/inbox"):
        assert (await admin.http.get(path)).status_code == 404


async def test_a_search_stays_out_of_addresses_and_survives_paging_and_export(admin):
    rows = log_rows.generate()
    log_rows.insert(admin.database, rows)
    expected = sum("VPN" in (row["question"] or "") for row in rows)
    response = await admin.post("/interactions", **EVERYTHING, search="is the VPN")
    links = [str(response.url), *(link["href"] for link in parsed(response).select("a"))]
    assert not any("the+VPN" in link or "the%20VPN" in link for link in links)
    following = parsed(response).select_one("[rel=next]")["href"].removeprefix("/monitor")
    assert words((await admin.page(following)).select_one("#count")) == f"21–40 of {expected}"

    export = await admin.http.get(next(e for e in links if ".csv" in e).removeprefix("/monitor"))
    exported = list(csv.DictReader(io.StringIO(export.content.decode("utf-8-sig"))))
    assert list(exported[0])[: len(ROW)] == list(ROW)
    assert [row["question"] for row in exported] == ["Where is the VPN?"] * expected


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_no_cell_of_an_export_is_a_formula(text):
    cells = next(csv.reader(io.StringIO(csv_lines([[text, 'a "b"\n=c', -0.5]]), newline="")))
    assert cells == [f"'{text}", 'a "b"\n=c', "-0.5"]


async def test_the_detail_of_a_turn(admin):
    sources = [
        {"id": "1", "title": "VPN", "url": "https://example.org/vpn", "score": 0.812345},
        {"id": "2", "title": "Trap", "url": "javascript:alert(1)", "source": "data:text/html,x"},
        {"id": "3", "title": "Long", "url": "https://example.org/cut", "url_cut": True},
    ]
    row = ROW | {
        "llm_answer": "Write to anna@example.org today.",
        "delivered": "Write to the desk today.",
        "tools_used": "status,map",
        "tool_input": '[{"tool":"status","input":"wifi","cut":true,"chars":4000}]',
        "tool_output": "not JSON",
        "recall_sources": json.dumps(sources),
    }
    log_rows.insert(admin.database, [row])
    page = await admin.page("/interactions/1")
    assert (page.find("del").text, page.ins.text) == ("anna@example.org", "the desk")
    assert [a["href"] for a in page.select(".items a")] == ["https://example.org/vpn"]
    assert "VPN 0.812" in words(page)
    assert "status Input wifi Cut from 4,000 characters. map" in words(page)
    assert [words(name) for name in page.select("details dt")] == list(row)


@given(*[st.text("ab 密\n<", max_size=12)] * 2)
def test_the_changes_hold_both_texts_whole(before, after):
    changes = word_changes(before, after)
    assert "".join(each.text for each in changes if each.kind != "added") == before
    assert "".join(each.text for each in changes if each.kind != "removed") == after


async def test_a_long_conversation_is_shown_around_the_chosen_turn(everywhere, monkeypatch):
    monkeypatch.setattr(reader, "TURNS_AROUND", 2)
    users = ["anna", "anna", "Anna", "anna", "anna", "anna", "bruno", "anna", "anna"]
    rows = [
        ROW | {"id": number, "user_id": user, "ts": ROW["ts"] + timedelta(seconds=number // 2)}
        for number, user in enumerate(users, 1)
    ]
    log_rows.insert(everywhere.database, rows)
    page = await everywhere.page("/interactions/5/conversation")
    assert [turn["id"] for turn in page.select(".turn")] == [f"turn-{n}" for n in (2, 4, 5, 6, 8)]
    assert [a["href"].rpartition("#")[2] for a in page.select("a.button")] == ["turn-1", "turn-9"]


async def test_each_bar_opens_its_own_turns_when_the_clocks_go_back(admin):
    times = ["2025-10-26 00:10", "2025-10-26 01:10", "2025-10-26 01:20"]
    rows = [ROW | {"id": n, "ts": datetime.fromisoformat(ts)} for n, ts in enumerate(times, 1)]
    log_rows.insert(admin.database, rows)
    await admin.post("/settings", time_zone="Europe/Rome")
    page = await admin.page("/", {"from": "2025-10-26 00:00", "to": "2025-10-26 23:59"})
    bars = page.select(".chart a")[2:4]
    assert [words(bar) for bar in bars] == ["02:00 CEST: 1", "02:00 CET: 2"]
    for bar, total in zip(bars, (1, 2), strict=True):
        assert listed_total(await admin.page(bar["href"].removeprefix("/monitor"))) == total


async def test_a_period_of_many_years_shows_its_turns(admin):
    log_rows.insert(admin.database, [ROW])
    page = await admin.page("/trend", {"from": "1900-01-01 00:00", "to": "2200-01-01 00:00"})
    assert [words(row.select_one("td")) for row in page.select("tbody tr")] == ["1"]


async def test_threads_switch_quickly_only_while_a_page_is_made(admin, monkeypatch):
    usual, seen = sys.getswitchinterval(), []

    def watched(language):
        seen.append(sys.getswitchinterval())
        return templates(language)

    monkeypatch.setattr("sportello.monitor.visit.templates", watched)
    await asyncio.gather(admin.page("/"), admin.page("/trend"))
    assert [each < usual / 10 for each in seen] == [True, True]
    assert sys.getswitchinterval() == usual
