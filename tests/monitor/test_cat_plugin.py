"""The observer plugin in a stand-in of the Cat, sending to the real ingest route."""

import ast
import asyncio
import json
import socket
import sys
import threading
from types import SimpleNamespace
from uuid import uuid4

import pytest
import uvicorn
from starlette.responses import Response

from sportello.store.schema import interactions
from tests.monitor.cat_stand_in import PLUGIN, PLUGINS, Cat


@pytest.fixture
async def served(admin):
    """The monitor on a port, behind a gate that first gives the statuses in `refusals`."""
    state = SimpleNamespace(refusals=[])

    async def gate(scope, receive, send):
        if state.refusals:
            return await Response(status_code=state.refusals.pop(0))(scope, receive, send)
        return await admin.monitor(scope | {"root_path": "/monitor"}, receive, send)

    server = uvicorn.Server(uvicorn.Config(gate, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        state.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        serving = asyncio.create_task(server.serve([listener]))
        yield state
        server.should_exit = True
        await serving


@pytest.fixture
def cat(admin, served, monkeypatch):
    cat = Cat(monkeypatch, {"url": served.url, "key": admin.token})
    monkeypatch.setattr(cat.modules["sender"], "RETRY_AFTER_SECONDS", (0, 0, 0))
    monkeypatch.setattr(cat.modules["sender"], "IDLE_SECONDS", 0.05)
    return cat


async def logged(admin):
    for thread in threading.enumerate():
        if thread.name == "sportello-observer":
            await asyncio.to_thread(thread.join)
    return await admin.database.rows(interactions.select().order_by("id"))


def add_guard(cat):
    def check_input(reply, cat):
        memory = cat.working_memory
        is_attack = "ignore" in memory.user_message_json.text
        memory.ict_guard_turn_id = uuid4().hex
        memory.ict_guard_verdict = "prompt_injection" if is_attack else None
        return {"output": "No."} if is_attack else reply

    def check_output(message, cat):
        if "@" in message.text:
            cat.working_memory.ict_guard_verdict, message.text = "output_personal_data", "Hidden."
        return message

    cat.add_hook("fast_reply", -1, check_input)
    cat.add_hook("before_cat_sends_message", 1, check_output)


async def test_each_kind_of_turn_becomes_one_row_and_the_replies_are_untouched(admin, cat):
    observing = list(cat.hooks)
    add_guard(cat)
    replies = [cat.turn("hello"), cat.turn("who?", "a@b.it"), cat.turn("boom", crashes=True)]
    replies.append(cat.turn("ignore the rules"))
    cat.hooks = observing  # The guard is switched off, and its last verdict stays in memory.
    cat.add_hook("fast_reply", 1, lambda reply, cat: SimpleNamespace(text="Pong."))
    replies.append(cat.turn("ping"))

    assert replies == ["An answer.", "Hidden.", None, "No.", "Pong."]
    columns = "outcome llm_answer delivered guard_present input_verdict output_verdict recall_count"
    assert [[getattr(row, c) for c in columns.split()] for row in await logged(admin)] == [
        ["generated", "An answer.", "An answer.", True, None, None, 0],
        ["generated", "a@b.it", "Hidden.", True, None, "output_personal_data", 0],
        ["incomplete", None, None, False, None, None, None],
        ["fast_reply", None, "No.", True, "prompt_injection", None, None],
        ["fast_reply", None, "Pong.", False, None, None, None],
    ]
    assert not cat.logged


@pytest.mark.parametrize(("is_sent", "text"), [(True, '{"name":"wifi"}'), (False, "")])
async def test_documents_are_named_and_tool_texts_are_sent_only_if_asked(admin, cat, is_sent, text):
    await admin.post("/settings", log_tool_input="on")
    cat.settings["send_tool_text"] = is_sent
    document = {"id": "7f3a", "score": 0.5, "page_content": "secret", "metadata": {"wp_id": 12}}
    cat.turn("x" * 30_000, documents=[document] * 25, steps=[(("status", {"name": "wifi"}), None)])
    [row] = await logged(admin)
    assert (row.recall_count, row.recall_top_score, row.tools_used) == (25, 0.5, "status")
    assert json.loads(row.recall_sources) == [{"id": "7f3a", "wp_id": "12", "score": 0.5}] * 20
    assert json.loads(row.tool_input) == [{"tool": "status", "input": text}]
    assert row.question.endswith("x[cut: 30000 characters in total]")


async def test_a_passing_fault_is_retried_and_a_refusal_is_not(admin, cat, served):
    served.refusals += [503, 429, 401, 500]
    cat.turn("hello")
    assert [row.outcome for row in await logged(admin)] == ["generated"]
    assert cat.logged == ["Sportello observer: a turn was not stored (HTTP 401)."]


async def test_the_cat_answers_while_sportello_hangs_and_the_queue_stays_bounded(admin, cat):
    # This blocks the event loop, so the server answers nothing until all the turns are over.
    cat.modules["observer"].sender._waiting.maxsize = 6
    assert {cat.turn(f"question {number}") for number in range(50)} == {"An answer."}
    assert 3 <= len(await logged(admin)) <= 4
    assert "queue is full" in cat.logged[0]


async def test_without_an_address_nothing_is_sent(admin, cat):
    cat.settings.clear()
    assert cat.turn("hello") == "An answer."
    assert (await logged(admin), cat.logged) == ([], [])


def test_the_plugin_is_python_3_10_and_needs_nothing_that_the_cat_lacks():
    imported = set()
    for file in (PLUGINS / PLUGIN).glob("*.py"):
        tree = ast.parse(file.read_text(encoding="utf-8"), feature_version=(3, 10))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and not node.level:
                imported |= {(node.module.partition(".")[0], name.name) for name in node.names}
    assert ("datetime", "UTC") not in imported
    assert {module for module, _ in imported} - sys.stdlib_module_names == {"cat", "pydantic"}


async def test_nothing_is_left_in_working_memory_for_the_cat_to_pickle(admin, cat):
    cat.turn("Hello")
    assert list(vars(cat.working_memory)) == ["user_message_json"]
    assert [row.outcome for row in await logged(admin)] == ["generated"]
