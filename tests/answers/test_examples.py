"""The help-desk examples, trained and used as their owner would."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sportello

TEMPLATES = Path(sportello.__file__).parent / "templates"


def run(folder, *arguments, text=None):
    command = [sys.executable, "-m", "sportello", *arguments]
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module", params=["helpdesk", "helpdesk-it"])
def example(request, tmp_path_factory):
    folder = shutil.copytree(TEMPLATES / request.param, tmp_path_factory.mktemp("desk") / "bot")
    assert "warning" not in run(folder, "train").stderr
    return folder


def test_the_example_passes_its_own_tests(example):
    assert run(example, "test", "--fail-on-prediction-errors").stdout


def test_search_prints_a_line_for_each_question(example):
    output = run(example, "search", text="vpn linux\n\npizza margherita\n").stdout
    found, blank, missing = map(json.loads, output.splitlines())
    assert (found["hits"][0]["id"], found["hits"][0]["title"]) == ("vpn.md", "VPN")
    assert [each["answerable"] for each in (found, blank, missing)] == [True, False, False]
    assert len(found["hits"]) == len(missing["hits"]) == 5
