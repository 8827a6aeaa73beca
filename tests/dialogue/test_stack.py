"""What the stack does with commands, in flows and forms alike."""

import random
import shutil
from copy import copy
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

import sportello
from sportello import ScriptedReader
from sportello.core.commands import Cancel, SetSlot, StartTask
from sportello.core.section import Section
from tests.dialogue.test_flows import chat_with
from tests.support.bots import build_bot

DOMAIN = """
    intents: [pay, book, call_off, inform]
    entities: [doctor]
    slots:
      payee: {type: person}
      amount: {type: money, currency: USD}
      doctor: {type: text, influence_conversation: false, mappings: [DOCTOR]}
      day: {type: date}
      hour: {type: time}
      mail: {type: email}
      confirmation: {type: bool, influence_conversation: false, mappings: SURE}
    actions: [action_pay, action_receipt]
    responses:
      utter_ask_payee: [text: "payee?"]
      utter_ask_amount: [text: "amount?"]
      utter_ask_day: [text: "day?"]
      utter_ask_mail: [text: "mail?"]
      utter_ask_hour: [{text: "hour?", buttons: [{title: "10:30", payload: "10:30"}]}]
      utter_ask_doctor:
        - text: doctor?
          buttons:
            - {title: Dr Rossi, payload: '/inform{{"doctor": "rossi"}}'}
            - {title: Dr Bianchi, payload: '/inform{{"doctor": "bianchi"}}'}
            - {title: Dr Verdi, payload: '/inform{{"doctor": "verdi"}}'}
      utter_ask_confirmation: [text: "sure?"]
      utter_ask_confirm: [text: "sure?"]
      utter_booked: [text: "{doctor}, {day}, {hour}"]
      utter_called_off: [text: called off]
"""
TASKS = {
    "pay": ("the payment", ["payee", "amount"], ["action_pay", "action_receipt"]),
    "book": ("the booking", ["doctor", "day", "hour"], ["utter_booked"]),
    "call_off": ("the cancellation", ["mail"], ["utter_called_off"]),
}
ACTIONS = """
    from pathlib import Path
    from sportello import action

    def attempt(ctx):
        with Path(__file__).with_name(ctx.conversation_id).open("a") as log:
            print(ctx.action_name, ctx.idempotency_key, file=log)
        fault = Path(__file__).with_name(f"{ctx.conversation_id}.{ctx.action_name}")
        if fault.exists():
            fault.unlink()
            raise OSError("down")

    @action
    def action_pay(ctx):
        attempt(ctx)
        ctx.say(f"paid {ctx.slots['amount']} to {ctx.slots['payee']}")

    @action
    def action_receipt(ctx):
        attempt(ctx)
"""
YES = "SetSlot(confirmation, true)"
PAY = "StartTask(pay); SetSlot(payee, Anna); SetSlot(amount, 50)"


def steps_to_end(actions):
    return [*({"action": each} for each in actions[:-1]), {"action": actions[-1], "next": "END"}]


def as_flows():
    flows = {
        name: {
            "name": title,
            "description": title,
            "steps": [
                *({"collect": slot} for slot in slots),
                {
                    "collect": "confirmation",
                    "ask_before_filling": True,
                    "next": [
                        {
                            "if": "slots.confirmation",
                            "then": steps_to_end(actions),
                        },
                        {"else": steps_to_end(["utter_called_off"])},
                    ],
                },
            ],
        }
        for name, (title, slots, actions) in TASKS.items()
    }
    doctor = "{type: from_llm}, {type: from_entity, entity: doctor}"
    domain = DOMAIN.replace("DOCTOR", doctor).replace("SURE", "[type: from_llm]")
    return {"domain.yml": domain, "data/flows.yml": str({"flows": flows})}


