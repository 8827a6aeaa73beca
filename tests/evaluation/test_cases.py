"""`sportello test e2e`, on the project that the manual's page on flows builds."""

import contextlib
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sportello.cli import app
from sportello.core.errors import SportelloError
from tests.support.folders import write_files
from tests.support.manual import ROOT, blocks

PAGES = [ROOT / "docs/flows.md", ROOT / "docs/testing.md"]
FILES = {each.file: each.text for each in blocks("yaml", pages=PAGES) if each.file}
START = "{user: a coffee, commands: ['StartTask(order_coffee)', 'SetSlot(cups, 2)']"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    files = FILES | {"config.yml": FILES["config.yml"] + "encoder: none"}
    folder = write_files(tmp_path_factory.mktemp("coffee"), files)

    def run(command, files=None):
        write_files(folder, files or {})
        return CliRunner().invoke(app, command.split(), catch_exceptions=False)

    with contextlib.chdir(folder):
        yield run


def outcomes(run, steps):
    """For each list of steps, what was found in place of what it expects."""
    cases = "".join(f"- {{test_case: t, steps: [{each}]}}\n" for each in steps)
    run("test e2e cases.yml", {"cases.yml": f"test_cases:\n{cases}"})
    tests = json.loads(Path("results/e2e_report.json").read_bytes())["tests"]
    return [" ".join(fault["found"] for fault in each["faults"]) for each in tests]


def test_the_manuals_example_passes_and_lists_the_step_that_it_misses(run):
    result = run("test e2e")
    (shown,) = [each.text for each in blocks("text", pages=PAGES) if "Flow steps" in each.text]
    assert shown in result.stdout
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "0 failed, 1 passed")


def test_each_assertion_holds_only_of_what_happened(run):
    buttons = "[{title: Small}, {title: Large, payload: /SetSlots(size=large)}]"
    right_and_wrong = {
        "flow_started: order_coffee": "flow_started: order_tea",
        "flow_started: {operator: any, flow_ids: [order_tea, order_coffee]}": (
            "flow_started: {operator: all, flow_ids: [order_tea, order_coffee]}"
        ),
        "slot_was_set: [{name: cups, value: '2'}]": "slot_was_set: [{name: cups, value: 3}]",
        "slot_was_set: [{name: cups}]": "slot_was_set: [{name: size}]",
        "slot_was_not_set: [{name: cups, value: 3}]": "slot_was_not_set: [{name: cups}]",
        "action_executed: utter_ask_size": "action_executed: action_place_order",
        "bot_uttered: {text_matches: ^Which}": "bot_uttered: {text_matches: ^size}",
        f"bot_uttered: {{buttons: {buttons}}}": "bot_uttered: {buttons: [{title: Small}]}",
        "bot_did_not_utter: {utter_name: utter_ordered}": "bot_did_not_utter: {text_matches: size}",
        "slot_was_not_set: [{name: size}]": "flow_completed: {flow_id: order_coffee}",
    }
    written = [each for pair in right_and_wrong.items() for each in pair]
    found = outcomes(run, [f"{START}, assertions: [{{{each}}}]}}" for each in written])
    assert [each for each, fault in zip(written, found, strict=True) if not fault] == [
        *right_and_wrong
    ]


def test_steps_order_and_cancelling(run):
    first, second = "{flow_started: order_coffee}", "{bot_uttered: {utter_name: utter_ask_size}}"
    cancel = "{user: stop, commands: Cancel(), assertions: [flow_cancelled: {flow_id: order_coffee"
    found = outcomes(
        run,
        [
            f"{START}}}, utter: utter_ask_size, bot: 'Which size?', slot_was_set: [cups: 2, cups]",
            f"{START}}}, bot: Which size",
            f"{START}, assertion_order_enabled: true, assertions: [{first}, {second}]}}",
            f"{START}, assertion_order_enabled: true, assertions: [{second}, {first}]}}",
            f"{START}}}, {cancel}, flow_step_id: order_coffee_0_collect_size}}]}}",
            f"{START}}}, {cancel}, flow_step_id: place}}]}}",
        ],
    )
    assert [bool(each) for each in found] == [False, True] * 3


@pytest.mark.parametrize("name", ["generative_response_is_grounded", "bot_utterd"])
def test_what_cannot_be_judged_fails_with_a_reason(run, name):
    (found,) = outcomes(run, [f"{START}, assertions: [{name}: {{threshold: 0}}]}}"])
    assert "cannot be judged" in found
    assert "StartTask(order_coffee), SetSlot(cups, 2)" in Path("results/junit.xml").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("case", "fix"),
    [
        ("steps: [{user: a, assertions: [bot_uttered: {utter_nam: a}]}]", '"utter_name"'),
        ("steps: [{user: a}, {uter: a}]", '"utter"'),
        ("steps: [{user: a}], fixtures: [regulr]", '"regular"'),
        ("steps: [{user: a, commands: Begin(a)}]", "no command"),
        ("steps: [{user: a}], now: tomorrow", "2031-06-05"),
    ],
)
def test_a_faulty_case_is_an_error_at_its_line(run, case, fix):
    script = f"test_cases:\n- {{test_case: t, {case}}}"
    with pytest.raises(SportelloError, match=rf"faulty.yml:2 .*{fix}"):
        run("test e2e tests/faulty.yml", {"tests/faulty.yml": script})
    Path("tests/faulty.yml").unlink()


def test_the_graph_draws_each_step_and_branch(run):
    run("visualize")
    page = Path("graph.html").read_text(encoding="utf-8")
    kinds = ("collect", "action", "branch", "end")
    assert [page.count(f'class="node {each}"') for each in kinds] == [3, 3, 2, 2]
