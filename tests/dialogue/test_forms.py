"""Forms as in Rasa, their declared checks, and the defects of Rasa's that we do not share."""

import pytest

from sportello.core.events import ConversationResumed
from sportello.core.requests import AppendEvents
from sportello.core.slots import SlotCheck
from sportello.dialogue.values import CheckFailedError, checked
from tests.support.bots import Chat, actions_of, build_bot

FILES = {
    "domain.yml": """
        intents: [order, inform, chat, stop, wait, spin, fail, pause]
        entities: [item, count]
        slots:
          item:
            type: text
            influence_conversation: false
            mappings: [{type: from_entity, entity: item}]
          count:
            type: any
            check: {min: 1, max: 9}
            mappings: [{type: from_entity, entity: count}]
          milk:
            type: any
            ask_if: {item: [tea, coffee]}
            mappings:
              - {type: from_text, conditions: [{active_loop: order_form, requested_slot: milk}]}
        forms:
          order_form: {required_slots: [item, count, milk]}
        actions: [validate_order_form, action_spin, action_fail, action_pause]
        responses:
          utter_ask_item: [text: "What?"]
          utter_ask_count: [text: "How many?"]
          utter_ask_milk: [text: "Milk?"]
          utter_done: [text: "{count} {item}"]
          utter_chat: [text: Nice., {text: Nice on REST., channel: rest}]
          utter_wait: [text: Take your time.]
          utter_default: [text: "Pardon?"]
    """,
    "data/rules.yml": """
        rules:
          - {rule: start, steps: [intent: order, action: order_form, active_loop: order_form]}
          - rule: submit
            condition: [active_loop: order_form]
            steps: [action: order_form, active_loop: null, action: utter_done]
          - rule: stop
            condition: [active_loop: order_form]
            steps: [intent: stop, action: action_deactivate_loop, active_loop: null]
          - rule: wait
            condition: [active_loop: order_form]
            steps: [intent: wait, action: utter_wait]
          - {rule: chat, steps: [intent: chat, action: utter_chat]}
          - {rule: spin, steps: [intent: spin, action: action_spin]}
          - {rule: fail, steps: [intent: fail, action: action_fail]}
          - {rule: pause, steps: [intent: pause, action: action_pause]}
    """,
    "actions.py": """
        from sportello import Invalid, action, events, validator

        @validator("item", form="order_form")
        def item(ctx, value):
            if value == "boom":
                raise RuntimeError("no stock list")
            if value == "sand":
                raise Invalid("No sand.")
            return value.lower()

        @action
        def action_spin(ctx):
            ctx.emit(events.FollowupAction("action_spin"))

        @action
        def action_fail(ctx):
            ctx.say("never sent")
            raise RuntimeError("broken")

        @action
        def action_pause(ctx):
            ctx.emit(events.ConversationPaused())
    """,
}
SORRY = "Sorry, something went wrong on my side. Please try again."


@pytest.fixture
async def bot(tmp_path):
    async with build_bot(tmp_path, FILES) as assistant:
        yield Chat(assistant)


async def test_a_form_asks_validates_and_submits(bot):
    assert await bot.say("/order") == ["What?"]
    assert await bot.say('/inform{"item": "sand"}') == ["No sand.", "What?"]
    assert await bot.say('/inform{"item": "Cake"}') == ["How many?"]
    assert await bot.say('/inform{"count": 12}') == ["It can be at most 9.", "How many?"]
    assert await bot.say('/inform{"count": "2"}') == ["2 cake"]
    assert bot.turn.active_loop is None


async def test_a_slot_is_asked_only_under_its_condition(bot):
    assert await bot.say('/order{"item": "tea", "count": 1}') == ["Milk?"]


async def test_a_general_rule_interrupts_and_the_form_asks_again(bot):
    assert await bot.say("/order", "/chat") == ["Nice on REST.", "What?"]


async def test_a_rule_can_end_the_form(bot):
    await bot.say("/order", "/stop")
    assert (actions_of(bot.turn), bot.turn.active_loop) == (["action_deactivate_loop"], None)


