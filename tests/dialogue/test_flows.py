"""Flows on the stack, with the commands written out."""

from uuid import uuid4

import pytest

from sportello import Assistant, Message, ScriptedReader
from sportello.core.commands import SetSlot, parse_command
from tests.support.bots import Chat, build_bot

FILES = {
    "domain.yml": """
        slots:
          payee: {type: text}
          amount: {type: float}
          sure: {type: bool}
          size: {type: categorical, values: [small, large]}
          pin: {type: text}
          code:
            type: text
            validation: {rejections: [{if: 'slots.code = "000"', utter: utter_bad_code}]}
          member: {type: bool, initial_value: false, mappings: [{type: controlled}]}
        actions: [action_send, action_ask_size, validate_pin]
        responses:
          utter_ask_payee: [text: "payee?"]
          utter_ask_amount: [text: "amount?"]
          utter_ask_pin: [text: "pin?"]
          utter_ask_code: [text: "code?"]
          utter_ask_sure:
            - text: "{amount} to {payee}?"
              buttons: [{title: "Yes", payload: /SetSlots(sure=true)}]
          utter_too_much: [text: too much]
          utter_bad_code: [text: bad code]
          utter_not_sent: [text: not sent]
          utter_balance: [text: balance]
          utter_ordered: [text: "one {size}"]
          utter_lounge: [text: lounge]
    """,
    "data/flows.yml": """
        flows:
          send:
            name: the transfer
            description: Send money
            steps:
              - collect: payee
              - collect: amount
                rejections: [{if: slots.amount > 500, utter: utter_too_much}]
              - collect: sure
                ask_before_filling: true
                next:
                  - {if: slots.sure, then: [{action: action_send, next: END}]}
                  - else: [{action: utter_not_sent, next: END}]
          balance: {description: Show the balance, steps: [action: utter_balance]}
          order:
            description: Order a drink
            persisted_slots: [size]
            steps: [collect: size, call: sign_in, action: utter_ordered, link: balance]
          sign_in:
            description: Sign in
            if: "false"
            steps: [{collect: pin, force_slot_filling: true}]
          join:
            description: Join the club
            steps: [collect: code, set_slots: [member: true]]
            persisted_slots: [member]
          lounge: {description: Enter the lounge, if: slots.member, steps: [action: utter_lounge]}
          gift: {description: Send a voucher, steps: [collect: payee, collect: code]}
          spin:
            description: Never end
            steps: [{id: again, collect: code}, {noop: true, next: again}]
          insist:
            description: Ask for ever
            steps: [{id: again, collect: code, next: again}]
    """,
    "actions.py": """
        from sportello import action

        @action
        def action_send(ctx):
            ctx.say(f"sent {ctx.slots['amount']:g} to {ctx.slots['payee']}")

        @action
        def action_ask_size(ctx):
            ctx.say("size?")

        @action
        def validate_pin(ctx):
            if len(ctx.slots["pin"]) != 4:
                ctx.say("four digits")
                ctx.set_slot("pin", None)
    """,
}
MORE = "Is there anything else I can do for you?"
TO_READ_BACK = "StartTask(send); SetSlot(payee, Ben); SetSlot(amount, 50)"


class Literal(ScriptedReader):
    """A message is its own commands."""

    async def read(self, situation, message):
        return [parse_command(each) for each in message.text.split(";")]


def chat_with(trained, reader=None):
    assistant = Assistant(trained.model, folder=trained.folder, reader=reader or Literal({}))
    return Chat(assistant, uuid4().hex)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return build_bot(tmp_path_factory.mktemp("flows"), FILES)


@pytest.fixture
def bot(trained):
    return chat_with(trained)


async def test_a_flow_collects_branches_and_resets_its_slots(bot):
    assert await bot.say("StartTask(send)") == ["payee?"]
    assert bot.turn.active_loop == "send"
    assert await bot.say("SetSlot(payee, Ben)", "SetSlot(amount, fifty)") == ["50.0 to Ben?"]
    assert await bot.say("/SetSlots(sure=true)") == ["sent 50 to Ben", MORE]
    assert (bot.turn.slots, bot.turn.active_loop) == ({"member": False}, None)


