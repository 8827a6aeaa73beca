import json
import shutil
from pathlib import Path

from sportello.project.loading import load_project
from tests.support.needs import SHARED, needs_shared

STORIES = {
    "tests/test_stories.yml": """
        stories:
        - story: right
          steps:
          - user: hello
          - action: utter_greet
        - story: <b>wrong</b> action
          steps:
          - intent: greet
          - action: utter_done
        - story: wrong words
          steps:
          - intent: greet
            user: "[tea](drink) please"
          - action: utter_greet
    """
}


def accuracy():
    return json.loads(Path("results/story_report.json").read_bytes())["conversation_accuracy"]


def test_a_failed_story_is_named_at_its_step(run):
    run("train")
    result = run("test core", STORIES)
    assert result.exit_code == 0
    assert (
        'test_stories.yml:9 "<b>wrong</b> action": expected utter_done, predicted utter_greet'
        in result.stdout
    )
    assert (accuracy()["correct"], accuracy()["total"]) == (2, 3)
    page = Path("results/report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;wrong" in page
    assert "<b>" not in page
    assert run("test core --fail-on-prediction-errors").exit_code == 1


def test_end_to_end_also_checks_the_words_and_failures_read_back_as_stories(run):
    run("test", STORIES)
    assert accuracy()["correct"] == 1
    failed = Path("results/failed_test_stories.yml")
    assert "- intent: greet  # predicted: inform [tea](drink)" in failed.read_text(encoding="utf-8")
    again = load_project(Path(), tests=[failed]).test_stories
    assert again[1].steps[0].entities[0]["value"] == "tea"


def test_the_graph_shares_first_steps_and_keeps_names_as_text(run):
    run("visualize", {"data/stories.yml": STORIES["tests/test_stories.yml"]})
    page = Path("graph.html").read_text(encoding="utf-8")
    assert page.count('class="node action"') == 7
    assert "&lt;b&gt;wrong" in page
    assert "<script" not in page


@needs_shared
def test_financial_demo_passes_all_its_stories(run, tmp_path, monkeypatch):
    folder = shutil.copytree(SHARED / "rasa-projects/financial-demo", tmp_path / "demo")
    monkeypatch.chdir(folder)
    run("train core")
    run("test core --stories tests/test_stories.yml")
    assert (accuracy()["correct"], accuracy()["total"]) == (48, 48)
