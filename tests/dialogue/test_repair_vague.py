"""Repair where the model is unsure: names, questions, slips and messages that only give values."""

import pytest

from sportello import Message
from sportello.dialogue.readers.words.stance import is_question
from sportello.dialogue.values import nearly_named
from tests.dialogue.test_repair_wording import chat_with, guessed
from tests.support.bots import build_bot

CLINIC = {
    "config.yml": "language: en\nencoder: none\nrepair: true\n",
    "documents/visit.md": "# Visits\n\n## Parking\n\nFree parking is behind the building.\n",
    "domain.yml": """
        intents: [book, refill, hours, inform, greet, person]
        entities: [number, doctor]
        slots:
          doctor:
            type: any
            check: {choices: [Patel, Okafor]}
            mappings:
              - {type: from_entity, entity: doctor}
              - {type: from_text, conditions: [{active_loop: book_form, requested_slot: doctor}]}
          people:
            type: any
            check: {min: 1, max: 5}
            mappings: [{type: from_entity, entity: number}]
          name:
            type: any
            mappings:
              - {type: from_text, conditions: [{active_loop: book_form, requested_slot: name}]}
          reason:
            type: any
            optional: true
            mappings:
              - {type: from_text, conditions: [{active_loop: book_form, requested_slot: reason}]}
          medicine:
            type: any
            mappings: [{type: from_text, conditions: [{active_loop: refill_form}]}]
        forms:
          book_form:
            {title: the visit, confirm: true, required_slots: [doctor, people, name, reason]}
          refill_form: {confirm: true, required_slots: [people, medicine]}
        responses:
          utter_ask_doctor: [text: "doctor?"]
          utter_ask_people: [text: "people?"]
          utter_ask_name: [text: "name?"]
          utter_ask_reason: [text: "reason?"]
          utter_hours: [text: hours]
          utter_greet: [text: hello]
    """,
    "data/bot.yml": """
        nlu:
          - {intent: book, examples: "- book a visit\\n- I need an appointment\\n"}
          - {intent: refill, examples: "- refill\\n- renew my prescription\\n"}
          - {intent: hours, examples: "- when are you open\\n- opening hours\\n"}
          - {intent: greet, examples: "- good morning\\n- hello\\n"}
          - {intent: person, examples: "- talk to a person\\n- operator\\n"}
          - {intent: inform, examples: "- 2\\n- [Patel](doctor)\\n- with [Okafor](doctor)\\n"}
        rules:
          - {rule: book, steps: [intent: book, action: book_form, active_loop: book_form]}
          - {rule: refill, steps: [intent: refill, action: refill_form, active_loop: refill_form]}
          - {rule: hours, steps: [intent: hours, action: utter_hours]}
          - {rule: greet, steps: [intent: greet, action: utter_greet]}
          - {rule: person, steps: [intent: person, action: action_handoff]}
    """,
}
TO_NAME = ("book a visit", "Patel", "2")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return build_bot(tmp_path_factory.mktemp("clinic"), CLINIC)


@pytest.fixture
def bot(trained):
    return chat_with(trained)


def ranked(text, entities=(), **confidences):
    ranking = [{"name": name, "confidence": value} for name, value in confidences.items()]
    parse = {"intent": ranking[0], "intent_ranking": ranking, "entities": list(entities)}
    return Message(text, parse_data=parse | {"text": text})


@pytest.mark.parametrize(
    "text", ["ok, can I park", "ma quanto costa", "对了，能不能停车", "好吗", "有地方停车不"]
)
def test_a_question_needs_no_mark(text):
    assert is_question(text)


@pytest.mark.parametrize("text", ["Will Smith", "Howard", "Quaranta", "不要冰"])
def test_an_answer_is_no_question(text):
    assert not is_question(text)


async def test_a_question_for_the_documents_is_a_reason_but_no_name(bot):
    question = guessed("is there free parking?", "nlu_fallback", 0.4)
    answer, again = await bot.say(*TO_NAME, question)
    assert ("Free parking" in answer, again) == (True, "name?")
    await bot.say("Kim", question)
    assert bot.turn.slots["reason"] == "is there free parking?"


async def test_a_question_that_nothing_answers_is_a_reason_but_no_name(bot):
    question = guessed("am I too tall?", "nlu_fallback", 0.4)
    assert (await bot.say(*TO_NAME, question))[-1] == "name?"
    await bot.say("Kim", question)
    assert bot.turn.slots["reason"] == "am I too tall?"


@pytest.mark.parametrize(
    "text",
    ["Kim Lee", "ok, it's Kim Lee", "mi chiamo Kim Lee", "我叫Kim Lee", "I'm Kim Lee, thanks"],
)
async def test_a_name_is_taken_without_the_words_around_it(bot, text):
    await bot.say(*TO_NAME, guessed(text, "repair_cancel" if text == "Kim Lee" else "inform", 0.8))
    assert bot.turn.slots["name"] == "Kim Lee"


