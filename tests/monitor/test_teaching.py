"""Teaching, seeing what was learnt, correcting and undoing it."""

import asyncio
import subprocess
import sys

import pytest

from sportello.answers.reading.folder import read_folder
from sportello.core.errors import Problems
from sportello.core.requests import RunAction
from sportello.monitor.teaching.examination import examine
from sportello.monitor.teaching.lessons import TESTS_FILE, Lessons
from sportello.monitor.teaching.report import Report
from sportello.monitor.teaching.retraining import IN_USE, STATE
from sportello.runtime import handover
from sportello.runtime.rollout import Rollout
from sportello.store.values import Values
from tests.monitor.bakery import SHOP, write_project
from tests.monitor.harness import parsed, words


async def ask(client, *messages):
    for message in messages:
        await client.assistant.handle(message, message)


def written(folder):
    passages = read_folder(folder / "documents", Problems())
    return {each.label: each.text for each in passages if each.document.is_written_answer}


async def waiting(client):
    return {box["value"] for box in (await client.page("/review")).select("[name=turns]")}


async def test_an_answer_is_kept_whole_under_each_wording_and_corrected_in_place(shop, tmp_path):
    await ask(shop, "gym fee", "=sauna price")
    text = 'It is 40 dollars.\n# of visits: any\n---\n<b> {% x %}, "yes"'
    fields = {"do": "answer", "turns": ["1", "2"], "question": "../Gym?"}
    await shop.post("/review", **fields, answer=text.replace("\n", "\r\n"))
    assert written(tmp_path) == dict.fromkeys(("../Gym?", "gym fee", "sauna price"), text)

    form = (await shop.page("/review", turn=2)).select_one("form.group")
    assert not form.select("option[selected]")
    earlier = form.select_one("[name=earlier]")["value"]
    await shop.post(
        "/review", do="replace", turns="2", earlier=earlier, question="Fee", answer="60"
    )
    assert written(tmp_path) == dict.fromkeys(("Fee", "../Gym?", "gym fee", "sauna price"), "60")

    await shop.post("/review", do="teach", turns="1", intent="hours")
    assert "gym fee" not in written(tmp_path)


async def test_a_refused_form_comes_back_with_its_draft(shop):
    await ask(shop, "gym fee")
    group = (await shop.page("/review")).select_one("[name=group]")["value"]
    draft = {"group": group, "question": " ", "answer": "Half written"}
    page = parsed(await shop.post("/review", do="answer", turns="1", **draft))
    assert "write both the question and its answer" in words(page)
    assert page.select_one("details[open] [name=answer]").text == "Half written"


async def test_every_lesson_is_listed_signed_edited_and_undone(shop, tmp_path):
    released = "---\ntype: faq\n---\n# Old?\n\nFrom the last release.\n"
    write_project(tmp_path, {"documents/reviewed/old-1a2b.md": released})
    await ask(shop, "zzz", "qqq", "xxx")
    await shop.post("/review", do="dismiss", turns="1")
    await shop.post("/review", do="teach", turns="2", intent="greet")
    await shop.post("/review", do="story", turns="2", intent="hours")
    await shop.post("/review", do="answer", turns="3", question="xxx", answer="Kisses.")
    cards = (await shop.page("/taught")).select(".lesson")
    assert [words(card.select_one(".items li")).split()[0] for card in cards] == [
        *("xxx", "qqq", "qqq", "zzz", "Old?")
    ]
    assert ["ada" in words(card) for card in cards] == [True, True, True, True, False]
    assert not await waiting(shop)

    _, example, _, _, old = (card.select_one("[name=lesson]")["value"] for card in cards)
    await shop.post("/taught", do="edit", lesson=old, messages="Old?\r\nOlder?", taught="New.")
    await shop.post("/taught", do="edit", lesson=example, messages="www", taught="order")
    assert written(tmp_path) == {"Old?": "New.", "Older?": "New.", "xxx": "Kisses."}
    assert [(*e.messages, e.taught) for e in Lessons(tmp_path).examples()] == [("www", "order")]

    while card := (await shop.page("/taught")).select_one(".lesson"):
        await shop.post("/taught", do="undo", lesson=card.select_one("[name=lesson]")["value"])
    assert "meanwhile" in (await shop.post("/taught", do="undo", lesson=old)).text
    assert not [path for path in tmp_path.rglob("*") if "reviewed" in str(path) and path.is_file()]
    assert await waiting(shop) == {"1", "2", "3"}


async def test_the_examination_says_why_a_lesson_still_fails_and_runs_no_action(tmp_path, shop):
    lessons, domain = Lessons(tmp_path), shop.assistant.model.domain
    lessons.write_answer(["when do you close"], "We close at six.", None)
    lessons.write_answer(["what does delivery cost"], "Delivery cost: ask rosa@example.org", None)
    lessons.add_example("good morning", "hours", domain)
    lessons.add_example("howdy partner", "greet", domain)
    order = ("order a cake", "lemon", "visitor@example.com")
    lessons.add_test([*({"user": text} for text in order), {"says": "It is ordered."}])
    report = await examine(tmp_path, None)
    assert {each.message: (each.fault, each.culprit) for each in report.replays} == {
        "when do you close": ("taken", "hours"),
        "what does delivery cost": ("withheld", "output_personal_data"),
        "good morning": ("duplicate", "greet"),
        "howdy partner": (None, ""),
    }
    assert report.replays[-1].reply == "Hello!"
    assert (report.tests, report.unfinished_tests, report.failed_tests) == (2, 1, ())
    assert report.documents_intent == "ask"
    assert not (tmp_path / "ordered").exists()
    assert not list(tmp_path.glob("models/*.sportello"))


