"""A model is deterministic, versioned data, and training reuses what did not change."""

import json
import os
import zipfile
from textwrap import dedent

import pytest

import sportello
from sportello.core.errors import Problems
from sportello.runtime.training import ensure_model, train_project
from sportello.text.conversion import find_model
from sportello.text.encoders import ENGLISH_ENCODER
from sportello.text.hub import MODEL, TOKENIZER
from tests.support.folders import write_files

FILES = {
    "config.yml": "encoder: none",
    "domain.yml": """
        intents: [greet, bye]
        responses: {utter_hi: [text: Hi], utter_bye: [text: Bye]}
    """,
    "data/nlu.yml": """
        nlu:
          - {intent: greet, examples: "- hello\\n- hi [Ada](name)\\n"}
          - {intent: bye, examples: "- bye\\n- see you\\n"}
    """,
    "data/stories.yml": """
        stories:
          - {story: s, steps: [intent: greet, action: utter_hi, intent: bye, action: utter_bye]}
    """,
}


@pytest.fixture
def saved(tmp_path):
    return sportello.train(write_files(tmp_path / "bot", FILES)).save(tmp_path / "a.sportello")


def rewritten(path, changes):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def test_two_copies_of_a_project_with_documents_give_the_same_file(tmp_path):
    files = FILES | {"documents/vpn.md": "# VPN\nInstall the client."}
    copies = [write_files(tmp_path / name, files) for name in "ab"]
    os.utime(copies[0] / "documents/vpn.md", (0, 0))
    first, second = (sportello.train(each).save(each / "m.sportello") for each in copies)
    assert first.read_bytes() == second.read_bytes()


def test_the_same_data_gives_the_same_file(saved, tmp_path):
    other = sportello.train(write_files(tmp_path / "elsewhere", FILES))
    assert other.save(tmp_path / "b.sportello").read_bytes() == saved.read_bytes()


@pytest.mark.parametrize("share", [0, 0.5, 0.99])
def test_a_truncated_model_is_refused(saved, share):
    saved.write_bytes(saved.read_bytes()[: int(saved.stat().st_size * share)])
    with pytest.raises(sportello.SportelloError, match="cut short"):
        sportello.Model.load(saved)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"../outside.py": "x"}, "points outside"),
        ({"/etc/outside": "x"}, "points outside"),
        ({"manifest.json": json.dumps({"format": 99, "written_by": "9.0"})}, "Sportello 9.0"),
        ({"domain.json": "[]"}, "malformed"),
    ],
)
def test_a_model_that_is_not_ours_to_read_is_refused(saved, changes, complaint):
    with pytest.raises(sportello.SportelloError, match=complaint):
        sportello.Assistant.load(rewritten(saved, changes))


def test_a_missing_model_says_what_to_do(tmp_path):
    (tmp_path / "old.tar.gz").touch()
    with pytest.raises(sportello.SportelloError, match=r"Rasa's cannot be used.*sportello train"):
        sportello.Model.load(tmp_path)


def test_a_new_response_retrains_nothing(tmp_path):
    first = ensure_model(write_files(tmp_path, FILES))
    assert ensure_model(tmp_path) == first
    write_files(tmp_path, {"domain.yml": FILES["domain.yml"].replace("text: Hi", "text: Ciao")})
    stages = []
    model = train_project(sportello.load_project(tmp_path), Problems(), progress=stages.append)
    assert stages == []
    assert model.domain.responses["utter_hi"][0].content == {"text": "Ciao"}
    assert ensure_model(tmp_path) != first


def test_forced_training_keeps_nothing_of_the_cache(tmp_path):
    project = sportello.load_project(write_files(tmp_path, FILES))
    first, forced = [], []
    train_project(project, Problems(), progress=first.append)
    write_files(tmp_path, {".sportello/cache/stale": ""})
    train_project(project, Problems(), progress=forced.append, reuse=False)
    assert forced == first != []
    assert not (tmp_path / ".sportello/cache/stale").exists()


def test_understanding_is_reused_until_its_encoder_is_replaced(tmp_path):
    def train():
        stages = []
        model = train_project(sportello.load_project(tmp_path), Problems(), progress=stages.append)
        return model.id, "Learning entities" in stages

    read = find_model(ENGLISH_ENCODER, tmp_path)
    write_files(tmp_path, FILES | {"config.yml": "encoder: mine", f"mine/{TOKENIZER}": ""})
    for name in (MODEL, TOKENIZER):
        (tmp_path / "mine" / name).write_bytes(read(name))
    first, _ = train()
    assert train() == (first, False)
    (tmp_path / "mine" / TOKENIZER).write_bytes(read(TOKENIZER) + b"\n")
    assert train()[1]


def test_an_action_that_becomes_a_form_retrains_the_dialogue_alone(tmp_path):
    def stages(declaration):
        steps = []
        write_files(tmp_path, FILES | {"domain.yml": dedent(FILES["domain.yml"]) + declaration})
        train_project(sportello.load_project(tmp_path), Problems(), progress=steps.append)
        return steps

    stages("actions: [booking]")
    assert stages("forms: {booking: {required_slots: []}}") == ["Learning 1 stories and 0 rules"]
