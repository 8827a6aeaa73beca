"""The monitor and `shell --debug` on a project that has flows, and no intents."""

import asyncio

import pytest
from click import unstyle

from sportello import Identity, Message, ScriptedReader, train
from sportello.cli.turn_view import explanation
from sportello.monitor.teaching.examination import examine
from sportello.monitor.teaching.lessons import TESTS_FILE, Lessons
from sportello.runtime.evaluation.expectations import flows_in
from sportello.runtime.model import Model
from tests.monitor.bakery import write_project
from tests.monitor.harness import running, words

FILES = {
    "config.yml": "language: en\nencoder: none\n",
    "domain.yml": """
slots: {payee: {type: text}, pin: {type: text}}
responses:
  utter_ask_payee: [text: "To whom?"]
  utter_ask_pin: [text: "Your PIN?"]
  utter_sent: [text: Sent.]
  utter_balance: [text: You have 12 dollars.]
""",
    "data/flows.yml": """
flows:
  send:
    description: Send money
    steps:
      - call: sign_in
      - collect: payee
      - action: utter_sent
  sign_in: {description: Sign in, if: "false", steps: [collect: pin]}
  balance: {description: Show the balance, steps: [action: utter_balance]}
""",
}
SCRIPT = {
    "pay": ["StartTask(send)"],
    "1234": ["SetSlot(pin, 1234)"],
    "Ben": ["SetSlot(payee, Ben)"],
}


@pytest.fixture
async def bank(tmp_path):
    model = train(write_project(tmp_path, FILES))
    async with running(model, tmp_path, reader=ScriptedReader(SCRIPT)) as client:
        yield client


async def test_a_turn_shows_its_commands_its_stack_and_its_flow_step(bank):
    await bank.assistant.handle("anna", "pay")
    turn = await bank.assistant.handle("anna", "1234")
    debug = " ".join(unstyle(" ".join(explanation(turn))).split())
    for line in (
        "read scripted in answer to pin SetSlot(pin, 1234) 1.00",
        "flow send asked for payee data/flows.yml:7",
        "waiting for payee",
    ):
        assert line in debug
    detail = words(await bank.page("/interactions/2"))
    for text in (
        "Set a slot pin = 1234 100.0% Read by scripted",
        "send asks for payee data/flows.yml:7",
        "waits for payee",
    ):
        assert text in detail

    assert (await bank.summary())["task_finished"] == 0
    await bank.assistant.handle("anna", "Ben")
    assert (await bank.summary())["task_finished"] == 1
    tasks = (await bank.page("/")).find("h2", string="Tasks").parent
    assert words(tasks) == "Tasks send Started 1 Finished 1 Abandoned 0"

    await bank.post("/review/stories", story="3")
    assert (bank.assistant.folder / TESTS_FILE).read_text("utf-8").count("- flow: send") == 3


async def test_a_message_is_taught_to_a_flow_which_takes_no_others(bank, tmp_path):
    await bank.assistant.handle("anna", "how rich am I")
    options = (await bank.page("/review")).select("optgroup option")
    assert {"balance", "send"} <= {option.text for option in options}
    await bank.post("/review", do="story", turns="1", intent="balance")
    report = await examine(tmp_path, None)
    assert [(each.fault, each.reply[:20]) for each in report.replays] == [
        (None, "You have 12 dollars.")
    ]
    assert (report.tests, report.failed_tests, report.warnings) == (1, (), ())

    await bank.assistant.use(Model.load(tmp_path / report.model))
    other = await bank.assistant.handle("bruno", "what a lovely day")
    assert "12 dollars" not in other.reply_text


async def test_replays_and_saved_tests_are_signed_in_and_in_the_sites_language(tmp_path):
    files = {
        "config.yml": FILES["config.yml"] + "additional_languages: [it]\n",
        "domain.yml": """
intents: [balance, overview]
slots:
  holder: {type: text, mappings: [{type: from_identity, claim: name}]}
responses:
  utter_en: [text: "12 dollars, {holder}."]
  utter_it: [text: 12 dollari.]
""",
        "data/flows.yml": """
flows:
  balance:
    description: Show the balance
    requires_identity: true
    nlu_trigger: [intent: balance]
    steps:
      - noop: true
        next:
          - {if: "slots.language = 'it'", then: [{action: utter_it, next: END}]}
          - else: [{action: utter_en, next: END}]
  overview: {description: Give an overview, nlu_trigger: [intent: overview], steps: [call: balance]}
""",
    }
    async with running(train(write_project(tmp_path, files)), tmp_path) as bank:
        rosa = Identity("p-17", {"name": "Rosa", "born": 1950})
        for text in ("/balance", "how rich am I"):
            message = Message(text, {"language": "it"}, identity=rosa)
            await bank.assistant.handle(rosa.conversation_id, message)
        for text in ("/balance", "/overview"):
            refused = await bank.assistant.handle(text, text)
            assert ("sign in" in refused.reply_text, flows_in(refused)) == (True, [])
        await bank.post("/review/stories", story="1")
        await bank.post("/review", do="story", turns="2", intent="balance")
        await bank.post("/review/training", do="train")
        async with asyncio.timeout(400):
            while not (replayed := (await bank.page("/taught")).select_one(".replay .said")):
                await asyncio.sleep(0.5)
        assert replayed.text.startswith("12 dollari.")
    saved, story = (each.entry for each in Lessons(tmp_path).tests())
    assert saved["identity"] == story["identity"] == {"sub": "test-customer", "name": "Jane Doe"}
    assert {"response": "utter_it"} in saved["steps"]
    report = await examine(tmp_path, None)
    assert [each.reply[:21] for each in report.replays] == ["12 dollars, Jane Doe."]
    assert (report.tests, report.failed_tests) == (2, ())