async def test_a_test_gets_worse_even_past_an_action_that_is_withheld(tmp_path, shop_model):
    lessons = Lessons(write_project(tmp_path, SHOP))
    order = ({"user": text} for text in ("order a cake", "lemon", "visitor@example.com"))
    after = [{"says": "It is ordered."}, {"user": "hello"}, {"says": "Hello!"}]
    lessons.add_test([*order, *after])
    write_project(tmp_path, {"domain.yml": SHOP["domain.yml"].replace("Hello!", "Go away.")})
    report = await examine(tmp_path, shop_model.save(tmp_path / "models" / "old.sportello"))
    [failed] = report.failed_tests
    assert (failed.expected, failed.passed_before) == ('says "Hello!"', True)


async def test_a_saved_conversation_passes_and_holds_no_personal_data(shop, tmp_path, shop_model):
    timed_out = RunAction(handover.ACTION_NOBODY_CAME)
    for request in (
        *("hello", "/hours", "order a cake", "can you repeat that?", "never mind"),
        *("where can I park", "zzz qqq", "talk to a person", "anybody?", timed_out),
        *("order a cake", "The [big](one)\nwith: cream", "rosa@example.org"),
    ):
        await shop.assistant.handle("anna", request)
    (tmp_path / "ordered").unlink()
    page = parsed(await shop.post("/review/stories", story="13"))
    assert "Messages saved: 10 of 11." in words(page)
    assert "rosa" not in (tmp_path / TESTS_FILE).read_text("utf-8")
    assert not (tmp_path / "ordered").exists()

    shop_model.save(tmp_path / "models" / "shop.sportello")
    test = [sys.executable, "-m", "sportello", "test", "--conversations", TESTS_FILE]
    ran = await asyncio.to_thread(subprocess.run, test, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert (tmp_path / "ordered").exists()


async def test_a_visitors_words_never_become_the_question(shop, tmp_path):
    await ask(shop, "gym fee", "I am Maria, gym fee?")
    await shop.post("/review", do="answer", turns=["1", "2"], question="gym fee", answer="It is 4.")
    form = (await shop.page("/review", turn=2)).select_one("form.group")
    assert form.select_one("[name=question]").text == "gym fee"
    fields = {"question": "gym fee", "earlier": form.select_one("[name=earlier]")["value"]}
    assert (await shop.post("/review", do="answer", turns="2", answer="5", **fields)).is_error

    await shop.post("/review", do="teach", turns="1", intent="hours")
    assert list(written(tmp_path)) == ["It is 4.", "I am Maria, gym fee?"]
    await shop.post("/review", do="teach", turns="2", intent="hours")
    assert not written(tmp_path)


async def undo(client, lesson):
    return words(parsed(await client.post("/taught", do="undo", lesson=lesson.name)))


@pytest.mark.parametrize("order", [1, -1])
async def test_undoing_an_intent_restores_the_answer_that_it_replaced(shop, tmp_path, order):
    await ask(shop, "gym fee", "I am Maria, gym fee?")
    await shop.post("/review", do="answer", turns=["1", "2"], question="gym fee", answer="It is 4.")
    lessons = Lessons(tmp_path)
    before = lessons.all()
    response = await shop.post("/review", do="teach", turns=["1", "2"], intent="hours")
    assert "replaced a written answer" in response.text
    for example in lessons.examples()[::order]:
        assert "what it had replaced is back" in await undo(shop, example)
        assert "Maria" not in next(iter(written(tmp_path)))
    assert lessons.all() == before
    assert not await waiting(shop)


async def test_a_correction_replaces_the_messages_tests_and_undo_restores_them(shop, tmp_path):
    await ask(shop, "zzz")
    await shop.post("/review", do="story", turns="1", intent="greet")
    lessons = Lessons(tmp_path)
    opening = [{"user": "hello"}, {"form": None}]
    lessons.add_test([*opening, {"user": "Zzz!"}, {"response": "utter_greet"}])
    in_a_form = [{"user": "order a cake"}, {"form": "order_form"}, {"user": "zzz"}]
    lessons.add_test(in_a_form)
    before = set(lessons.all())

    response = await shop.post("/review", do="teach", turns="1", intent="hours")
    assert "replaced or shortened a saved test" in response.text
    corrected = [{"user": "zzz"}, {"intent": "hours"}]
    assert [each.entry["steps"] for each in lessons.tests()] == [in_a_form, opening, corrected]
    await undo(shop, *lessons.examples())
    assert set(lessons.all()) == before

    await shop.post("/review", do="answer", turns="1", question="Sleep?", answer="At night.")
    assert [each.entry["steps"] for each in lessons.tests()] == [in_a_form, opening]
    await undo(shop, *lessons.answers())
    assert set(lessons.all()) == before


async def test_the_report_holds_only_while_its_model_is_served(shop, tmp_path):
    await Values(shop.database).set(STATE, {"status": "done"})
    report = Report(model="models/candidate/new.sportello")
    await Values(shop.database).set(IN_USE, report.model_dump())
    for name, is_in_use in (("new", True), ("old", False), ("new_docs-20310605-100000-000", True)):
        write_project(tmp_path, {(file := f"models/{name}.sportello"): ""})
        await Rollout(tmp_path, shop.database).note_served(tmp_path / file)
        card = words((await shop.page("/taught")).select_one("#training"))
        assert ("new model is in use" in card, "Not checked" not in card) == (is_in_use,) * 2
