"""Repair does not take words for what they merely look like."""

from uuid import uuid4

import pytest

from sportello import Assistant, Message
from tests.support.bots import Chat, build_bot
from tests.support.repair_bots import DOMAIN, build_bank

TABLE = {
    "config.yml": "language: en\nencoder: none\nrepair: true\n",
    "domain.yml": """
        intents: [book]
        entities: [number, time]
        slots:
          guests:
            type: any
            check: {min: 1, max: 12}
            mappings: [{type: from_entity, entity: number}]
          when:
            type: any
            check: {date: future}
            mappings: [{type: from_entity, entity: time}]
          name:
            type: any
            mappings:
              - {type: from_text, conditions: [{active_loop: table_form, requested_slot: name}]}
        forms:
          table_form: {confirm: true, required_slots: [guests, when, name]}
        responses:
          utter_ask_guests: [text: "guests?"]
          utter_ask_when: [text: "when?"]
          utter_ask_name: [text: "name?"]
    """,
    "data/bot.yml": """
        nlu:
          - intent: book
            examples: |
              - book a table
              - I need a table
        rules:
          - {rule: book, steps: [intent: book, action: table_form, active_loop: table_form]}
    """,
}


def chat_with(trained):
    return Chat(Assistant(trained.model, folder=trained.folder), uuid4().hex)


@pytest.fixture(scope="module")
def trained_bank(tmp_path_factory):
    return build_bank(tmp_path_factory.mktemp("bank"))


@pytest.fixture(scope="module")
def trained_table(tmp_path_factory):
    return build_bot(tmp_path_factory.mktemp("table"), TABLE)


@pytest.fixture
def bank(trained_bank):
    return chat_with(trained_bank)


@pytest.fixture
def table(trained_table):
    return chat_with(trained_table)


def guessed(text, intent, confidence, entities=()):
    best = {"name": intent, "confidence": confidence}
    parse = {"intent": best, "intent_ranking": [best], "entities": list(entities), "text": text}
    return Message(text, parse_data=parse)


async def test_one_is_not_always_a_number(table):
    assert (await table.say("book a table", "the quiet one"))[-1] == "guests?"
    assert "ignore_value" in table.repairs
    assert await table.say("just the one") == ["when?"]


async def test_the_same_kinds_of_value_twice_are_two_requests(bank):
    await bank.say("send 50 to Anna and 20 to Ben", "skip")
    assert await bank.say("yes") == ["sent 50 Anna None", "note?"]
    assert await bank.say("skip", "yes") == ["sent 20 Ben None"]


async def test_a_denied_value_is_not_taken(table):
    await table.say("book a table", "3, not 4")
    assert table.turn.slots["guests"] == 3


async def test_denying_an_answer_corrects_it_even_where_free_text_is_asked(bank):
    await bank.say("send 50 to Ben", "15 not 50")
    assert (bank.turn.slots["amount"], bank.responses[-1]) == (15, "utter_ask_note")
    assert await bank.say("skip", "not Ben") == ["payee?"]


@pytest.mark.parametrize(
    ("correction", "moment"),
    [
        ("make it 9pm", "2099-05-01T21:00"),
        ("actually at 7", "2099-05-01T19:00"),
        ("sorry, 3 May 2099", "2099-05-03T20:00"),
        ("no, 3 May 2099 at 1pm", "2099-05-03T13:00"),
    ],
)
async def test_correcting_the_day_or_the_hour_keeps_the_other(table, correction, moment):
    await table.say("book a table", "4", "1 May 2099 at 8pm", correction)
    assert (table.turn.slots["when"][:16], table.turn.slots["guests"]) == (moment, 4)


async def test_a_bare_number_for_a_time_changes_no_other_slot(table):
    assert (await table.say("book a table", "4", "8"))[-1] == "when?"
    assert table.turn.slots["guests"] == 4
    assert await table.say("now") == ["name?"]


