"""Each fault gets a place, a cause and a fix. `sportello()` checks that there is no traceback."""

import re

import pytest

from tests.support.command import sportello
from tests.support.folders import write_files

RULE = "rules:\n- rule: {}\n  steps:\n  - intent: greet\n  - action: {}\n"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("rules:\n- rule: a\n  steps: [\n- b: c\n", r"data/more.yml:\d \[S1"),
        (RULE.format("a", "utter_gret"), r'data/more.yml:5 \[S2.*Did you mean "utter_greet"'),
        (RULE.format("rival", "utter_hours"), r"(?s)(?=.*data/more.yml)(?=.*data/rules.yml).*\[S4"),
    ],
    ids=["syntax", "unknown action", "contradiction"],
)
def test_a_faulty_project_trains_no_model(shop, content, complaint):
    done = sportello(write_files(shop, {"data/more.yml": content}), "train", exit_code=1)
    assert re.search(complaint, done.stderr), done.stderr
    assert done.stdout == "" and not (shop / "models").exists()


@pytest.mark.parametrize("verb", ["train", "shell"])
def test_an_empty_folder_points_to_init(tmp_path, verb):
    assert "sportello init" in sportello(tmp_path, verb, exit_code=1).stderr


@pytest.mark.parametrize("arguments", [["parse"], ["shell", "-m", "gone"]])
def test_a_missing_model_points_to_train(shop, arguments):
    assert "sportello train" in sportello(shop, *arguments, exit_code=1).stderr


def test_a_stopped_action_server_is_named_and_the_chat_goes_on(trained, tmp_path, unused_tcp_port):
    endpoints = f"action_endpoint: {{url: 'http://127.0.0.1:{unused_tcp_port}/webhook'}}"
    write_files(tmp_path, {"stopped.yml": endpoints})
    flags = ("--endpoints", tmp_path / "stopped.yml")
    done = sportello(trained, "shell", *flags, typed="a coffee\nhours\n")
    assert f"127.0.0.1:{unused_tcp_port}" in done.stderr and "action_order" in done.stderr
    apology, answer = done.stdout.splitlines()
    assert "Sorry" in apology and answer == "From nine to five."


@pytest.mark.parametrize("arguments", [["trian"], ["train", "--fast"], ["parse", "--now", "soon"]])
def test_wrong_usage_exits_with_2(tmp_path, arguments):
    assert arguments[-1] in sportello(tmp_path, *arguments, exit_code=2).stderr
