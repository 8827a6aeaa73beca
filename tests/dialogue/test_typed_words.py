"""The stack's behaviours from typed words, with the learned reader and no example sentences."""

import shutil
from datetime import date, timedelta
from pathlib import Path
from uuid import uuid4

import pytest

import sportello
from sportello.cli.init import Template, copy_template
from tests.support.bots import Chat


@pytest.fixture(scope="module")
def clinic_bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clinic")
    shutil.copytree(Path(__file__).with_name("clinic"), folder, dirs_exist_ok=True)
    return sportello.train(folder), folder


@pytest.fixture(scope="module")
def bank_bot(tmp_path_factory):
    copy_template(Template.BANK, folder := tmp_path_factory.mktemp("bank"))
    return sportello.train(folder), folder


@pytest.fixture
def clinic(clinic_bot):
    return Chat(sportello.Assistant(clinic_bot[0], folder=clinic_bot[1]), uuid4().hex)


@pytest.fixture
def bank(bank_bot):
    return Chat(sportello.Assistant(bank_bot[0], folder=bank_bot[1]), uuid4().hex)


async def test_yes_please_cancel_submits_a_cancellation_and_the_second_request_follows(clinic):
    await clinic.say("cancel my appointment and book a new one", "the 20th", "yes please cancel")
    assert clinic.responses == ["utter_visit_cancelled", "utter_ask_doctor"]


async def test_a_booking_in_peoples_words(clinic):
    await clinic.say("I'd like to book an appointment", "the second one")
    await clinic.say("not tomorrow, the day after", "10:30", "same as last time")
    assert clinic.responses[-1] == "utter_ask_patient"
    await clinic.say("my mum, Rosa Bianchi", "check-up", "is Dr Verdi in on Friday?")
    day = (date.today() + timedelta(days=2)).isoformat()
    assert clinic.turn.slots == {
        **{"doctor": "Dr Bianchi", "day": day, "hour": "10:30"},
        **{"patient": "Rosa Bianchi", "reason": "check-up"},
    }
    assert await clinic.say("yes") == ["Booked."]


@pytest.mark.parametrize("text", ["any day except Tuesday", "I don't know yet"])
async def test_what_settles_no_day_sets_none(clinic, text):
    await clinic.say("I'd like to book an appointment", "Rossi", text)
    assert clinic.turn.slots == {"doctor": "Dr Rossi"}


async def test_an_unrelated_message_starts_nothing(clinic):
    await clinic.say("who won the match last night")
    assert clinic.turn.active_loop is None


async def test_two_transfers_in_one_message_are_both_made(bank):
    assert (await bank.say("send 50 to Anna and 20 to Ben", "yes"))[
        0
    ] == "I have sent $50.00 to Anna."
    assert await bank.say("yes") == ["I have sent $20.00 to Ben."]


async def test_a_day_or_a_currency_that_has_no_place_is_not_dropped_in_silence(bank):
    await bank.say("send 50 to Anna next Friday")
    assert bank.responses == ["utter_left_out", "utter_confirm_transfer"]
    await bank.say("never mind", "send 50 euros to Anna")
    assert bank.responses == ["utter_invalid_currency", "utter_ask_transfer_amount"]


@pytest.mark.parametrize("text", ["is Ben one of my payees?", "is there a limit of 1000 dollars?"])
async def test_a_question_about_a_value_changes_nothing(bank, text):
    assert await bank.say("send 75 to Anna", text, "yes") == ["I have sent $75.00 to Anna."]


@pytest.mark.parametrize("text", ["yeah no, cancel it", "yes, no", "ok, never mind", "sure, maybe"])
async def test_a_yes_that_is_taken_back_sends_nothing(bank, text):
    said = await bank.say("send 75 to Anna", text)
    assert not any("I have sent" in each for each in said)


async def test_a_bare_figure_at_the_read_back_corrects_the_amount(bank):
    assert await bank.say("send 75 to Anna", "actually 900", "yes") == [
        "I have sent $900.00 to Anna."
    ]


@pytest.mark.parametrize("day", ["in three days", "10 days from now"])
async def test_a_count_of_days_names_no_hour(clinic, day):
    await clinic.say("I'd like to book an appointment", "Rossi", day)
    assert clinic.responses == ["utter_ask_hour"]


async def test_the_day_after_counts_from_the_day_that_it_corrects(clinic):
    await clinic.say("I'd like to book an appointment", "Rossi", "5 June 2031", "10:30")
    await clinic.say("Rosa Bianchi", "check-up", "no, make it the day after")
    assert clinic.turn.slots["day"] == "2031-06-06"


@pytest.mark.parametrize("period", ["from 3 to 7 June 2031", "3-7 June 2031"])
async def test_a_period_fills_two_days(clinic, period):
    await clinic.say("I need to move my appointment", period)
    assert clinic.turn.reply_text == "Moved from Tuesday, June 3, 2031 to Saturday, June 7, 2031."


