"""Values held against what their slots measure, with the word reader alone."""

from uuid import uuid4

import pytest

from tests.support.bots import Chat, build_bot

DOMAIN = """
slots:
  done: {type: text}
  extra_days: {type: float}
  nights: {type: float}
  age: {type: float}
  deposit: {type: money}
  pickup_day: {type: date}
  return_day: {type: date}
  old_day: {type: date}
  new_day: {type: date}
  drink: {type: categorical, values: [tea, coffee, juice]}
responses:
  utter_ask_drink: [text: "Juice, tea or coffee?"]
  utter_ask_done: [text: "Anything else?"]
"""
QUESTIONS = ["extra_days", "nights", "age", "deposit", "pickup_day", "return_day"]
QUESTIONS += ["old_day", "new_day"]
FLOWS = {name: [name] for name in ("extra_days", "nights", "age", "deposit", "drink")}
FLOWS |= {"hire": ["pickup_day", "return_day"], "move": ["old_day", "new_day"]}


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    questions = "".join(f"  utter_ask_{name}: [text: {name}]\n" for name in QUESTIONS)
    flows = "".join(
        f"  {name}:\n    description: {name}\n    steps:\n"
        + "".join(f"      - collect: {slot}\n" for slot in (*slots, "done"))
        for name, slots in FLOWS.items()
    )
    files = {"domain.yml": DOMAIN + questions, "data/flows.yml": f"flows:\n{flows}"}
    return build_bot(tmp_path_factory.mktemp("measures"), files)


@pytest.fixture
def chat(assistant):
    return Chat(assistant, uuid4().hex)


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("extra_days", "2 weeks", 14),
        ("extra_days", "3 days", 3),
        ("extra_days", "48 hours", 2),
        ("extra_days", "3 hours", None),
        ("nights", "two weeks", 14),
        ("age", "25 years", 25),
        ("deposit", "50", 50),
        ("deposit", "50%", None),
        ("deposit", "20 per cent", None),
    ],
)
async def test_a_number_is_read_in_its_slots_unit(chat, slot, text, value):
    await chat.say(f"/StartFlow({slot})", text)
    assert chat.turn.slots.get(slot) == value


@pytest.mark.parametrize(
    ("text", "day"),
    [("the 20th", "2091-03-20"), ("3 days later", "2091-03-18"), ("the next day", "2091-03-16")],
)
async def test_the_end_of_a_period_is_counted_from_its_start_and_asked_back(chat, text, day):
    await chat.say("/StartFlow(hire)", "15 March 2091", text)
    assert chat.responses == ["utter_ask_is_right"]
    await chat.say("yes")
    assert chat.turn.slots["return_day"] == day


async def test_a_whole_date_and_a_day_that_closes_no_period_are_taken_as_they_are(chat):
    await chat.say("/StartFlow(hire)", "15 March 2091", "20 March 2091")
    assert chat.turn.slots["return_day"] == "2091-03-20"
    await chat.say("/restart", "/StartFlow(move)", "15 March 2091", "the 20th")
    assert chat.turn.slots["new_day"] < "2091"


@pytest.mark.parametrize(("text", "drink"), [("the first one", "juice"), ("the middle one", "tea")])
async def test_options_that_the_question_lists_have_places(chat, text, drink):
    await chat.say("/StartFlow(drink)", text)
    assert chat.turn.slots["drink"] == drink
