import asyncio

import pytest

from sportello.actions.operations.files import check_operations
from sportello.core import events as ev
from sportello.core.errors import Place, SportelloError
from tests.support.actions import run, said
from tests.support.folders import write_files

FILES = {
    "operations/functions.py": """
        def action_greet(slots, intent_name):
            return f"{intent_name} {slots.get('PERSON', 'nobody')}"

        async def order_action():
            return {"response": "{done}", "slots": {"ORDER": 7}}

        def action_calculate():
            return "my own"

        def action_recall(session_manager, entity_manager):
            session = session_manager.get_session(session_manager.get_active_sessions()[0])
            session.update_context("SEEN", True)
            assert session_manager.get_session("somebody else") is None
            city = entity_manager.get_entity("Pisa")
            assert entity_manager.get_entities_by_label("LOCATION") == [city]
            last = session.history[-1]
            return f"{last['role']} {last['content']} {session.agent_mode} {city.confidence}"

        def action_odd():
            return [1]
    """,
    "agent/operations/classes.py": """
        from sportello import Operation

        class Who(Operation):
            calls = 0

            @property
            def name(self):
                return "who"

            def execute(self, intent_name, slots=None):
                self.calls += 1
                return f"{self.session_manager.get_session().session_id} {self.calls}"
    """,
}
FAULTY = {
    "operations/a.py": "import os\nfrom agent.operations.base import Operation\n",
    "operations/b.py": "def action_b(:\n",
    "operations/c.py": "def action_c(): pass\nraise RuntimeError('no key')\n",
    "operations/d.py": "def action_d(database): pass\n",
}


async def test_functions_get_the_parameters_that_they_declare(load, problems):
    registry = await load(FILES)
    assert said(await run(registry, "__greet", slots={"PERSON": "Ada"})) == ["greet Ada"]
    assert said(await run(registry, "__greet", slots={"PERSON": None})) == ["greet nobody"]
    ordered = await run(registry, "__order")
    assert (said(ordered), ordered.events) == (["{done}"], [ev.SlotSet("ORDER", 7)])
    assert said(await run(registry, "__calculate", "2 + 2")) == ["my own"]
    with pytest.raises(SportelloError, match="Return a text"):
        await run(registry, "__odd")
    assert not problems


async def test_the_managers_show_this_conversation(load):
    pisa = {"entity": "LOCATION", "value": "Pisa", "confidence_entity": 0.8}
    done = await run(await load(FILES), "__recall", "a Pisa", entities=[pisa])
    assert said(done) == ["user a Pisa predictable 0.8"]
    assert done.events == [ev.SlotSet("SEEN", True)]


async def test_a_class_keeps_its_state_and_sees_only_its_callers_session(load):
    registry = await load(FILES)
    assert [said(await run(registry, "__who")) for _ in range(2)] == [["anna 1"], ["anna 2"]]
    senders = [f"person{number}" for number in range(10)]
    runs = await asyncio.gather(*(run(registry, "__who", sender=each) for each in senders))
    assert [said(each)[0].split()[0] for each in runs] == senders


async def test_each_faulty_file_is_named_and_the_rest_load(load, problems):
    registry = await load(FILES | FAULTY)
    assert said(await run(registry, "__greet")) == ["greet nobody"]
    found = {str(each.place): str(each) for each in problems.warnings}
    assert "from sportello import Operation" in found.pop("operations/a.py:2")
    assert "no key" in found.pop("operations/c.py:2")
    assert "session_manager" in found.pop("operations/d.py:1")
    assert list(found) == ["operations/b.py:1"]
    assert registry.find("__c") is None


def test_training_warns_of_unknown_operations_without_running_any(tmp_path, problems):
    write_files(
        tmp_path, FILES | {"operations/loud.py": "def action_loud(): pass\nraise SystemExit"}
    )
    names = ("__greet", "__order", "__who", "__geocoding", "action_remote", "__gret")
    check_operations(tmp_path, dict.fromkeys(names, Place("rules.yaml", 4)), problems)
    (problem,) = problems.warnings
    assert (problem.place.line, problem.fix) == (4, 'Did you mean "__greet"?')


async def test_a_script_is_imported_only_in_a_knowledge_folder(load, problems):
    script = {"operations/deploy.py": "raise RuntimeError('it ran')"}
    await load(script)
    assert not problems
    await load(script | {"knowledge/embeddings.txt": ""})
    assert "it ran" in problems.warnings[0].message
