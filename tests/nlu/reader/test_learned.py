"""The shipped weights, on a bot that they were not trained on."""

from dataclasses import replace

import pytest

from sportello.core import commands as c
from sportello.core.events import UserUttered
from sportello.core.situation import Field, Option, Question, Situation, Task
from sportello.nlu.reader.learned import LearnedReader
from sportello.nlu.reader.network import WEIGHTS
from sportello.text.encoders import Encoders


def choice(name, description, *labels):
    return Field(name, "choice", description, options=tuple(Option(e, e) for e in labels))


HIRE = Task(
    "hire_boat",
    description="Hire a boat on the lake",
    fields=(
        choice("boat", "Kind of boat", "Canoe", "Rowing boat", "Pedalo"),
        Field("day", "date", "Day of the hire"),
        Field("hour", "time", "Time of the hire"),
        Field("people", "number", "Number of people"),
        Field("name", "person", "Name of the customer"),
    ),
)
BUY = Task("buy_permit", description="Buy a fishing permit")
RENEW = Task("renew_permit", description="Renew a fishing permit")
DAMAGE = Task(
    "report_damage",
    description="Report damage to a boat or jetty",
    fields=(Field("details", "text", "Description of the damage"),),
)
TASKS = (HIRE, BUY, RENEW, DAMAGE)
KNOWN = {"boat": "Canoe", "day": "2031-06-05", "hour": "16:00", "people": 2, "name": "Anna Berg"}
IDLE = Situation(startable=TASKS)


def asking(slot, task=HIRE, language="en"):
    """The slots before `slot` are filled. With none, all are, and they are read back."""
    names = [each.name for each in task.fields]
    filled = names[: names.index(slot)] if slot else names
    fields = [replace(e, value=KNOWN[e.name]) if e.name in filled else e for e in task.fields]
    task = replace(task, fields=tuple(fields), asked=slot)
    question = Question("read_back", Field("confirm", "bool"), "Shall I book it?")
    if slot:
        question = Question("slot", task.field(slot), f"{task.field(slot).description}?")
    return Situation(language, task, question, startable=TASKS)


def meaning(reader, situation, text):
    return [str(each) for each in reader.understand(situation, text) if not each.is_doubtful]


@pytest.fixture(scope="module")
def encoders():
    return Encoders()


@pytest.fixture(scope="module")
def reader(encoders):
    return LearnedReader.build("en", encoders, TASKS)


@pytest.mark.parametrize(
    ("slot", "text", "expected"),
    [
        ("boat", "a pedalo would be fun", ["SetSlot(boat, Pedalo)"]),
        ("boat", "the second one", ["SetSlot(boat, Rowing boat)"]),
        ("day", "friday at 3pm", ["SetSlot(day, friday)", "SetSlot(hour, 3pm)"]),
        ("day", "not today, next monday", ["SetSlot(day, next monday)"]),
        ("hour", "Does 7:30 work?", ["SetSlot(hour, 7:30)"]),
        ("name", "put it under Ida Lund please", ["SetSlot(name, Ida Lund)"]),
        ("name", "sorry, there are 5 of us", ["SetSlot(people, 5)"]),
        ("name", "I don't know yet", ["NotUnderstood(True)"]),
        ("people", "is there a limit of 6 people?", ["AnswerQuestion()"]),
        ("day", "oh forget about it", ["Cancel()"]),
        ("day", "can we skip that", ["Skip()"]),
        ("day", "go back one step", ["GoBack()"]),
        ("day", "could you repeat the question", ["Repeat()"]),
        ("name", "why do you need my name", ["Explain()"]),
        ("day", "hold on a moment", ["Wait()"]),
        ("day", "let me talk to a real person", ["HandOver()"]),
        ("name", "hello, how are you", ["SmallTalk()"]),
        ("day", "first I need to buy a fishing permit", ["StartTask(buy_permit)"]),
        (None, "yes, that's all right", ["SetSlot(confirm, True)"]),
        (None, "nope", ["SetSlot(confirm, False)"]),
        (None, "no, make it 5pm", ["SetSlot(hour, 5pm)"]),
        (None, "the day is wrong", ["SetSlot(day, None)"]),
    ],
)
def test_a_reply_gives_its_commands(reader, slot, text, expected):
    assert meaning(reader, asking(slot), text) == expected


