"""The pages' numbers against the same numbers worked out in plain Python."""

import csv
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from sportello.core.events import BotUttered, UserUttered
from sportello.core.turn import Source, Turn
from sportello.monitor.labels import RESULTS
from sportello.monitor.log.source import LogSource
from tests.monitor import log_rows
from tests.monitor.harness import EVERYTHING, listed_ids, listed_total, monitoring, parsed, words
from tests.monitor.log_rows import PREDICATES, figures, ranking, tools_of
from tests.support.databases import KINDS, fresh_url

ROWS = log_rows.generate()
ROME = ZoneInfo("Europe/Rome")


@pytest.fixture(params=["indexed", *KINDS])
def reading(request):
    return request.param


@pytest.fixture
def database_url(reading, tmp_path):
    return fresh_url("sqlite" if reading == "indexed" else reading, tmp_path)


@pytest.fixture
async def client(everywhere, reading):
    """SQLite is read in two ways: through its index, and directly as any other log."""
    log_rows.insert(everywhere.database, ROWS)
    if reading != "sqlite":
        await everywhere.finish_index()
        yield everywhere
        return
    log = LogSource(everywhere.database.url, everywhere.database.options)
    async with monitoring(everywhere.store, log=log) as direct:
        yield direct
    log.close()


def local(row, zone=ROME):
    return row["ts"].replace(tzinfo=UTC).astimezone(zone)


def bars(page, title):
    card = page.find("h2", string=title).parent
    return [(words(bar.select_one(".name")), int(bar.b.text)) for bar in card.select(".bar")]


async def test_summary(client):
    await client.post("/settings", time_zone="Europe/Rome")
    for start, end in [
        ("2025-01-01T00:00:00", "2025-12-31T23:59"),
        ("2025-03-30T00:00:00", "2025-03-30T23:59"),  # 23 hours long
        ("2025-03-24T13:30:10", "2025-03-30T01:59"),
        ("2025-03-30T03:00:00", "2025-04-02T08:15"),
        ("2025-03-22T02:00:00", "2025-03-23T22:00"),  # empty
    ]:
        inside = [r for r in ROWS if start <= f"{local(r):%Y-%m-%dT%H:%M:%S}" <= f"{end}:59"]
        summary = await client.summary({"period": "custom", "from": start, "to": end})
        expected = figures(inside)
        assert {key: summary[key] for key in expected} == pytest.approx(expected), start


async def test_dashboard_and_anomalies_link_to_as_many_rows_as_they_count(client):
    expected = figures(ROWS)
    page = await client.page("/", EVERYTHING)
    counts = [count for _, count in bars(page, "Indicators")]
    assert counts == [expected[key] for key in list(PREDICATES)[:8]]
    assert bars(page, "Turns per tool") == ranking(name for r in ROWS for name in tools_of(r))
    assert bars(page, "Blocks per verdict") == [
        *ranking(row["input_verdict"] for row in ROWS),
        *ranking(row["output_verdict"] for row in ROWS),
    ]
    zero_recall = page.find("span", string="Nothing recalled").find_parent("a")
    assert f"{expected['zero_recall'] / expected['generated']:.1%}" in words(zero_recall)

    total, covered = len(ROWS), len(ROWS) - expected["no_guardrails"]
    assert [words(each) for each in page.select(".ruled b")] == [
        max(row["ts"] for row in ROWS).strftime("Apr 8, 2025, %H:%M:%S"),
        str(expected["completed"]),
        f"{expected['incomplete'] / total:.1%}",
        f"{covered / total:.1%}",
        f"{expected['input_blocks'] / covered:.1%}",
        f"{expected['output_blocks'] / covered:.1%}",
        f"{expected['tools'] / total:.1%}",
    ]

    views = (await client.page("/anomalies", EVERYTHING)).select("a.view")
    assert len(views) == 9 + 4
    links = [(bar["href"], bar.b.text) for bar in page.select(".bars:not(.ruled) a.bar")]
    links += [(view["href"], view.select_one(".badge").text) for view in views]
    for link, count in dict(links).items():
        assert listed_total(await client.page(link.removeprefix("/monitor"))) == int(count), link


@pytest.mark.parametrize("zone", ["Europe/Rome", "Asia/Kolkata"])
async def test_trend(client, zone):
    await client.post("/settings", time_zone=zone)

    def day_of(row):
        return local(row, ZoneInfo(zone)).date()

    for first, last, bucket_of, buckets in [
        ("2025-03-15", "2025-04-15", lambda day: day, 32),
        ("2025-03-15", "2025-04-16", lambda day: day - timedelta(day.weekday()), 6),
        ("2025-01-01", "2025-07-11", lambda day: day.replace(day=1), 7),
    ]:
        page = await client.page("/trend", {"from": f"{first} 00:00", "to": f"{last} 23:59"})
        lines = page.select("tbody tr")
        assert len(lines) == buckets
        for line in lines:
            day = datetime.strptime(words(line.th), "%b %d, %Y").date()
            expected = figures([row for row in ROWS if bucket_of(day_of(row)) == day])
            keys = ("total", "incomplete", "input_blocks", "output_blocks", "tools")
            total, *counts = (int(link.text) for link in line.select("a"))
            assert [total, *counts[len(RESULTS) : -1]] == [expected[key] for key in keys], day
            median = words(line.select("td")[-2]).removesuffix(" ms").replace(",", "")
            assert (None if median == "–" else float(median)) == expected["median_ms"]


