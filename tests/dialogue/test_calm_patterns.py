"""What CALM projects do in patterns of their own, and what they expect of their router."""

import pytest

from sportello import ScriptedReader
from tests.dialogue.test_flows import chat_with
from tests.support.bots import build_bot

FILES = {
    "config.yml": "encoder: none\npipeline: [name: LLMBasedRouter]",
    "domain.yml": """
        slots:
          payee: {type: text}
          note: {type: text}
          kept: {type: text, shared_for_coexistence: true}
        responses:
          utter_ask_payee: [text: "payee?"]
          utter_why_payee: [text: "The payee? For the law."]
          utter_payment_sent: [text: Your payment was sent.]
          utter_payment_failed: [text: Your payment failed.]
          utter_opening_hours: [text: Our opening hours are nine to five.]
    """,
    "actions.py": "FAILURE = 'utter_payment_failed'",
    "data/flows.yml": """
        flows:
          pay:
            description: Pay
            persisted_slots: [note, kept]
            steps: [collect: payee, set_slots: [note: a, kept: b], action: utter_payment_sent]
          check: {description: Check, steps: [noop: true]}
          pattern_search: {steps: [action: action_trigger_chitchat]}
          pattern_clarification: {steps: [action: action_clarify_flows, link: pay]}
          pattern_completed: {steps: [action: action_reset_routing]}
    """,
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return build_bot(tmp_path_factory.mktemp("calm"), FILES)


@pytest.mark.parametrize(
    ("text", "response"),
    [
        ("what are your opening hours?", "utter_opening_hours"),
        ("is it raining?", "utter_cannot_handle"),
        ("was my payment sent?", "utter_cannot_handle"),
        ("your payment failed", "utter_cannot_handle"),
    ],
)
async def test_chitchat_says_a_like_response_but_never_one_of_a_task(trained, text, response):
    bot = chat_with(trained, ScriptedReader({text: ["AnswerQuestion()"]}))
    await bot.say(text)
    assert bot.responses == [response]


async def test_a_clarification_may_choose_for_the_person(trained):
    assert await chat_with(trained).say("AskWhich(pay, check)") == ["payee?"]


async def test_resetting_the_route_keeps_only_shared_slots(trained):
    bot = chat_with(trained)
    await bot.say("StartTask(pay)")
    assert bot.turn.slots == {"route_session_to_calm": True}
    await bot.say("SetSlot(payee, Ben)")
    assert bot.turn.slots == {"kept": "b"}


async def test_a_free_response_about_the_question_explains_it(trained):
    bot = chat_with(trained)
    await bot.say("StartTask(pay)", "Explain()")
    assert bot.responses == ["utter_why_payee", "utter_ask_payee"]
