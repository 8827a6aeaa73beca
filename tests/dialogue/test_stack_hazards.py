"""Ways to a submission without a clear yes, a wrong value, a lost request or a dead end."""

import shutil
from functools import cache
from pathlib import Path

import pytest

import sportello
from sportello import Message, ScriptedReader
from sportello.core.commands import AnswerQuestion, SetSlot, StartTask
from sportello.core.requests import TriggerIntent
from tests.dialogue.test_flows import chat_with
from tests.dialogue.test_stack import ACTIONS, PAY, YES, as_flows, as_forms
from tests.support.bots import Chat, build_bot

NO = "SetSlot(confirmation, false)"
CONFIG = "language: en\nencoder: none\nrepair: true\nguards: {message_length: {limit: 200}}\n"


def odd_flows():
    domain = """
        intents: [nudge, enter]
        forms: {sign_in: {required_slots: [pin]}}
        slots:
          sure: {type: bool}
          fine: {type: bool}
          cups: {type: float, initial_value: 1}
          seats: {type: categorical, values: ["2", "4", "6"]}
          tip: {type: money}
          pin: {type: text}
        actions: [action_pay, action_ask_fine]
        responses:
          utter_ask_sure: [{text: "sure?", buttons: [{title: Go, payload: /SetSlots(sure=true)}]}]
          utter_ask_cups: [text: "cups?"]
          utter_ask_pin: [text: "pin?"]
          utter_ask_tip: [{text: "tip?", buttons: [{title: "$1,000", payload: "1000"}]}]
          utter_ask_seats:
            - text: seats?
              buttons:
                - {title: "2", payload: "2"}
                - {title: "4", payload: "4"}
                - {title: "6", payload: "6"}
          utter_done: [text: "done"]
          utter_nudge: [text: nudge]
    """
    kept = "{collect: sure, ask_before_filling: true, reset_after_flow_ends: false}"
    flows = f"""
        flows:
          plain: {{description: a, steps: [collect: sure, action: utter_done]}}
          first: {{description: b, steps: [{kept}, action: action_pay, collect: pin]}}
          second: {{description: c, steps: [{kept}]}}
          broken:
            description: d
            steps: [{{collect: fine, ask_before_filling: true}}, action: utter_done]
          order: {{description: e, steps: [{{collect: cups, ask_before_filling: true}}]}}
          table: {{description: f, steps: [collect: seats, collect: tip, collect: pin]}}
          forced: {{description: g, steps: [{{collect: pin, force_slot_filling: true}}]}}
          twice:
            description: h
            steps:
              - {{id: a, collect: sure, ask_before_filling: true}}
              - set_slots: [sure: null]
              - {{id: b, collect: sure}}
              - action: utter_done
        rules:
          - {{rule: nudge, steps: [intent: nudge, action: utter_nudge]}}
          - {{rule: enter, steps: [intent: enter, action: sign_in, active_loop: sign_in]}}
    """
    actions = """
        from sportello import action

        @action
        def action_pay(ctx):
            ctx.say("paid")

        @action
        def action_ask_fine(ctx):
            raise OSError("down")
    """
    return {"domain.yml": domain, "data/flows.yml": flows, "actions.py": actions}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(written):
        files = {"config.yml": CONFIG, "actions.py": ACTIONS} | written()
        return build_bot(tmp_path_factory.mktemp("bot"), files)

    return build


@pytest.fixture(params=[as_flows, as_forms])
def trained(request, built):
    return built(request.param)


@pytest.fixture
def bot(trained):
    return chat_with(trained)


@pytest.fixture
def odd(built):
    return chat_with(built(odd_flows))


def meaning(*commands):
    return Message("words", commands=commands)


async def test_a_yes_beside_going_back_to_a_task_does_not_pass_its_read_back(bot):
    assert (await bot.say(PAY, "StartTask(book)", f"StartTask(pay); {YES}"))[-1] == "sure?"


@pytest.mark.parametrize("other", ["Skip()", "Repeat()", "Explain()"])
async def test_a_yes_with_a_second_thought_is_no_clear_yes(bot, other):
    assert (await bot.say(PAY, f"{YES}; {other}"))[-1] == "sure?"


@pytest.mark.parametrize("text", ["StartTask(pay)", f"{YES}; NotUnderstood(on Friday)"])
async def test_only_a_clear_yes_tries_again(trained, bot, text):
    (trained.folder / f"{bot.conversation_id}.action_pay").touch()
    await bot.say(PAY, YES, text)
    assert (bot.responses[-1], bot.turn.tools) == ("utter_ask_retry", [])
    assert await bot.say(YES) == ["paid 50 to Anna"]


async def test_after_a_guards_refusal_the_read_back_is_made_again(bot):
    assert (await bot.say(PAY, "x" * 300))[1:] == ["sure?"]
    assert await bot.say(YES) == ["paid 50 to Anna"]