def holds(text):
    return lambda row: any(text in (row[k] or "") for k in ("question", "llm_answer", "delivered"))


FILTERS = [
    ({"outcome": "fast_reply"}, PREDICATES["fast_reply"]),
    (
        {"instance": "Beta", "user_id": "anna"},
        lambda r: (r["instance"], r["user_id"]) == ("Beta", "anna"),
    ),
    ({"user_id": " BRUNO "}, lambda r: r["user_id"] == "Bruno"),
    ({"guard": "present"}, lambda r: r["guard_present"]),
    ({"input_verdict": "__none__"}, lambda r: r["input_verdict"] is None),
    ({"output_verdict": "__none__"}, lambda r: r["output_verdict"] is None),
    ({"other_reply": "yes"}, lambda r: r["other_plugin_reply"] is True),
    ({"other_reply": "no"}, lambda r: r["other_plugin_reply"] is False),
    ({"other_reply": "unknown"}, lambda r: r["other_plugin_reply"] is None),
    ({"tools": "no"}, lambda r: not tools_of(r)),
    ({"tool": "status"}, lambda r: "status" in tools_of(r)),
    ({"tool": "stat%"}, lambda r: False),
    ({"answers": "differ"}, PREDICATES["answers_differ"]),
    ({"search": "vpn"}, holds("VPN")),
    ({"search": "PERCHE"}, holds("Perché")),
    ({"search": "καλημερα"}, lambda r: holds("Καλημέρα")(r) or holds("καλημερα")(r)),
    ({"search": "your password at 100% speed"}, holds("100%")),
    ({"search": "your passport at 100% speed"}, lambda r: False),
    ({"search": "密码", "guard": "absent"}, lambda r: holds("密码")(r) and not r["guard_present"]),
    ({"search": "?Il"}, lambda r: False),
    *(({"search": text}, holds(text)) for text in ("%", "_", "*", "[x]", '"hi"', "密", "\\")),
]


async def test_filters(client):
    newest_first = sorted(ROWS, key=lambda row: (row["ts"], row["id"]), reverse=True)
    for filters, matches in FILTERS:
        page = parsed(await client.post("/interactions", **EVERYTHING, **filters))
        expected = [row["id"] for row in newest_first if matches(row)]
        assert (listed_total(page), listed_ids(page)) == (len(expected), expected[:20]), filters


async def test_order_and_pages(client):
    keys = {
        "ts": lambda ts: ts,
        "outcome": ["generated", "fast_reply", "incomplete"].index,
        "instance": str.lower,
        "user_id": str.lower,
        "duration_ms": lambda duration: -1 if duration is None else duration,
    }
    for column, key in keys.items():
        ascending = [r["id"] for r in sorted(ROWS, key=lambda r: (key(r[column]), r["id"]))]
        for order, expected in (("ASC", ascending), ("DESC", ascending[::-1])):
            asked = {"orderby": column, "order": order, "per_page": 50, "paged": 2}
            assert (
                listed_ids(await client.page("/interactions", EVERYTHING | asked))
                == expected[50:100]
            )
    past_the_end = await client.page("/interactions", EVERYTHING, paged=999, per_page=100)
    assert len(listed_ids(past_the_end)) == len(ROWS) % 100


async def test_forms_intents_and_fallbacks(client):
    noon = datetime(2024, 5, 6, 12, tzinfo=UTC).timestamp()
    conversations = {
        "finishes": [(0, "started", "asked email"), (60, "asked topic"), (120, "finished")],
        "cancels": [(0, "started", "asked email"), (60, "abandoned email")],
        "walks away": [(0, "started", "asked email"), (60, "asked topic")],
        "returns too late": [(0, "started", "asked email"), (7200,)],
        "answers after midnight": [(43_190, "started", "asked email"), (43_260, "finished")],
    }
    for name, turns in conversations.items():
        for seconds, *steps in turns:
            turn = Turn(name, "text", received_at=noon + seconds, outcome="generated")
            turn.intent, turn.fell_back = ("ticket", False) if steps else ("nlu_fallback", True)
            for status, _, slot in (step.partition(" ") for step in steps):
                turn.note("form", "ticket_form", status=status, slot=slot or None)
            await client.database.write(client.store.log.entry(turn).write)
            await client.finish_index()

    page = await client.page("/", {"from": "2024-05-01 00:00", "to": "2024-05-31 00:00"})
    assert bars(page, "Top intents") == [("ticket", 10), ("nlu_fallback", 1)]
    assert "Fallback rate 9.1%" in words(page)
    assert bars(page, "Tasks") == [
        *(("Started", 5), ("Finished", 2), ("Abandoned", 3)),
        *(("… when asked for email", 2), ("… when asked for topic", 1)),
    ]
    for bar in page.find("h2", string="Tasks").parent.select("a.bar"):
        rows = await client.page(bar["href"].removeprefix("/monitor"))
        assert listed_total(rows) == int(bar.b.text)


