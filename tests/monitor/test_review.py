import asyncio
from types import SimpleNamespace

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from sportello.core.errors import SportelloError
from sportello.core.requests import Message
from sportello.core.turn import Turn, Vote
from sportello.monitor.teaching import grouping
from sportello.monitor.teaching.lessons import EXAMPLES_FILE, Lessons
from sportello.project.loading import load_project
from tests.monitor.bakery import write_project
from tests.monitor.harness import parsed, words

KNOWLEDGE = {
    "knowledge/intents/a.yaml": "nlu: {intents: [{intent: greet, examples: [ciao]}, "
    "{intent: hours, examples: [old]}]}",
    "training_data/intents/a.yaml": "nlu: {intents: [{intent: hours, examples: [orari]}]}",
}


def examples_of(folder, intent):
    return [each for each in load_project(folder).nlu.examples if each.intent == intent]


@settings(max_examples=40)
@given(st.text("ab1e.[](){}:/#-|'\"$\\ \n\r\t\x00\x85\u2028è密😀", min_size=1, max_size=14))
@example("see [this](link)")
@example('[a]{"entity": "b"}')
@example("/restart")
@example("one\n- two\nrules: []")
@example("${HOME}")
@example("1e3")
def test_a_message_is_read_back_as_one_example_of_plain_text(tmp_path_factory, message):
    letters = "".join(message.replace("\x00", "").split()).lstrip("/")
    assume(letters)
    for files in ({"domain.yml": "intents: [greet]"}, KNOWLEDGE):
        folder = write_project(tmp_path_factory.mktemp("project"), files)
        before = len(examples_of(folder, "greet"))
        lessons = Lessons(folder)
        lesson = lessons.add_example(message, "greet", load_project(folder).domain)
        project = load_project(folder)
        added = [each for each in project.nlu.examples if "reviewed" in each.place.file]
        assert not [problem for problem in project.problems if problem.is_error]
        assert len(examples_of(folder, "greet")) == before + 1
        assert [("".join(each.text.split()), each.entities) for each in added] == [(letters, ())]
        assert lessons.examples() == [lesson]
        lessons.remove(lesson)
        assert not list(folder.rglob("reviewed.*"))


def test_in_a_knowledge_folder_no_example_is_shadowed(tmp_path):
    domain = load_project(write_project(tmp_path, KNOWLEDGE)).domain
    for intent in ("greet", "hours"):
        Lessons(tmp_path).add_example(f"new {intent}", intent, domain)
    assert {each.text for each in examples_of(tmp_path, "greet")} == {"ciao", "new greet"}
    assert {each.text for each in examples_of(tmp_path, "hours")} == {"orari", "new hours"}


def test_edits_to_the_file_stay_and_a_broken_file_is_left_alone(tmp_path):
    domain, lessons = load_project(write_project(tmp_path)).domain, Lessons(tmp_path)
    file = tmp_path / EXAMPLES_FILE
    mine = "nlu:\n  # mine\n  - intent: greet\n    examples: |\n      - howdy\n{}  # too\n"
    file.write_text(mine.format("      - until when\n"), "utf-8")
    for intent in ("order", "hours"):
        lessons.add_example("Until when?", intent, domain)
    assert file.read_text("utf-8").startswith(mine.format(""))
    taught = [(each.taught, *each.messages) for each in lessons.examples()]
    assert taught == [("greet", "howdy"), ("hours", "Until when?")]
    for broken in ("nlu: [", "nlu: []"):
        file.write_text(broken, "utf-8")
        with pytest.raises(SportelloError, match=r"data/reviewed\.yml \[S862\]"):
            lessons.add_example("hey", "greet", domain)
        assert file.read_text("utf-8") == broken


async def groups(client):
    forms = (await client.page("/review", period="week")).select("form.group")
    return [
        {words(box.parent): box["value"] for box in form.select("[name=turns]")} for form in forms
    ]


