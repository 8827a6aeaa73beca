import subprocess
import sys

import pytest

from sportello.core import events as ev
from sportello.core.action import ActionRejected
from sportello.core.errors import SportelloError
from tests.support.actions import run, said
from tests.support.folders import write_files

pytestmark = [
    pytest.mark.usefixtures("rasa_sdk"),
    pytest.mark.filterwarnings("ignore:::rasa_sdk.events", "ignore:::rasa_sdk.executor"),
]


def action_file(body, head=""):
    return (
        f"from rasa_sdk import Action\n{head}\n"
        "class It(Action):\n"
        "    def name(self): return 'action_it'\n"
        f"    def run(self, dispatcher, tracker, domain):\n        {body}\n"
    )


OLD_FORM = """
    from rasa_sdk.forms import FormAction

    class Table(FormAction):
        def name(self):
            return "table"

        @staticmethod
        def required_slots(tracker):
            return ["cuisine", "guests"]

        def slot_mappings(self):
            return {"guests": [self.from_entity("number"), self.from_intent(1, intent="alone")]}

        def validate_cuisine(self, value, dispatcher, tracker, domain):
            return {"cuisine": value.title()}

        def submit(self, dispatcher, tracker, domain):
            dispatcher.utter_template("utter_booked", tracker)
            return []
"""


async def test_the_whole_dispatcher_works(load, problems):
    calls = [
        "utter_message('a', image='i.png', json_message={'k': 1})",
        "utter_template('utter_hi', tracker, who='Ada')",
        "utter_button_message('b', [{'title': 'Yes'}])",
        "utter_elements({'title': 'card'})",
        "utter_attachment('f.pdf')",
    ]
    body = "; ".join(f"dispatcher.{call}" for call in calls)
    done = await run(
        await load({"actions/deep/more.py": "", "actions/a.py": action_file(body)}), "action_it"
    )
    assert [{key: value for key, value in each.items() if value} for each in done.messages] == [
        {"text": "a", "image": "i.png", "custom": {"k": 1}},
        {"response": "utter_hi", "template": "utter_hi", "who": "Ada"},
        {"text": "b", "buttons": [{"title": "Yes"}]},
        {"elements": [{"title": "card"}]},
        {"attachment": "f.pdf"},
    ]
    assert not problems


async def test_an_action_cannot_change_the_conversation_behind_its_back(load):
    registry = await load({"actions.py": action_file("tracker.slots['cart'].append('tea')")})
    assert (await run(registry, "action_it", slots={"cart": []})).slots["cart"] == []


async def test_a_form_of_rasa_1_asks_declines_and_submits(load):
    registry = await load({"actions.py": OLD_FORM})
    empty = {"cuisine": None, "guests": None, "requested_slot": None}
    thai = [{"entity": "cuisine", "value": "thai"}]
    opened = await run(registry, "table", entities=thai, slots=empty)
    assert said(opened) == ["utter_ask_guests"]
    assert opened.events == [
        ev.ActiveLoop("table"),
        ev.SlotSet("cuisine", "Thai"),
        ev.SlotSet("requested_slot", "guests"),
    ]
    with pytest.raises(ActionRejected):
        await run(registry, "table", slots=empty, then=opened.events)
    closed = await run(registry, "table", intent="alone", slots=empty, then=opened.events)
    assert said(closed) == ["utter_booked"]
    assert closed.events[:2] == [ev.SlotSet("guests", 1), ev.ActiveLoop(None)]


async def test_old_calls_into_the_libraries_still_work(load):
    head = "import datetime, ruamel.yaml\nfrom rasa_sdk.events import Form, ReminderScheduled"
    body = (
        "return [Form(ruamel.yaml.safe_load('a: b')['a']), ReminderScheduled("
        "action_name='action_restart', trigger_date_time=datetime.datetime(2030, 1, 1))]"
    )
    loop, reminder = (
        await run(await load({"actions.py": action_file(body, head)}), "action_it")
    ).events
    assert (loop.name, reminder.action) == ("b", "action_restart")


async def test_the_sdks_first_name_still_imports(load):
    code = action_file("return [SlotSet('cart', 1)]", "from rasa_sdk.events import SlotSet")
    registry = await load({"actions.py": code.replace("rasa_sdk", "rasa_core_sdk")})
    assert (await run(registry, "action_it")).events == [ev.SlotSet("cart", 1)]


async def test_a_broken_module_is_named_and_the_others_load(load, problems):
    registry = await load(
        {
            "actions/a.py": "x = 1\nimport no_such_library\n",
            "actions/b.py": "x = 1\n\ndef broken(:\n",
            "actions/c.py": "raise SystemExit('no key')",
            "actions/d.py": action_file("dispatcher.utter_message('fine')"),
        }
    )
    assert said(await run(registry, "action_it")) == ["fine"]
    places = [str(each.place) for each in problems.warnings]
    assert places == ["actions/a.py:2", "actions/b.py:3", "actions/c.py:1"]
    assert "no_such_library" in str(registry.missing("action_other"))


async def test_a_crash_names_the_line(load):
    registry = await load({"actions.py": action_file("tracker.slots['nope']")})
    with pytest.raises(SportelloError, match=r"actions.py:6 .* raised KeyError: 'nope'"):
        await run(registry, "action_it")


async def test_two_projects_keep_their_own_modules(load):
    body = "from actions.words import WORD; import extra; dispatcher.utter_message(WORD + extra.N)"
    first, second = [
        await load(
            {
                "actions/it.py": action_file(body),
                "actions/words.py": f"WORD = {word!r}",
                "extra.py": f"N = {word!r}",
            }
        )
        for word in "ab"
    ]
    replies = [said(await run(each, "action_it")) for each in (first, second, first)]
    assert replies == [["aa"], ["bb"], ["aa"]]
    assert list((await load({"actions.py": "import rasa_sdk"})).names) == []


async def test_a_folder_without_init_beats_another_projects_module(load, tmp_path, monkeypatch):
    other = write_files(tmp_path / "other", {"actions.py": action_file("pass")})
    monkeypatch.syspath_prepend(other)
    registry = await load({"actions/it.py": action_file("dispatcher.utter_message('own')")})
    assert said(await run(registry, "action_it")) == ["own"]


async def test_a_url_leaves_the_package_alone_unless_a_module_is_named(load):
    files = {"actions.py": action_file("pass"), "bot/code.py": action_file("pass")}
    url = "http://127.0.0.1:9/webhook"
    assert not (await load(files, action_endpoint={"url": url})).names
    named = await load(files, action_endpoint={"url": url, "actions_module": "bot.code"})
    assert list(named.names) == ["action_it"]


def test_without_the_extra_the_command_is_named_and_native_actions_load(tmp_path):
    native = "from sportello.actions.native import action\n@action\ndef action_hi(ctx): pass"
    write_files(tmp_path, {"actions/old.py": action_file("pass"), "actions/new.py": native})
    script = """
import pathlib, sys
sys.modules["rasa_sdk"] = None
from sportello.actions.registry import ActionRegistry, Problems, Section
problems = Problems()
print(*ActionRegistry.load(pathlib.Path(), Section(), problems).names, *problems)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith("action_hi actions/old.py:1 [S004]")
    assert "sportello[rasa]" in printed
