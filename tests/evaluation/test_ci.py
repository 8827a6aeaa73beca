"""What a team's CI relies on."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from sportello.cli.init import requirement
from sportello.core.errors import SportelloError
from tests.evaluation.conftest import BOT

GREETING = "conversations: [{conversation: a, steps: [{user: hello}, {response: utter_greet}]}]"
BROKEN = BOT["data/rules.yml"].replace("{action: utter_greet}", "{action: utter_done}")
WITH_ACTION = {
    "domain.yml": BOT["domain.yml"].rstrip() + "\n        actions: [action_today]",
    "data/rules.yml": BOT["data/rules.yml"].replace("utter_greet", "action_today"),
    "endpoints.yml": "action_endpoint: {actions_module: calendar_actions}",
    "calendar_actions.py": """
        from datetime import datetime
        from sportello import action

        @action
        def action_today(ctx):
            ctx.say(f"It is {datetime.now():%Y-%m-%d %H:%M}")
    """,
}


def test_the_project_is_tested_as_it_stands_unless_a_model_is_named(run):
    assert run("test", {"tests/a.yml": GREETING}).exit_code == 0
    assert run("test", {"data/rules.yml": BROKEN}).exit_code == 1
    assert run("test -m models").exit_code == 0


def test_the_clock_is_fixed_for_the_projects_own_actions(run):
    script = """
        fixtures: [{far_east: [{mocked_datetime: "2033-03-03T23:30:00+09:00"}]}]
        conversations:
        - {conversation: flag, steps: [{user: hello}, {says: "2031-06-05 10:00"}]}
        - {conversation: own, now: 2032-02-29, steps: [{user: hello}, {says: 2032-02-29}]}
        - {conversation: zone, fixtures: far_east, steps: [{user: hello}, {says: "03-03 23:30"}]}
    """
    result = run("test --now 2031-06-05T10:00", WITH_ACTION | {"tests/a.yml": script})
    assert "Conversations: 3 of 3 passed." in result.stdout


def test_stubs_serve_every_kind_of_test_and_the_nearest_wins(run):
    files = {
        "conftest.yml": "stub_custom_actions: {action_today: {responses: [{text: everywhere}]}}",
        "tests/questions.csv": "question,tool\nhello,action_today",
        "tests/a.yml": """
            stub_custom_actions:
              own::action_today: {responses: [{text: just here}]}
              down::action_today: {error: no connection}
            conversations:
            - {conversation: shared, steps: [{user: hello}, {says: everywhere}]}
            - {conversation: own, steps: [{user: hello}, {says: just here}]}
            - {conversation: down, steps: [{user: hello}, {response: utter_apology}]}
            test_cases:
            - {test_case: shared, steps: [{user: hello}, {bot: everywhere}]}
        """,
    }
    assert run("test", WITH_ACTION | files).exit_code == 0
    questions = json.loads(Path("results/question_report.json").read_bytes())
    assert questions["tests"][0]["last_reply"] == "everywhere"


def test_a_misspelt_stub_does_not_let_the_real_action_run(run):
    script = "stub_custom_actions: {action_tody: {}}\n" + GREETING
    with pytest.raises(SportelloError, match=r'a.yml:1 .* Did you mean "action_today"'):
        run("test", WITH_ACTION | {"tests/a.yml": script})


def test_junit_names_each_test_with_its_line_and_its_fault(run):
    script = r"""
        conversations:
        - {conversation: right, steps: [{user: hello}]}
        - {conversation: "<wrong> \x01", steps: [{user: hello}, {says: 再见}]}
    """
    run("test", {"tests/a.yml": script})
    root = ElementTree.parse("results/junit.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("2", "1")
    (failed,) = root.findall(".//testcase[failure]")
    assert failed.get("name").startswith("<wrong>")
    assert (failed.get("file"), failed.get("line")) == ("tests/a.yml", "3")
    assert 'expected says "再见"' in failed[0].get("message")
    assert "bot: Hello there" in failed[0].text


def test_the_workflow_of_a_new_project_passes_and_then_catches_a_broken_rule(run, monkeypatch):
    run("init --no-prompt --init-dir new")
    monkeypatch.chdir("new")
    workflow = yaml.safe_load(Path(".github/workflows/sportello.yml").read_bytes())
    install, *checks = [each["run"] for each in workflow["jobs"]["test"]["steps"] if "run" in each]
    assert Path(shlex.split(install)[-1]).read_text(encoding="utf-8").startswith("sportello")
    assert [run(each.removeprefix("sportello ")).exit_code for each in checks] == [0, 0]
    rules = Path("data/rules.yml")
    rules.write_bytes(rules.read_bytes().replace(b"utter_hours", b"utter_goodbye"))
    assert run(checks[-1].removeprefix("sportello ")).exit_code == 1


def test_the_requirement_pins_the_commit_and_holds_no_password():
    origin = {"url": "https://me:key@git.test/s.git", "vcs_info": {"vcs": "git", "commit_id": "ab"}}
    assert requirement(json.dumps(origin)) == "sportello @ git+https://git.test/s.git@ab"


@pytest.mark.parametrize(
    "script",
    [
        GREETING.replace("conversations", "conversation"),
        GREETING.removeprefix("conversations: "),
        "conversation: a\nsteps: [user: hello]",
    ],
)
def test_tests_that_would_not_run_fail_and_leave_no_earlier_junit(run, script):
    data = "recipes: [{steps: [{add: milk}]}]"
    assert run("test", {"tests/a.yml": GREETING, "tests/data.yml": data}).exit_code == 0
    with pytest.raises(SportelloError, match=r"b.yml:\d .*No test .* is run"):
        run("test", {"tests/b.yml": script})
    assert not Path("results/junit.xml").exists()