async def test_a_plain_no_to_the_read_back_takes_the_other_branch(bot):
    assert await bot.say(TO_READ_BACK, "SetSlot(sure, false)") == ["not sent", MORE]


@pytest.mark.parametrize("answer", ["true", "false"])
async def test_a_new_value_at_the_read_back_is_read_back_again(bot, answer):
    await bot.say(TO_READ_BACK, f"SetSlot(sure, {answer}); SetSlot(amount, 60)")
    assert bot.responses == ["utter_corrected_previous_input", "utter_ask_sure"]
    assert await bot.say("SetSlot(sure, true)") == ["sent 60 to Ben", MORE]


@pytest.mark.parametrize("early", ["SetSlot(sure, true)", "/SetSlots(sure=true)"])
async def test_a_read_back_cannot_be_answered_before_it_is_made(bot, early):
    await bot.say("StartTask(send); SetSlot(payee, Ben)", early)
    assert await bot.say("SetSlot(amount, 5)") == ["5.0 to Ben?"]


async def test_rejections_and_types_refuse_a_value(bot):
    await bot.say("StartTask(send); SetSlot(payee, Ben)")
    assert await bot.say("SetSlot(amount, 900)") == ["too much", "amount?"]
    await bot.say("SetSlot(amount, lots)")
    assert bot.responses == ["utter_float_slot_rejection", "utter_ask_amount"]
    assert await bot.say("StartTask(join); SetSlot(code, '000')") == ["bad code", "code?"]


async def test_a_value_refused_out_of_turn_is_asked_for_at_once(bot):
    assert await bot.say("StartTask(gift); SetSlot(code, '000')") == ["bad code", "code?"]
    assert await bot.say("SetSlot(code, '000')") == ["bad code", "code?"]
    assert await bot.say("SetSlot(code, 123)") == ["payee?"]
    assert await bot.say("SetSlot(payee, Ben)") == [MORE]


async def test_call_link_and_the_actions_that_ask_and_validate(bot):
    assert await bot.say("StartTask(order)") == ["size?"]
    assert await bot.say("SetSlot(size, LARGE)") == ["pin?"]
    assert await bot.say("SetSlot(pin, 12)") == ["four digits", "pin?"]
    assert await bot.say("SetSlot(pin, 1234)") == ["one large", "balance", MORE]
    assert bot.turn.slots == {"size": "large", "member": False}


async def test_a_step_that_forces_its_slot_takes_no_other_command(bot):
    await bot.say("StartTask(order); SetSlot(size, small)", "StartTask(balance); Cancel()")
    assert bot.responses == ["utter_ask_rephrase", "utter_ask_pin"]


async def test_a_guard_holds_against_any_reader_and_a_typed_payload(bot):
    await bot.say("/SetSlots(member=true)", "SetSlot(member, true)", "StartTask(lounge)")
    assert bot.responses == ["utter_ask_rephrase"]
    joining = "StartTask(join); SetSlot(code, 7)"
    assert await bot.say(joining, "StartTask(lounge)") == ["lounge", MORE]


async def test_another_flow_interrupts_and_the_first_goes_on(bot):
    replies = await bot.say("StartTask(send); SetSlot(payee, Ben)", "StartTask(balance)")
    assert replies == ["balance", "Back to the transfer.", "amount?"]


async def test_starting_a_flow_that_waits_goes_back_to_it(bot):
    await bot.say("StartTask(send); SetSlot(payee, Ben)", "StartTask(join)")
    assert await bot.say("StartTask(send)") == ["amount?"]
    assert (await bot.say("Cancel()"))[1:] == ["Back to join.", "code?"]


@pytest.mark.parametrize(
    ("command", "responses"),
    [
        ("Cancel()", ["utter_flow_cancelled_rasa", "utter_can_do_something_else"]),
        ("Skip()", ["utter_skip_question_answer", "utter_ask_amount"]),
        ("GoBack()", ["utter_ask_payee"]),
        ("Repeat()", ["utter_ask_amount"]),
        ("Explain()", ["utter_explain", "utter_ask_amount"]),
        ("SmallTalk()", ["utter_cannot_handle", "utter_ask_amount"]),
        ("HandOver()", ["utter_human_handoff_not_available", "utter_ask_amount"]),
        ("AnswerQuestion()", ["utter_no_knowledge_base", "utter_ask_amount"]),
        ("NotUnderstood()", ["utter_ask_rephrase", "utter_ask_amount"]),
    ],
)
async def test_each_command_has_its_pattern(bot, command, responses):
    await bot.say("StartTask(send); SetSlot(payee, Ben)", command)
    assert bot.responses == responses


