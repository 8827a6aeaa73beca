"""The help-desk examples, trained and used as their owner would."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sportello
from tests.answers.conftest import PAGES
from tests.support.folders import write_files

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


def test_search_prints_a_line_for_each_question(example):
    output = run(example, "search", text="vpn linux\n\npizza margherita\n").stdout
    found, blank, missing = map(json.loads, output.splitlines())
    assert (found["hits"][0]["id"], found["hits"][0]["title"]) == ("vpn.md", "VPN")
    assert [each["answerable"] for each in (found, blank, missing)] == [True, False, False]
    assert [each["outcome"] for each in (found, blank, missing)] == ["answer", "refuse", "refuse"]
    assert len(found["hits"]) == len(missing["hits"]) == 5


def test_training_takes_the_thresholds_from_the_test_questions(tmp_path):
    rows = "forgot my password,password\ncolour poster printing,none\n" * 10
    files = {f"documents/{name}": text for name, text in PAGES.items()}
    write_files(tmp_path, files | {"config.yml": "language: en\nencoder: none"})
    before = sportello.train(tmp_path)
    write_files(tmp_path, {"tests/questions.csv": f"question,source\n{rows}"})
    after = sportello.train(tmp_path)
    assert before.index.search("colour poster printing").answerable
    assert not after.index.search("colour poster printing").answerable
    assert after.index.search("forgot my password").answerable
    assert before.manifest.sources != after.manifest.sources