async def test_a_yes_is_acted_on_before_the_next_request_is_asked_about(bot):
    assert (await bot.say(PAY, f"{YES}; AskWhich(book, call_off)"))[0] == "paid 50 to Anna"
    assert await bot.say("SetSlot(choice, book)") == ["doctor?"]
    await bot.say("Cancel()", PAY)
    unsure = meaning(SetSlot("confirmation", True), StartTask("book", confidence=0.5))
    assert await bot.say(unsure) == ["paid 50 to Anna", "Is this what you want: the booking?"]


async def test_a_no_beside_a_new_request_leads_to_that_request(bot):
    assert (await bot.say(PAY, f"{NO}; StartTask(book)"))[-1] == "doctor?"


async def test_a_request_with_other_values_does_not_go_back_to_the_waiting_one(bot):
    other = "StartTask(pay); SetSlot(payee, Ben); SetSlot(amount, 20)"
    assert (await bot.say(PAY, "StartTask(book)", other, YES))[0] == "paid 20 to Ben"


async def test_a_doubtful_request_beside_a_sure_one_is_said_to_be_left_out(bot):
    await bot.say(meaning(StartTask("book", confidence=0.5), StartTask("pay")))
    assert bot.responses == ["utter_left_out", "utter_ask_payee"]


async def test_a_question_does_not_swallow_the_request_after_it(odd):
    both = meaning(AnswerQuestion("nudge"), StartTask("sign_in", "enter"))
    assert await odd.say(both) == ["nudge", "pin?"]


@pytest.mark.parametrize("other", ["Wait()", "Repeat()"])
async def test_a_question_that_is_answered_does_not_stay_open(bot, other):
    assert (await bot.say("StartTask(pay)", f"SetSlot(payee, Anna); {other}"))[-1] == "amount?"


async def test_back_undoes_one_answer(bot):
    assert await bot.say("StartTask(pay)", "SetSlot(payee, Anna)", "/back") == ["payee?"]


@pytest.mark.parametrize("words", ["3pm", "31 February"])
async def test_what_names_no_day_is_no_date(bot, words):
    await bot.say("StartTask(book); SetSlot(doctor, rossi)", f"SetSlot(day, {words})")
    assert bot.responses == ["utter_invalid_date", "utter_ask_day"]


@pytest.mark.parametrize("text", ["SetSlot(amount, 5)", "/back", YES])
async def test_a_task_that_a_newer_model_lacks_is_dropped(built, bot, text):
    await bot.say("StartTask(pay)", "SetSlot(payee, Anna)")
    if text == YES:
        await bot.say("Cancel()", meaning(StartTask("pay", confidence=0.5)))
    await bot.assistant.use(built(odd_flows).model)
    await bot.say(text)
    assert not bot.turn.failures
    assert await bot.say("StartTask(order)") == ["cups?"]


async def test_a_second_click_does_not_answer_the_next_run(odd):
    await odd.say("StartTask(plain)", "/SetSlots(sure=true)")
    assert await odd.say("/SetSlots(sure=true)")
    assert await odd.say("StartTask(plain)") == ["sure?"]


async def test_another_flows_yes_does_not_pass_a_read_back(odd):
    await odd.say("StartTask(first)", "StartTask(second)", "SetSlot(sure, true)")
    assert await odd.say(YES) == ["sure?"]


async def test_going_back_does_not_lead_to_a_second_submission(odd):
    await odd.say("StartTask(first)", "SetSlot(sure, true)", "GoBack()")
    assert odd.responses == ["utter_already_done", "utter_ask_pin"]


async def test_a_read_back_that_could_not_be_made_is_not_passed(odd):
    assert "done" not in await odd.say("StartTask(broken)", "SetSlot(fine, true)")
    assert odd.responses[-1] == "utter_ask_retry"


async def test_the_slot_of_a_read_back_can_be_collected_plainly_too(odd):
    assert await odd.say("StartTask(twice)", *["SetSlot(sure, true)"] * 2) == ["done"]


async def test_a_refused_value_does_not_become_the_initial_one(odd):
    assert (await odd.say("StartTask(order)", "SetSlot(cups, lots)"))[-1] == "cups?"


async def test_a_number_picks_no_option_that_is_another_number(odd):
    assert (await odd.say("StartTask(table)", "SetSlot(seats, 3)"))[-1] == "seats?"
    await odd.say("SetSlot(seats, the last one)", "SetSlot(tip, 1)")
    assert (odd.turn.slots["seats"], odd.turn.slots["tip"]) == ("6", 1)


async def test_a_reminder_gets_past_a_step_that_forces_its_slot(odd):
    assert await odd.say("StartTask(forced)", TriggerIntent("nudge")) == ["nudge", "pin?"]