async def test_a_form_that_a_rule_left_waiting_still_takes_answers(bot):
    assert await bot.say("/order", "/wait") == ["Take your time."]
    assert await bot.say('/inform{"item": "cake"}') == ["How many?"]


async def test_a_value_is_not_kept_when_its_validator_fails(bot):
    assert await bot.say("/order", '/inform{"item": "boom"}') == [SORRY, "What?"]
    assert "item" not in bot.turn.slots


async def test_a_failed_action_is_recorded_and_apologised_for(bot):
    assert await bot.say("/fail") == [SORRY]
    assert "broken" in bot.turn.failures[0].error


async def test_the_bot_goes_on_after_the_action_limit(bot):
    assert await bot.say("/spin") == [SORRY]
    assert actions_of(bot.turn) == ["action_spin"] * 10
    assert await bot.say("/order") == ["What?"]


@pytest.mark.parametrize("ending", ["/restart", AppendEvents([ConversationResumed()])])
async def test_a_pause_can_be_ended(bot, ending):
    assert await bot.say("/pause", "/order") == []
    assert await bot.say(ending, "/order") == ["What?"]


async def test_a_failed_validator_and_question_bring_one_apology(tmp_path):
    files = {
        "domain.yml": """
            intents: [order]
            slots: {item: {type: any, mappings: [{type: custom}]}}
            forms: {order_form: {required_slots: [item]}}
            actions: [validate_order_form, action_ask_item]
        """,
        "data/rules.yml": """
            rules:
              - {rule: order, steps: [intent: order, action: order_form, active_loop: order_form]}
        """,
        "config.yml": "{language: en, encoder: none}",
        "actions.py": """
            from sportello import Context, action

            @action
            def validate_order_form(ctx: Context):
                raise OSError

            @action
            def action_ask_item(ctx: Context):
                raise OSError
        """,
    }
    bot = Chat(build_bot(tmp_path, files))
    assert await bot.say("/order") == [SORRY]
    assert len(bot.turn.failures) == 2


async def test_back_undoes_the_last_exchange(bot):
    await bot.say("/chat", '/order{"item": "cake"}', "/back")
    assert (bot.turn.slots, bot.turn.active_loop) == ({}, None)


@pytest.mark.parametrize(
    ("check", "value", "language", "expected"),
    [
        ({"choices": ["Low", "Very low"]}, "it's very LOW!", "en", "Very low"),
        ({"choices": ["Travel", "Rewards"]}, "travle", "en", "Travel"),
        ({"choices": ["Travel", "Rewards"]}, "the rewrads card please", "en", "Rewards"),
        ({"choices": ["大杯", "小杯"]}, "我要大杯的", "zh", "大杯"),
        ({"min": 0}, "about 1,250.5 please", "en", 1250.5),
        ({"min": 0}, "1.250,5", "it", 1250.5),
        ({"pattern": r"[A-Z]{2}\d{4}"}, "it is AB1234.", "en", "AB1234"),
        ({"date": "future"}, "2999-01-01T00:00:00+01:00", "en", "2999-01-01T00:00:00+01:00"),
    ],
)
def test_a_check_gives_the_standard_value(check, value, language, expected):
    assert checked(value, SlotCheck(**check), language) == expected


@pytest.mark.parametrize(
    ("check", "value"),
    [
        ({"choices": ["low", "high"]}, "low or high"),
        ({"choices": ["low"]}, "below"),
        ({"choices": ["small"]}, "what shall I take"),
        ({"min": 0}, "3 or 4"),
        ({"max": 5}, True),
        ({"pattern": r"\d{4}"}, "12345"),
        ({"date": "future"}, "2001-01-01T10:00:00+00:00"),
        ({"date": "past"}, "whenever"),
    ],
)
def test_a_check_refuses(check, value):
    with pytest.raises(CheckFailedError):
        checked(value, SlotCheck(**check), "en")