@pytest.mark.parametrize(
    "text", ["yes but for 4 people", "is Ben allowed to come too?", "hmm, wait", "yes " * 2000]
)
def test_only_a_clear_yes_passes_a_read_back(reader, text):
    assert "SetSlot(confirm, True)" not in meaning(reader, asking(None), text)


def test_a_request_starts_its_task_with_its_values(reader):
    assert meaning(reader, IDLE, "I'd like to rent a canoe tomorrow for 3 people") == [
        *("StartTask(hire_boat)", "SetSlot(boat, Canoe)"),
        *("SetSlot(day, tomorrow)", "SetSlot(people, 3)"),
    ]


def test_two_requests_start_in_their_order(reader):
    said = meaning(reader, IDLE, "renew my fishing permit and then hire a boat")
    assert said == ["StartTask(renew_permit)", "StartTask(hire_boat)"]


def test_it_asks_which_when_two_tasks_fit(reader):
    [command] = reader.understand(IDLE, "permit")
    assert set(command.options) == {"buy_permit", "renew_permit"}


@pytest.mark.parametrize("text", ["who wrote Hamlet", "I want to order a pizza", "asdfgh"])
def test_an_unrelated_message_starts_nothing(reader, text):
    commands = reader.understand(IDLE, text)
    assert not any(isinstance(each, c.StartTask | c.AskWhich) for each in commands)


def test_an_example_teaches_a_task_that_its_description_does_not(reader):
    task = Task("form_27", description="Form 27", examples=("my locker will not open",))
    situation = Situation(startable=(*TASKS, task))
    assert meaning(reader, situation, "I can't open my locker") == ["StartTask(form_27)"]


def test_a_word_that_is_not_on_offer_picks_no_option_like_it(reader):
    often = choice("frequency", "How often", "monthly", "yearly")
    situation = asking("frequency", replace(HIRE, fields=(often,)))
    assert meaning(reader, situation, "weekly") == []
    assert meaning(reader, situation, "annually") == ["SetSlot(frequency, yearly)"]


def test_free_text_is_kept_whole(reader):
    text = "two planks on the north jetty are rotten and one has come off"
    assert meaning(reader, asking("details", DAMAGE), text) == [f"SetSlot(details, {text})"]


def test_an_option_is_found_in_a_long_list(reader):
    lakes = choice("lake", "Which lake", *(f"Pond {n}" for n in range(80)), "Windermere", "Garda")
    situation = asking("lake", replace(HIRE, fields=(lakes,)))
    assert meaning(reader, situation, "windermere please") == ["SetSlot(lake, Windermere)"]


@pytest.mark.parametrize("text", ["", " \n", "\ud83d", "\x00", "🙂", "a" * 20_000, "[SEP] [CLS]"])
def test_odd_text_submits_nothing(reader, text):
    assert "SetSlot(confirm, True)" not in meaning(reader, asking(None), text)


async def test_it_reads_the_same_from_a_model_file(reader, encoders):
    stored = LearnedReader.from_files(reader.to_files(), Encoders.from_files(encoders.to_files()))
    message = UserUttered(text="a canoe on friday please")
    commands = await stored.read(IDLE, message)
    assert commands == await reader.read(IDLE, message)
    assert {each.reader for each in commands} == {"learned"}


def test_the_weights_stay_small():
    assert 0 < sum(each.stat().st_size for each in WEIGHTS.iterdir()) < 40e6


@pytest.fixture(scope="module")
def multilingual():
    return LearnedReader.build("it", Encoders())


@pytest.mark.parametrize(
    ("language", "slot", "text", "expected"),
    [
        ("it", "name", "mi chiamo Ida Longo", "SetSlot(name, Ida Longo)"),
        ("it", "day", "oggi no, facciamo sabato", "SetSlot(day, sabato)"),
        ("it", "day", "lascia perdere tutto", "Cancel()"),
        ("it", None, "sì, va benissimo", "SetSlot(confirm, True)"),
        ("it", None, "no, siamo in 5", "SetSlot(people, 5)"),
        ("zh", "name", "我叫林小雨", "SetSlot(name, 林小雨)"),
        ("zh", "day", "今天不行，周六吧", "SetSlot(day, 周六)"),
        ("zh", "day", "算了，不订了", "Cancel()"),
        ("zh", None, "对，没问题", "SetSlot(confirm, True)"),
        ("zh", None, "不对，是5个人", "SetSlot(people, 5)"),
    ],
)
def test_italian_and_chinese(multilingual, language, slot, text, expected):
    assert meaning(multilingual, asking(slot, language=language), text) == [expected]
