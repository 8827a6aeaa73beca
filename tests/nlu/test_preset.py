"""`preset: accurate`. A tiny random network stands in for the encoder that it would download."""

import pytest

from sportello.core.errors import Problems
from sportello.nlu.pipeline import Pipeline
from sportello.project.loading import load_project
from sportello.runtime.checks import check_project
from sportello.text import hub
from tests.support.folders import write_files
from tests.support.understanding import TRAVEL, nlu_file, train_in
from tests.text.test_transformers import WIDTH, checkpoint

ACCURATE = "preset: accurate\n"


def project_with(folder, config):
    return load_project(write_files(folder, {"config.yml": config, "data/a.yml": nlu_file(TRAVEL)}))


@pytest.mark.parametrize(
    ("config", "own", "added"),
    [
        ("preset: default", hub.ENGLISH_ENCODER, None),
        (ACCURATE + "language: en-GB", hub.ENGLISH_ENCODER, hub.LARGE_ENGLISH_ENCODER),
        (ACCURATE + "encoder: mine", "mine", hub.LARGE_ENGLISH_ENCODER),
        (ACCURATE + "language: it", None, hub.MULTILINGUAL_ENCODER),
    ],
)
def test_it_adds_an_encoder_for_the_language_and_keeps_the_projects(tmp_path, config, own, added):
    pipeline = Pipeline(project_with(tmp_path, config), problems := Problems())
    assert (pipeline.encoder(), pipeline.intent_encoder(), list(problems)) == (own, added, [])
    assert added is None or added in hub.PINNED


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("encoder: none", "rules out"),
        ("encoder: false", "rules out"),
        ("additional_languages: [it]", "already uses"),
        ("pipeline: [JointNetwork]", "JointNetwork finds"),
    ],
)
def test_it_says_when_it_can_add_nothing(tmp_path, config, cause):
    pipeline = Pipeline(project_with(tmp_path, ACCURATE + config), problems := Problems())
    assert pipeline.intent_encoder() is None
    [warning] = map(str, problems)
    assert warning.startswith("config.yml:1") and cause in warning


def test_an_unknown_preset_is_an_error_before_any_training(tmp_path):
    [error] = map(str, check_project(project_with(tmp_path, "preset: acurate")).errors)
    assert error.startswith("config.yml:1") and "'default' or 'accurate'" in error


@pytest.mark.parametrize("has_own", [True, False])
async def test_only_the_intents_read_the_added_encoder(tmp_path, monkeypatch, has_own):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setattr("sportello.nlu.pipeline.MULTILINGUAL_ENCODER", checkpoint(tmp_path / "big"))
    own = checkpoint(tmp_path / "own") if has_own else None
    plain = train_in(tmp_path / "a", TRAVEL, "language: it", encoder=own)
    accurate = train_in(tmp_path / "b", TRAVEL, ACCURATE + "language: it", encoder=own)
    assert await accurate.intent("please cancel my trip") == "cancel"
    assert accurate.interpreter.model.classifier.memory.vectors.shape[1] == WIDTH * (1 + has_own)
    before, after = plain.interpreter.to_files(), accurate.interpreter.to_files()
    changed = {name.split("/")[1] for name in after if after[name] != before[name]}
    assert changed == {"intents", "reader.json"}