async def test_two_flows_that_fit_are_offered(bot):
    assert await bot.say("AskWhich(send, balance)") == ["Which do you mean: the transfer, balance?"]
    assert await bot.say("SetSlot(choice, the second one)") == ["balance", MORE]


async def test_a_flow_that_loops_without_waiting_is_stopped(bot):
    await bot.say("StartTask(spin); SetSlot(code, 1)")
    assert "loops without waiting" in bot.turn.failures[0].error
    assert await bot.say("StartTask(balance)") == ["balance", MORE]


async def test_a_step_that_leads_to_itself_asks_again(bot):
    asked = await bot.say("StartTask(insist)")
    assert await bot.say("SetSlot(code, 1)") == asked
    assert not bot.turn.failures


async def test_the_record_shows_the_commands_the_step_and_the_stack(bot):
    await bot.say("StartTask(send); SetSlot(payee, Ben)")
    steps = {step.kind: step for step in bot.turn.steps}
    assert steps["read"].detail["commands"][0] == {
        **{"command": "start_task", "task": "send", "confidence": 1.0, "reader": "scripted"}
    }
    assert (steps["flow"].detail["slot"], steps["flow"].place) == ("amount", "data/flows.yml:7")
    assert [each["task"] for each in steps["stack"].detail["frames"]] == ["send"]


async def test_without_a_reader_buttons_and_plain_answers_are_enough(trained):
    bot = chat_with(trained, ScriptedReader({}))
    assert await bot.say("/StartFlow(send)", "Ben", "it is 20") == ["20.0 to Ben?"]
    assert await bot.say("go back") == ["amount?"]
    assert await bot.say("30", "yes please") == ["sent 30 to Ben", MORE]


async def test_a_projects_own_pattern_can_ask_before_a_correction(tmp_path):
    own = """
        flows:
          pattern_correction:
            description: Ask first
            steps:
              - collect: change_it
                next:
                  - {if: slots.change_it, then: [{action: action_correct_flow_slot, next: END}]}
                  - else: END
    """
    domain = FILES["domain.yml"].replace(
        "  slots:\n", "  slots:\n          change_it: {type: bool}\n"
    )
    domain += """      utter_ask_change_it:
            - text: "{{ context.corrected_slots.payee }}?"
              metadata: {template: jinja}
    """
    bot = chat_with(build_bot(tmp_path, FILES | {"data/own.yml": own, "domain.yml": domain}))
    assert await bot.say(TO_READ_BACK, "SetSlot(payee, Al)", "SetSlot(payee, Jo)") == ["Jo?"]
    assert await bot.say("SetSlot(change_it, false)") == ["50.0 to Ben?"]
    assert await bot.say("SetSlot(payee, Al)", "SetSlot(change_it, true)") == ["50.0 to Al?"]

    await bot.say("SetSlot(payee, Jo)")
    doubtful = Message("Kim?", commands=[SetSlot("payee", "Kim", confidence=0.5)])
    turn = await bot.assistant.handle(bot.turn.conversation_id, doubtful)
    assert [each.response for each in turn.replies] == ["utter_ask_is_change"]
    assert await bot.say("SetSlot(confirmation, true)") == ["Kim?"]


async def test_a_flow_that_a_newer_model_has_changed_begins_again(bot, tmp_path):
    await bot.say("StartTask(send); SetSlot(payee, Ben)")
    flows = FILES["data/flows.yml"].replace(
        "- collect: amount", "- id: sum\n                collect: amount"
    )
    await bot.assistant.use(build_bot(tmp_path, FILES | {"data/flows.yml": flows}).model)
    await bot.say("SetSlot(amount, 5)")
    assert (bot.responses[0], bot.turn.active_loop) == ("utter_inform_code_change", None)
    assert "payee" not in bot.turn.slots