@pytest.mark.parametrize(
    "text", ["sorry, Kim Lee", "not Kim Lea, Kim Lee", "change Kim Lea to Kim Lee"]
)
async def test_free_text_is_corrected(bot, text):
    assert (await bot.say(*TO_NAME, "Kim Lea", guessed(text, "inform", 0.5)))[-1] == "reason?"
    assert bot.turn.slots["name"] == "Kim Lee"


@pytest.mark.parametrize(
    ("text", "people"), [("we are 3", 3), ("add 2 more", 4), ("add my sister, so 3", 3)]
)
async def test_a_number_in_place_of_a_name_corrects_the_count(bot, text, people):
    number = {"entity": "number", "value": int(next(filter(str.isdigit, text)))}
    await bot.say(*TO_NAME, guessed(text, "inform", 0.5, [number]))
    assert (bot.turn.slots["people"], bot.turn.slots.get("name")) == (people, None)


@pytest.mark.parametrize("text", ["thanks a million", "one sec", "code SUMMER4"])
async def test_a_number_in_a_saying_or_a_word_is_no_value(bot, text):
    await bot.say("book a visit", "Patel", text)
    assert "people" not in bot.turn.slots


async def test_one_after_a_name_is_no_number(bot):
    await bot.say("book a visit", "Patel one, please")
    assert (bot.turn.slots["doctor"], bot.turn.slots.get("people")) == ("Patel", None)


async def test_a_commands_word_in_free_text_is_no_command(bot):
    await bot.say(*TO_NAME, "Kim", guessed("back pain", "repair_back", 0.9))
    assert bot.turn.slots["reason"] == "back pain"


@pytest.mark.parametrize("text", ["cancle", "it works again, never mind"])
async def test_cancelling_with_a_slip_or_after_a_reason(bot, text):
    await bot.say(*TO_NAME, text)
    assert bot.responses == ["utter_cancelled"]


async def test_what_follows_a_greeting_is_what_counts(bot):
    assert await bot.say("hello, good morning, book a visit") == ["doctor?"]


async def test_values_alone_start_the_one_task_that_has_a_use_for_them(bot):
    doctor = {"entity": "doctor", "value": "Okafor"}
    assert await bot.say(ranked("Okafor", [doctor], inform=0.9, refill=0.05, book=0.01)) == [
        "people?"
    ]


@pytest.mark.parametrize("answer", ["the second one", ranked("a visit", inform=0.5, book=0.4)])
async def test_a_vague_message_gets_suggestions_and_a_typed_choice_keeps_its_values(bot, answer):
    number = {"entity": "number", "value": 3}
    await bot.say(ranked("3 of them", [number], inform=0.7, refill=0.1, book=0.08))
    assert bot.responses == ["utter_default", "utter_ask_which"]
    assert await bot.say(answer) == ["doctor?"]
    assert bot.turn.slots["people"] == 3


async def test_in_a_task_a_doubtful_question_is_answered_and_starts_nothing(bot):
    asked = ranked("when can I come?", refill=0.5, hours=0.3)
    assert await bot.say("book a visit", asked) == ["hours", "doctor?"]


async def test_a_doubtful_guess_hands_nobody_over(bot):
    await bot.say("book a visit", "Patel", guessed("wrong person", "person", 0.6))
    assert bot.responses == ["utter_ask_what_to_change"]


async def test_noise_that_a_check_refuses_counts_as_a_miss(bot):
    await bot.say("book a visit", *[guessed("qwer", "nlu_fallback", 0.4)] * 3)
    assert bot.responses == ["utter_invalid_choice", "utter_offer_person"]


async def test_a_waiting_task_is_taken_up_by_name(bot):
    assert await bot.say(*TO_NAME, "refill", "let's finish the visit first") == ["name?"]
    await bot.say("never mind")
    assert bot.responses == ["utter_cancelled", "utter_ask_resume"]


@pytest.mark.parametrize("text", ["yes, B12", "the reason is B12", "my reason is B12"])
async def test_a_yes_only_announces_an_optional_answer(bot, text):
    assert await bot.say(*TO_NAME, "Kim", "yes") == ["reason?"]
    await bot.say(guessed(text, "inform", 0.5))
    assert bot.turn.slots["reason"] == "B12"


@pytest.mark.parametrize(
    ("text", "meant"), [("珍珠的", ["珍珠奶茶"]), ("去北京吧", ["北京南站"]), ("北京西站", [])]
)
def test_a_chinese_choice_may_be_shortened_but_not_changed(text, meant):
    assert nearly_named(("珍珠奶茶", "北京南站"), text) == meant


async def test_a_value_that_only_another_task_has_a_use_for_starts_that_task(bot):
    entities = [{"entity": "doctor", "value": "Patel"}, {"entity": "number", "value": 2}]
    message = ranked("first Patel, for 2", entities, inform=0.55, book=0.35)
    assert await bot.say("refill", message) == ["name?"]
    assert (bot.turn.active_loop, bot.turn.slots["doctor"]) == ("book_form", "Patel")


async def test_a_vague_message_that_was_taken_for_a_wait_gets_suggestions(bot):
    await bot.say(ranked("I need something", repair_wait=0.5, book=0.25, refill=0.1))
    assert bot.responses == ["utter_default", "utter_ask_which"]