async def test_a_knowledge_question_that_is_asked_twice_is_answered_once(tmp_path):
    template = Path(sportello.__file__).with_name("templates") / "knowledge"
    trained = build_bot(shutil.copytree(template, tmp_path / "bot"), {})
    bot = chat_with(trained, ScriptedReader({}))
    assert len(await bot.say("/opening_hours", "/opening_hours", "central")) == 1


def plain_form(folder, language):
    domain = """
        intents: [go]
        entities: [time, amount-of-money]
        slots:
          day: {type: date, mappings: [{type: from_entity, entity: time}]}
          hour: {type: time, mappings: [{type: from_entity, entity: time}]}
          sum:
            type: money
            currency: USD
            mappings: [{type: from_entity, entity: amount-of-money}]
          mail: {type: email}
        forms: {book: {required_slots: [day, hour, sum, mail]}}
        responses:
          utter_ask_day: [text: day]
          utter_ask_hour: [text: hour]
          utter_ask_sum: [text: sum]
    """
    rules = """
        rules:
          - {rule: start, steps: [intent: go, action: book, active_loop: book]}
          - {rule: end, condition: [active_loop: book], steps: [action: book, active_loop: null]}
    """
    config = f"language: {language}\nencoder: none\n"
    return build_bot(folder, {"config.yml": config, "domain.yml": domain, "data/rules.yml": rules})


async def test_typed_slots_are_read_from_the_words_with_repair_off(tmp_path):
    trained = plain_form(tmp_path, "en")
    bot = Chat(trained)
    assert (await bot.say("/go", "next week"))[-1] == "day"
    assert (await bot.say("tomorrow", "Friday"))[-1] == "hour"
    assert await bot.say("10:30", "50 euros") == ["I can only take an amount in USD.", "sum"]
    await bot.say("$5", "it is a@example.com")
    assert bot.turn.slots | {"hour": "10:30", "sum": 5, "mail": "a@example.com"} == bot.turn.slots
    assert await Chat(trained, "ben").say("/go", "13 January at 3pm") == ["sum"]


async def test_a_bare_italian_hour_is_in_the_daytime(tmp_path):
    trained = plain_form(tmp_path, "it")
    hours = {"alle 3": "15:00", "alle 9 e mezza": "09:30", "alle 7 di mattina": "07:00"}
    for words, hour in hours.items():
        bot = Chat(trained, words)
        await bot.say("/go", "domani", words)
        assert bot.turn.slots["hour"] == hour


def dynamic_form():
    slot = "{{type: any, optional: true, mappings: [{{type: from_text, conditions: [{}]}}]}}"
    names = ("kind", "extra", "last")
    slots = ", ".join(
        f"{e}: " + slot.format(f"{{active_loop: f, requested_slot: {e}}}") for e in names
    )
    domain = f"""
        intents: [go]
        slots: {{{slots}}}
        forms: {{f: {{required_slots: [kind, last]}}}}
        actions: [validate_f]
        responses:
          utter_ask_kind: [text: kind]
          utter_ask_extra: [text: extra]
          utter_ask_last: [text: last]
          utter_done: [text: "{{kind}} {{extra}} {{last}}"]
    """
    steps = "[intent: go, action: f, active_loop: f, active_loop: null, action: utter_done]"
    actions = """
        from rasa_sdk import FormValidationAction

        class Validate(FormValidationAction):
            def name(self):
                return "validate_f"

            async def required_slots(self, domain_slots, dispatcher, tracker, domain):
                orders = {"a": ["kind", "extra", "last"], "z": ["kind", "last", "extra"]}
                return orders.get(tracker.get_slot("kind"), domain_slots)
    """
    stories = f"stories: [{{story: a, steps: {steps}}}]"
    return {"domain.yml": domain, "data/stories.yml": stories, "actions.py": actions}


@pytest.mark.filterwarnings("ignore:No method 'extract_extra'")
@pytest.mark.parametrize(
    ("messages", "reply"),
    [
        ("a|x|y", "a x y"),
        ("a|x|Cancel()|/go|a", "extra"),
        ("a|x|y|/go|a", "extra"),
        ("a|x|GoBack()", "extra"),
        ("a|Explain()|GoBack()|b|y", "b None y"),
        ("a|x|SetSlot(extra, q)|y", "a q y"),
        ("z|Skip()|x", "z x None"),
    ],
)
async def test_a_slot_that_only_a_validator_requires_is_repaired_too(built, messages, reply):
    script = {each: [each] for each in messages.split("|") if "(" in each}
    bot = chat_with(built(dynamic_form), ScriptedReader(script))
    assert (await bot.say("/go", *messages.split("|")))[-1] == reply


async def test_values_that_change_after_a_failure_are_submitted(trained, bot):
    (trained.folder / f"{bot.conversation_id}.action_receipt").touch()
    assert await bot.say(PAY, YES, "SetSlot(amount, 60)", YES) == ["paid 60 to Anna"]