async def test_a_request_to_cancel_something_else_sets_the_task_aside(clinic):
    await clinic.say("I'd like to book an appointment", "Rossi")
    await clinic.say("actually I want to cancel my other appointment first", "14 jan", "yes")
    assert clinic.responses == ["utter_visit_cancelled", "utter_ask_resume"]


async def test_a_button_can_be_named_before_it_is_shown(clinic):
    await clinic.say("cancel my appointment with Rossi")
    assert clinic.turn.slots == {"visit": "A1"}


async def test_words_after_a_no_are_not_stored_as_they_stand(clinic):
    await clinic.say("cancel my appointment", "2", "no wait the other one")
    assert clinic.turn.slots.get("visit") in {"A1", "A2", None}


async def test_a_chosen_doctor_is_not_the_patient_too(clinic):
    await clinic.say("i want to book dr bianchi on 27 january 2031 at 10am")
    assert clinic.responses == ["utter_ask_patient"]


async def test_an_ok_that_leads_up_to_something_else_books_nothing(clinic):
    await clinic.say("I'd like to book an appointment", "Rossi", "5 June 2031", "10:30")
    await clinic.say("Rosa Bianchi", "check-up", "ok its back pain")
    assert "utter_booked" not in clinic.responses


@pytest.mark.parametrize(
    "text",
    [
        "ok is there a fee",
        "yes if it's free",
        "sure, as long as there is no fee",
        "yes but when will it arrive?",
        "ok what's my balance",
        "i also have to pay my credit card",
    ],
)
async def test_a_yes_that_is_put_off_or_has_a_condition_sends_nothing(bank, text):
    said = await bank.say("send 75 to Anna", text)
    assert not any("I have sent" in each for each in said)


@pytest.mark.parametrize(
    "text", ["Yes. When will it arrive?", "ok, send it", "alright, that is good"]
)
async def test_a_firm_yes_sends_whatever_follows(bank, text):
    assert "I have sent $75.00 to Anna." in await bank.say("send 75 to Anna", text)


async def test_a_cancellation_is_neither_made_nor_dropped_on_words_that_may_mean_either(clinic):
    await clinic.say("cancel my appointment", "2", "cancel it")
    assert clinic.responses[-1] in {"utter_ask_is_cancelled", "utter_visit_cancelled"}
    await clinic.say("/restart", "cancel my appointment", "2", "ok keep it then")
    assert "utter_visit_cancelled" not in clinic.responses


async def test_free_text_never_drops_the_task_without_a_word_of_cancelling(clinic):
    await clinic.say("I'd like to book an appointment", "Rossi", "5 June 2031", "10:30")
    await clinic.say("Rosa Bianchi", "a cough that wont go away")
    assert clinic.turn.slots["patient"] == "Rosa Bianchi"


async def test_text_that_is_typed_again_is_offered_as_the_answer(clinic):
    await clinic.say("I'd like to book an appointment", "Rossi", "5 June 2031", "10:30")
    await clinic.say("good morning", "good morning", "yes")
    assert clinic.turn.slots["patient"] == "good morning"


async def test_the_whole_thing_is_no_cancellation(bank):
    await bank.say("pay my Travel card", "the whole thing")
    assert bank.turn.slots["card"] == "Travel"


async def test_slips_in_a_request_and_in_a_day_are_forgiven(clinic):
    await clinic.say("i wnat to make an appoinment", "Rossi", "tommorow")
    assert clinic.turn.slots["day"] == (date.today() + timedelta(days=1)).isoformat()


async def test_one_option_is_ruled_out_and_another_named(clinic):
    await clinic.say("I'd like to book an appointment", "not rossi again please, ill try verdi")
    assert clinic.turn.slots == {"doctor": "Dr Verdi"}


async def test_not_wanting_to_cancel_starts_no_cancellation(clinic):
    await clinic.say("i dont want to cancel, i just need a different day for my appointment")
    assert clinic.responses != ["utter_ask_visit"]


async def test_an_answer_takes_a_task_up_even_if_the_request_was_asked_back(clinic):
    await clinic.say("can i reschedule my appointment", "it's on 14 January 2031")
    assert clinic.turn.slots == {"old_day": "2031-01-14"}


@pytest.mark.parametrize(
    "text", ["the whole thing, clear it", "you dont take a cut on this do you"]
)
async def test_a_task_is_not_dropped_on_one_readers_guess(bank, text):
    await bank.say("pay my Travel card", text)
    assert bank.turn.slots["card"] == "Travel"


async def test_one_of_several_things_is_no_amount(bank):
    await bank.say("can i make a payment on one of my cards")
    assert "amount" not in bank.turn.slots
