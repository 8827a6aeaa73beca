"""Questions that the pages answer, among tasks and intents that would take them."""

import pytest

import sportello
from tests.dialogue.test_repair_wording import guessed
from tests.support.bots import Chat
from tests.support.folders import write_files

RULES = "".join(f"Rule {number} is about something else entirely.\n\n" for number in range(9))
CLINIC = {
    "documents/prices.md": "# Prices\n| Visit | Price |\n|---|---|\n| Dermatology | 120 euros |\n"
    "| Cardiology | 150 euros |",
    "documents/booking.md": "# Book a visit\nYou can book a visit by phone.",
    "documents/bills.md": "# Your bill\nYour bill is sent by post.",
    "documents/rules.md": f"# Rules\nSmoking is banned.\n\n{RULES}",
    "domain.yml": """
        intents: [book, bill, more]
        entities: [visit]
        slots:
          visit: {type: text, mappings: [{type: from_entity, entity: visit}]}
          name:
            type: text
            mappings:
              - {type: from_text, conditions: [{active_loop: book_form, requested_slot: name}]}
        forms:
          book_form: {required_slots: [visit, name]}
        responses:
          utter_ask_visit: [text: "visit?"]
          utter_ask_name: [text: "name?"]
          utter_bill: [text: You owe 30 euros.]
          utter_more: [text: More offers]
    """,
    "data/bot.yml": """
        nlu:
          - intent: book
            examples: |
              - book a [dermatology](visit) visit
              - I need a [cardiology](visit) visit
              - a [dermatology](visit) visit please
              - how do I book a visit?
          - {intent: bill, examples: "- my bill\\n- what do I owe\\n- show my bill\\n"}
          - {intent: more, examples: "- show more\\n- more offers\\n"}
        rules:
          - {rule: book, steps: [intent: book, action: book_form, active_loop: book_form]}
          - {rule: bill, steps: [intent: bill, action: utter_bill]}
          - {rule: more, steps: [intent: more, action: utter_more]}
    """,
}


@pytest.fixture(scope="module", params=["true", "false"], ids=["repair", "policies"])
def trained(request, tmp_path_factory):
    config = f"language: en\nencoder: none\nrepair: {request.param}\n"
    config += "answers: {encoder: Xenova/all-MiniLM-L6-v2}\n"
    folder = write_files(tmp_path_factory.mktemp("clinic"), CLINIC | {"config.yml": config})
    return sportello.train(folder), folder


@pytest.fixture
async def chat(trained):
    model, folder = trained
    async with sportello.Assistant(model, folder=folder) as assistant:
        yield Chat(assistant)


async def test_a_question_is_not_swallowed_by_a_task(chat):
    [reply] = await chat.say(guessed("how much is a dermatology visit?", "book", 0.97))
    assert "120 euros" in reply and chat.turn.active_loop is None


async def test_what_a_question_names_fills_no_slot_of_a_later_task(chat):
    entity = {"entity": "visit", "value": "dermatology"}
    await chat.say(guessed("how much is a dermatology visit?", "book", 0.97, [entity]))
    assert await chat.say(guessed("I need a visit", "book", 0.96)) == ["visit?"]


async def test_a_page_comes_before_a_fixed_response_that_is_only_nearly_certain(chat):
    [reply] = await chat.say(guessed("how much is a cardiology visit?", "bill", 0.998))
    assert "150 euros" in reply


async def test_an_example_or_a_question_about_ones_own_case_keeps_its_intent(chat):
    assert await chat.say("what is my bill?") == ["You owe 30 euros."]
    assert await chat.say("how do I book a visit?") == ["visit?"]


async def test_a_button_of_an_answer_comes_before_an_intent_of_the_same_words(chat):
    assert await chat.say("Show more") == ["More offers"]
    [reply] = await chat.say("is smoking banned?", "Show more")
    assert "Rule 8" in reply


@pytest.mark.parametrize("trained", ["true"], indirect=True)
async def test_during_a_task_it_stands_for_the_tasks_value(chat):
    answer, question = await chat.say("I need a cardiology visit", "how much is it?")
    assert "150 euros" in answer and "120" not in answer
    assert question == "name?"


@pytest.fixture(scope="module")
def with_reader(tmp_path_factory):
    files = CLINIC | {
        "config.yml": "language: en\nrepair: true\n",
        "documents/missed.md": "# Missed visits\nIf you missed a visit, we charge 30 euros.",
    }
    folder = write_files(tmp_path_factory.mktemp("clinic"), files)
    return sportello.train(folder), folder


@pytest.fixture
async def reading(with_reader):
    model, folder = with_reader
    async with sportello.Assistant(model, folder=folder) as assistant:
        yield Chat(assistant)


async def test_one_shared_word_does_not_start_a_task_and_a_follow_up_is_no_value(reading):
    [reply] = await reading.say(guessed("I missed a visit", "book", 0.96))
    assert "30 euros" in reply
    assert await reading.say(guessed("I need a visit", "book", 0.96)) == ["visit?"]
    answer, question = await reading.say("how much is a dermatology visit?", "and cardiology?")
    assert "150 euros" in answer and question == "visit?"


async def test_a_row_with_a_column_is_a_question_and_a_row_alone_a_request(reading):
    [reply] = await reading.say(guessed("price of a dermatology visit", "book", 0.96))
    assert "120 euros" in reply
    await reading.say(guessed("dermatology visit", "book", 0.96))
    assert reading.turn.active_loop == "book_form"