async def test_a_slot_is_changed_by_its_name(table):
    await table.say("book a table", "4", "tomorrow", "my name is Kim")
    assert table.turn.slots["name"] == "Kim"
    await table.say("the name is Kym")
    assert table.turn.slots["name"] == "Kym"
    assert await table.say("the name is wrong") == ["name?"]


async def test_a_doubtful_intent_does_not_hide_the_slot_that_is_named(bank):
    await bank.say("send 50 to Ben", "skip")
    assert await bank.say(guessed("wrong amount", "fees", 0.5)) == ["amount?"]


@pytest.mark.parametrize(
    ("text", "intent", "confidence"),
    [("no sugar", "deny", 0.9), ("Stopford", "repair_cancel", 0.7), ("a book", "repair_wait", 0.8)],
)
async def test_free_text_is_not_lost_to_a_guess(bank, text, intent, confidence):
    await bank.say("send 50 to Ben", guessed(text, intent, confidence))
    assert bank.turn.slots["note"] == text


@pytest.mark.parametrize("text", ["no note", "no, I don't have any"])
async def test_having_none_skips_an_optional_slot(bank, text):
    assert await bank.say("send 50 to Ben", text) == ["confirm sent 50 Ben None"]


@pytest.mark.parametrize(
    ("text", "confidence", "form"),
    [
        ("carry on", 0.6, "transfer_form"),
        ("don't cancel", 0.99, "transfer_form"),
        ("another day", 0.6, None),
    ],
)
async def test_a_guess_cancels_only_with_a_word_to_go_by(bank, text, confidence, form):
    await bank.say("send money", guessed(text, "repair_cancel", confidence))
    assert bank.turn.active_loop == form


async def test_never_mind_with_a_reason_is_no_free_text_answer(bank):
    await bank.say("send 50 to Ben", "never mind, he paid me back in cash")
    assert bank.responses == ["utter_cancelled"]


async def test_why_with_the_slots_name_is_explained(bank):
    await bank.say("send money", "Ben")
    asked = guessed("why does the amount matter?", "nlu_fallback", 0.4)
    assert await bank.say(asked) == ["because", "amount?"]


async def test_an_answer_before_a_question_is_kept(bank):
    await bank.say("send money", "Ben")
    number = {"entity": "number", "value": 20, "start": 0, "end": 2}
    both = guessed("20, and do you charge anything for it?", "fees", 0.9, [number])
    assert await bank.say(both) == ["fees", "note?"]
    assert bank.turn.slots["amount"] == 20


async def test_a_question_is_not_given_to_a_slot_that_takes_text_as_a_last_resort(tmp_path):
    asked = "{active_loop: transfer_form, requested_slot: payee}"
    by_text = f"- {{type: from_text, conditions: [{asked}]}}"
    domain = DOMAIN.replace("      amount:\n", f"          {by_text}\n      amount:\n")
    bank = Chat(build_bank(tmp_path, extra={"domain.yml": domain}))
    assert await bank.say("send money", guessed("is it free?", "fees", 0.5)) == ["fees", "payee?"]
    assert await bank.say(guessed("Fee", "fees", 0.5)) == ["amount?"]


async def test_thanks_for_an_aside_is_no_confirmation(bank):
    await bank.say("send 50 to Ben", "skip", "is there a fee")
    assert await bank.say("ok thanks") == ["confirm sent 50 Ben None"]
    assert await bank.say("ok thanks") == ["sent 50 Ben None"]


@pytest.mark.parametrize("text", ["ok let's continue", "carry on", "yes, back to the transfer"])
async def test_going_on_takes_the_waiting_task_up(bank, text):
    await bank.say("send 50 to Ben", "donate 5", "yes")
    assert await bank.say(guessed(text, "repair_cancel", 0.9)) == ["note?"]


async def test_a_hesitation_is_neither_yes_nor_no(bank):
    unsure = guessed("hmm I guess, not sure", "deny", 0.6)
    assert await bank.say("send 50 to Ben", "skip", unsure) == ["confirm sent 50 Ben None"]