async def test_similar_messages_are_grouped_largest_first_until_they_are_settled(live):
    for text in (
        "zzz qqq",
        "Gluten-free biscuits?",
        "gluten-free biscuits?",
        "gluten free biscuit",
        "hello",
    ):
        await live.assistant.handle(text, text)
    biscuits, noise = await groups(live)
    assert list(biscuits) == ["gluten-free biscuits? × 2", "gluten free biscuit"]

    refused = await live.post(
        "/review", do="teach", intent="unknown", turns=list(biscuits.values())
    )
    assert "choose the intent" in refused.text
    await live.post("/review", do="teach", intent="order", turns=list(biscuits.values()))
    assert await groups(live) == [noise]
    await live.post("/review", do="dismiss", turns=list(noise.values()))
    assert await groups(live) == []
    taught = [each.text for each in examples_of(live.assistant.folder, "order")][4:]
    assert taught == ["gluten-free biscuits?", "gluten free biscuit"]


async def test_review_encodes_only_so_much_at_once_and_never_twice(live, monkeypatch):
    for text in ("zzz qqq", "Gluten-free biscuits?", "gluten-free biscuits?", "xxx www"):
        await live.assistant.handle(text, text)
    interpreter, encoded = live.assistant.model.interpreter, []
    embed = interpreter.embed
    monkeypatch.setattr(interpreter, "embed", lambda texts: encoded.extend(texts) or embed(texts))
    monkeypatch.setattr(grouping, "time", SimpleNamespace(thread_time=lambda: len(encoded)))
    monkeypatch.setattr(grouping, "ENCODING_SECONDS", 2)
    first = await live.page("/review", period="week")
    assert words(first.select_one("form.group label")) == "gluten-free biscuits? × 2"
    assert "Wordings still waiting: 1." in words(first)
    second = await live.page(first.find("a", string="Group more")["href"].removeprefix("/monitor"))
    assert (len(second.select("form.group")), len(encoded)) == (3, 3)
    assert "still waiting" not in words(second)


async def test_a_failed_training_shows_its_errors_and_keeps_the_model(live, tmp_path):
    model = live.assistant.model
    (tmp_path / "data" / "broken.yml").write_text("nlu: [", encoding="utf-8")
    page = parsed(await live.post("/review/training"))
    while page.select_one("[data-poll]"):
        assert (await live.assistant.handle("anna", "hello")).reply_text == "Hello!"
        await asyncio.sleep(0.3)
        page = await live.page("/review")
    assert "data/broken.yml:" in page.select_one(".notice.bad pre").text
    assert live.assistant.model is model


@pytest.mark.parametrize("confidence", [None, "high", 1e200])
async def test_a_turn_is_explained_whatever_confidence_its_sender_claimed(live, confidence):
    intent = {"name": "greet", "confidence": confidence}
    understood = {"intent": intent, "intent_ranking": [intent]}
    await live.assistant.handle("anna", Message("hello", parse_data=understood))
    assert "What was understood greet" in words(await live.page("/interactions/1"))


async def test_try_cannot_speak_in_a_visitors_conversation(live):
    assert (await live.post("/try", conversation="anna", text="hello")).status_code == 404
    assert not await live.store.events("anna")


async def test_a_choice_that_no_policy_voted_for_gives_its_reason(live):
    turn = Turn("anna", "parking?", outcome="generated")
    votes = [Vote("RulePolicy", "action_default_fallback", 0.3), Vote("LearnedPolicy")]
    turn.note("decide", "action_answer", winner="Engine", reason="no intent claims it", votes=votes)
    turn.slots = {"sportello.tasks": [], "session_started_metadata": {}}
    await live.database.write(live.store.log.entry(turn).write)
    page = await live.page("/interactions/1")
    assert words(page.select_one(".won")) == "Engine no intent claims it"
    assert "No vote: LearnedPolicy" in words(page)
    assert not page.find("h2", string="Slots")