async def log_turn(client, user, text, *steps, at="2024-05-06 12:00Z", **fields):
    """Each step is a kind, a name and perhaps a detail."""
    events = [*([UserUttered(text)] if text else []), BotUttered("A reply")]
    usual = {"outcome": "fast_reply", "duration_ms": 5, "guards_ran": bool(text), "events": events}
    turn = Turn(user, text, received_at=datetime.fromisoformat(at).timestamp(), **usual | fields)
    for kind, name, *detail in steps:
        turn.note(kind, name, **dict(*detail))
    await client.database.write(client.store.log.entry(turn).write)


async def test_results_are_counted_listed_charted_and_exported_alike(client):
    search, found = ("search", "documents"), {"outcome": "generated", "sources": [Source("a")]}
    asked = ("form", "ticket", {"status": "asked", "slot": "email"})
    await log_turn(client, "a", "answered", search, ("read", "llm"), **found)
    await log_turn(client, "b", "refused", search, outcome="generated", sources=[], fell_back=True)
    await log_turn(client, "c", "withheld", search, **found, output_verdict="output_personal_data")
    await log_turn(client, "d", "offered", (*search, {"outcome": "offer"}), **found)
    await log_turn(client, "e", "unclear", intent="nlu_fallback", confidence=0.2, fell_back=True)
    await log_turn(client, "f", "finished", ("flow", "pay", {"status": "completed"}))
    await log_turn(client, "f", "repaired", ("flow", "pattern_repeat", {"status": "completed"}))
    await log_turn(client, "g", "failed", ("flow", "pay", {"status": "failed"}))
    await log_turn(client, "h", "left", ("slot", "name"), asked, intent="greet", confidence=0.2)
    await log_turn(client, "i", "handed", ("repair", "handoff"))
    await log_turn(client, "i", None, ("repair", "handoff_joined"))
    await log_turn(client, "i", None, events=[BotUttered("Hi", metadata={"operator": "olga"})])
    await log_turn(client, "j", None)  # a reminder
    await client.finish_index()
    expected = {
        "answered_from_documents": {"answered"},
        "task_finished": {"finished"},
        "task_abandoned_or_failed": {"failed", "left"},
        "handed_over": {"handed"},
        "not_answered": {"refused", "withheld", "offered"},
        "not_understood": {"unclear"},
    }
    counts = [len(questions) for questions in expected.values()]
    may = {"from": "2024-05-01 00:00", "to": "2024-05-31 00:00"}

    figures = (await client.page("/", may)).select(".results a")
    assert [int(figure.strong.text) for figure in figures] == counts
    for figure, questions in zip(figures, expected.values(), strict=True):
        rows = await client.page(figure["href"].removeprefix("/monitor"))
        assert {link.text for link in rows.select("td.exchange a")} == questions
    day = (await client.page("/trend", may)).select_one("tbody tr:not(.idle)")
    assert [int(link.text) for link in day.select("a")][:7] == [11, *counts]
    summary = await client.summary(may)
    assert [summary[key] for key in expected] == counts
    others = ("total", "no_guardrails", "low_confidence", "language_model")
    assert [summary[key] for key in others] == [11, 0, 1, 1]
    for query, total in (({}, 11), ({"origin": "handover"}, 2), ({"other_reply": "yes"}, 0)):
        assert listed_total(await client.page("/interactions", may | query)) == total

    export = await client.http.get("/interactions.csv", params=may)
    rows = {row["question"]: row for row in csv.DictReader(export.text.splitlines())}
    for result, questions in expected.items():
        assert {question for question, row in rows.items() if row["result"] == result} == questions
    cells = [rows["unclear"][name] for name in ("intent", "fallback", "ts_zone", "local_time")]
    assert cells == ["nlu_fallback", "1", "UTC", "2024-05-06 12:00:00.000+00:00"]


async def test_a_search_takes_typographic_marks_for_typed_ones(client):
    for text in ("Dov’è l’aula “B”?", "dov'e l'aula \"B\"?"):
        await log_turn(client, "anna", text, at="2025-05-06 12:00Z")
    for search in ("l'aula", "l’aula", '"b"'):
        page = parsed(await client.post("/interactions", **EVERYTHING, search=search))
        assert listed_total(page) == 2, search
