import json
from datetime import datetime

from sportello.core.events import BotUttered, UserUttered
from sportello.core.turn import Source, ToolCall, Turn
from sportello.store.log_rows import log_row, turn_row
from sportello.store.settings import LogSettings

WITH_TOOLS = LogSettings(log_tool_input=True, log_tool_output=True, tool_text_limit=100)


def row(settings=None, **fields):
    fields = {"text": "q", "outcome": "generated", "events": [BotUttered("a")]} | fields
    return log_row(Turn("anna", duration_ms=7.9, **fields), settings or LogSettings())


def pick(values, names):
    return tuple(values[name] for name in names.split())


def test_time_is_utc_to_the_millisecond_and_duration_is_rounded_down():
    expected = (datetime(1970, 1, 2, 0, 0, 0, 123000), 7)
    assert pick(row(received_at=86400.1239), "ts duration_ms") == expected


def test_each_outcome_has_its_own_nulls():
    names = "duration_ms llm_answer delivered guard_present other_plugin_reply recall_count"
    given = {"guards_ran": True, "sources": [], "generated": "raw"}
    assert pick(row(**given), names) == (7, "raw", "a", True, False, 0)
    assert pick(row(**given, outcome="fast_reply"), names) == (7, None, "a", True, True, None)
    assert pick(row(**given, outcome="incomplete"), names) == (None, None, None, False, None, None)
    assert pick(row(), names) == (7, "a", "a", False, None, None)


def test_a_verdict_belongs_to_one_outcome():
    given = {"guards_ran": True, "input_verdict": "i" * 70, "output_verdict": "o"}
    names = "input_verdict output_verdict other_plugin_reply"
    assert pick(row(**given, outcome="fast_reply"), names) == ("i" * 64, None, False)
    assert pick(row(**given), names) == (None, "o", False)


def test_long_text_says_that_it_was_cut():
    assert row(text="x" * 20_000)["question"] == "x" * 20_000
    assert row(text="x" * 20_001)["question"] == "x" * 20_000 + "[cut: 20001 characters in total]"


def test_tool_names_stop_before_the_first_that_does_not_fit():
    def used(*names):
        return row(tools=[ToolCall(name) for name in names])["tools_used"]

    assert used("a,b", "c", "c") == "a_b,c,c"
    assert used("a" * 253, "b", "c") == "a" * 253 + ",b"
    assert used("a" * 253, "bb", "c") == "a" * 253
    assert used("a" * 256) is used() is None


def test_tool_text_is_logged_only_when_asked():
    tools = [ToolCall("a,b", {"città": 1}, "secret" * 20), *[ToolCall("t")] * 10]
    assert pick(row(tools=tools), "tool_input tool_output") == (None, None)
    assert "secret" not in turn_row(Turn("anna", tools=tools), LogSettings())["record"]

    logged = row(WITH_TOOLS, tools=tools)
    start = '[{"tool":"a,b","input":"{\\"città\\":1}"},{"tool":"t","input":""},'
    assert logged["tool_input"].startswith(start)
    outputs, cut = json.loads(logged["tool_output"]), ("secret" * 20)[:100]
    assert (len(outputs), outputs[0]) == (
        10,
        {"tool": "a,b", "output": cut, "cut": True, "chars": 120},
    )
    record = json.loads(turn_row(Turn("anna", tools=tools), WITH_TOOLS)["record"])
    assert record["tools"][0] == {"name": "a,b", "input": {"città": 1}, "output": cut}


def test_sources_are_compact_and_bounded():
    found = row(sources=[Source("7f3a", "vpn.md", "VPN", score=0.8123454), Source("", score=0.9)])
    listed = '[{"id":"7f3a","source":"vpn.md","title":"VPN","score":0.812345}]'
    assert pick(found, "recall_count recall_top_score recall_sources") == (2, 0.9, listed)

    wide = Source("😀" * 99, "😀" * 999, "😀" * 999, "😀" * 999)
    text = row(sources=[wide] * 30)["recall_sources"]
    assert 55_000 < len(text.encode()) <= 60_000
    assert list(json.loads(text)[0]) == [
        "id",
        "source",
        "url",
        "title",
        "cut",
        "url_cut",
        "title_cut",
    ]


def test_the_turn_table_gets_forms_failures_and_samples():
    turn = Turn("anna", events=[UserUttered("hi", metadata={"sample": True})])
    turn.note("form", "pay_form", status="asked", slot="amount").error = "timed out"
    expected = ('[["pay_form","asked","amount"]]', True, True)
    assert pick(turn_row(turn, LogSettings()), "forms failed is_sample") == expected