def as_forms():
    forms, rules = {}, []
    for name, (title, slots, actions) in TASKS.items():
        forms[name] = {"title": title, "confirm": True, "required_slots": slots}
        start = [{"intent": name}, {"action": name}, {"active_loop": name}]
        end = [{"action": name}, {"active_loop": "NULL"}, *({"action": e} for e in actions)]
        rules.append({"rule": name, "steps": start})
        rules.append({"rule": f"end {name}", "condition": [{"active_loop": name}], "steps": end})
    domain = DOMAIN.replace("DOCTOR", "{type: from_entity, entity: doctor}").replace("SURE", "[]")
    domain = domain.replace("      confirmation: {", "      unused: {") + f"    forms: {forms}\n"
    return {"domain.yml": domain, "data/rules.yml": str({"rules": rules}).replace("'NULL'", "null")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(written):
        config = {
            "config.yml": "language: en\nencoder: none\nrepair: true\n",
            "actions.py": ACTIONS,
        }
        return build_bot(tmp_path_factory.mktemp("bot"), written() | config)

    return build


@pytest.fixture(params=[as_flows, as_forms])
def trained(request, built):
    return built(request.param)


@pytest.fixture
def bot(trained):
    return chat_with(trained)


def switched(trained, **switches):
    model = copy(trained.model)
    settings = Section(data=model.config.settings.data | {"repair": switches})
    model.config = model.config.model_copy(update={"settings": settings})
    return chat_with(SimpleNamespace(model=model, folder=trained.folder))


def statuses(turn):
    steps = (each for each in turn.steps if each.kind in {"form", "flow"} and each.name == "pay")
    return {each.detail["status"].replace("completed", "finished") for each in steps}


async def test_a_yes_submits_a_task_that_cancels_something(bot):
    await bot.say("StartTask(call_off); SetSlot(mail, it is a@example.com)")
    assert bot.turn.slots["mail"] == "a@example.com"
    assert await bot.say(f"{YES}; Cancel()") == ["sure?"]
    assert await bot.say(YES) == ["called off"]


async def test_dropping_a_task_says_which_and_that_nothing_changed(bot):
    assert await bot.say("StartTask(call_off)", "Cancel()") == [
        "All right, I have dropped the cancellation. Nothing was changed."
    ]


async def test_two_requests_are_done_in_order(bot):
    await bot.say(f"{PAY}; StartTask(pay); SetSlot(amount, 20); SetSlot(payee, Ben)")
    assert await bot.say(YES) == ["paid 50 to Anna", "sure?"]
    assert await bot.say(YES) == ["paid 20 to Ben"]
    await bot.say("StartTask(call_off); StartTask(book)", "SetSlot(mail, a@example.com)")
    assert await bot.say(YES) == ["called off", "doctor?"]


async def test_after_a_yes_the_next_request_waits_its_turn(bot):
    assert await bot.say(PAY, f"{YES}; StartTask(book)") == ["paid 50 to Anna", "doctor?"]


@pytest.mark.parametrize("detail", ["NotUnderstood(next Friday)", "SetSlot(day, next Friday)"])
async def test_a_detail_without_a_slot_is_said_to_be_left_out(bot, detail):
    left_out, question = await bot.say(f"{PAY}; {detail}")
    assert ('"next Friday"' in left_out, question) == (True, "sure?")
    assert (await bot.say(f"{YES}; {detail}"))[-1] == "sure?"


async def test_another_currency_is_neither_converted_nor_dropped(bot):
    replies = await bot.say("StartTask(pay); SetSlot(payee, Anna); SetSlot(amount, 50 euros)")
    assert replies == ["I can only take an amount in USD.", "amount?"]
    assert await bot.say("SetSlot(amount, $1,250.50)", YES) == ["paid 1250.5 to Anna"]


@pytest.mark.parametrize("words", ["the second one", "2", "bianchi please", "Dr Bianchi"])
async def test_an_option_is_chosen_by_position_or_by_part_of_its_label(trained, words):
    for bot, text in [
        (chat_with(trained), f"SetSlot(doctor, {words})"),
        (chat_with(trained, ScriptedReader({"StartTask(book)": [StartTask("book")]})), words),
    ]:
        assert await bot.say("StartTask(book)", text) == ["day?"]
        assert bot.turn.slots == {"doctor": "bianchi"} | bot.turn.slots
        assert "day" not in bot.turn.slots


@pytest.mark.parametrize("failing", ["action_pay", "action_receipt"])
@pytest.mark.parametrize("again", [YES, "try again"])
async def test_a_failed_submission_stays_open_and_is_tried_with_the_same_key(
    trained, failing, again
):
    bot = chat_with(trained, ScriptedReader({each: each.split(";") for each in (PAY, YES)}))
    log = trained.folder / bot.conversation_id
    log.with_suffix(f".{failing}").touch()
    await bot.say(PAY, YES)
    assert bot.responses[-2:] == ["utter_apology", "utter_ask_retry"]
    assert "failed" in statuses(bot.turn) and "finished" not in statuses(bot.turn)
    assert (bot.turn.active_loop, bot.turn.slots["amount"]) == ("pay", 50)

    await bot.say(again)
    assert "finished" in statuses(bot.turn)
    calls = log.read_text().splitlines()
    assert (len(calls), len(set(calls))) == (3, 2)
    await bot.say(PAY, YES)
    assert len(set(log.read_text().splitlines())) == 4


@pytest.mark.parametrize("slot", ["day", "hour"])
async def test_one_message_fills_a_day_and_an_hour(bot, slot):
    await bot.say(
        "StartTask(book); SetSlot(doctor, rossi)", f"SetSlot({slot}, 13 January 2099 at 3pm)"
    )
    assert (bot.turn.slots["day"], bot.turn.slots["hour"]) == ("2099-01-13", "15:00")
    assert await bot.say(YES) == ["rossi, Tuesday, January 13, 2099, 3:00 PM"]


@pytest.mark.parametrize(
    ("words", "hour"),
    [("10:30", "10:30"), ("7", "19:00"), ("half past 9", "09:30"), ("8 in the evening", "20:00")],
)
async def test_an_hour_is_read_as_people_mean_it(bot, words, hour):
    await bot.say("StartTask(book); SetSlot(doctor, rossi); SetSlot(day, tomorrow)")
    await bot.say(f"SetSlot(hour, {words})")
    tomorrow = (date.today() + timedelta(days=1)).isoformat()
    assert (bot.turn.slots["day"], bot.turn.slots["hour"]) == (tomorrow, hour)


async def test_more_than_one_day_is_asked_to_be_narrowed(bot):
    await bot.say("StartTask(book); SetSlot(doctor, rossi)", "SetSlot(day, next week)")
    assert bot.responses == ["utter_narrow_date", "utter_ask_day"]


async def test_what_is_doubtful_is_asked_back(trained):
    script = {
        "pay?": [StartTask("pay", confidence=0.6)],
        "Rosa?": [SetSlot("payee", "Rosa Bianchi", confidence=0.6)],
        "5": [SetSlot("amount", 5)],
        "stop?": [Cancel(confidence=0.6)],
        "yes?": [replace(SetSlot("confirmation", True), confidence=0.6)],
    }
    bot = chat_with(trained, ScriptedReader(script))
    assert await bot.say("pay?") == ["Is this what you want: the payment?"]
    assert await bot.say("yes", "Rosa?") == ["Rosa Bianchi, is that right?"]
    assert await bot.say("no") == ["All right.", "payee?"]
    assert await bot.say("Rosa?", "/affirm", "5", "stop?") == ["Shall I drop the payment?"]
    assert await bot.say("no", "yes?") == ["sure?"]
    assert await bot.say("yes") == ["paid 5 to Rosa Bianchi"]


async def test_a_task_that_was_set_aside_is_offered_with_its_values(bot):
    await bot.say(PAY, "StartTask(call_off); SetSlot(mail, a@example.com)")
    assert await bot.say(YES) == ["called off", "Shall we go back to the payment?"]
    assert await bot.say(YES) == ["sure?"]
    assert await bot.say(YES) == ["paid 50 to Anna"]


@pytest.mark.parametrize(
    ("switch", "command", "response"),
    [
        ("correct", "SetSlot(payee, Ben)", "utter_corrected"),
        ("questions", "AnswerQuestion()", "utter_no_knowledge_base"),
        ("switch_tasks", "StartTask(book)", "utter_ask_doctor"),
        ("cancel", "Cancel()", "utter_cancelled"),
        ("go_back", "GoBack()", "utter_ask_payee"),
        ("explain", "Explain()", "utter_explain"),
        ("skip", "Skip()", "utter_cannot_skip"),
        ("wait", "Wait()", "utter_take_your_time"),
        ("clarify", "AskWhich(book, call_off)", "utter_ask_which"),
        ("repeat", "Repeat()", "utter_ask_amount"),
    ],
)
async def test_a_repair_that_is_switched_off_is_not_made(trained, switch, command, response):
    for is_on in (True, False):
        bot = switched(trained, **{switch: is_on})
        await bot.say("StartTask(pay); SetSlot(payee, Anna)", command)
        assert bot.responses[0] == (response if is_on else "utter_default")
    assert (bot.responses[-1], bot.turn.slots["payee"]) == ("utter_ask_amount", "Anna")


async def test_early_answers_and_the_offer_of_a_person_can_be_switched_off(trained):
    bot = switched(trained, early_answers=False, offer_person=False)
    await bot.say("StartTask(pay)", "SetSlot(payee, Anna); SetSlot(amount, 5)")
    assert bot.responses == ["utter_left_out", "utter_ask_amount"]
    await bot.say(*["NotUnderstood()"] * 3)
    assert bot.responses == ["utter_default", "utter_ask_amount"]


async def test_without_a_fresh_start_a_form_keeps_what_it_submitted(built):
    for is_on, question in [(True, "payee?"), (False, "sure?")]:
        bot = switched(built(as_forms), fresh_start=is_on)
        assert await bot.say(PAY, YES, "StartTask(pay)") == [question]


@pytest.mark.parametrize("seed", range(6))
async def test_any_commands_get_a_reply_and_only_a_read_back_is_submitted(bot, seed):
    chance = random.Random(seed)
    commands = [
        *(f"{name}()" for name in ("Cancel", "Skip", "GoBack", "Repeat", "Explain", "Wait")),
        *("SmallTalk()", "AnswerQuestion()", "NotUnderstood(soon)", "AskWhich(pay, book)"),
        *(f"StartTask({name})" for name in (*TASKS, "nothing")),
        *("SetSlot(payee, Anna)", "SetSlot(payee, null)", "SetSlot(amount, 5 euros)", PAY),
        *("SetSlot(amount, 7)", "SetSlot(choice, 1)", "SetSlot(confirmation, false)", *[YES] * 5),
    ]
    previous = [""]
    for _ in range(80):
        text = ";".join(chance.choices(commands, k=chance.choice([1, 1, 2, 3])))
        replies = await bot.say(text)
        assert replies and not bot.turn.failures, text
        if any(each.name == "action_pay" for each in bot.turn.tools):
            assert YES in text and previous[-1] == "sure?", text
        previous = await bot.say("/restart") or [""] if "handoff" in bot.repairs else replies


async def test_a_knowledge_rule_that_waits_is_repaired_too(tmp_path):
    template = Path(sportello.__file__).with_name("templates") / "knowledge"
    folder = shutil.copytree(template, tmp_path / "bot")
    trained = build_bot(folder, {"config.yml": "language: en\nencoder: none\nrepair: true\n"})
    rule = next(each for each in trained.model.domain.decisions.values() if each.wait)
    bot = chat_with(trained, ScriptedReader({}))
    question = await bot.say(f"/{rule.intent}")
    assert await bot.say("say that again") == question
    assert (await bot.say("why do you need that?"))[1:] == question
    await bot.say("never mind")
    assert (bot.responses, bot.turn.active_loop) == (["utter_cancelled"], None)
