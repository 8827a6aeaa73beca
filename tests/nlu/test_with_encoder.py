"""The default for English, with the real encoder."""

import subprocess
import sys
from dataclasses import replace

import pytest

from sportello.core.errors import Problems
from sportello.nlu.training import train_nlu
from sportello.project.loading import load_project
from sportello.project.model import Config
from sportello.text.encoders import Encoders
from tests.support.needs import SHARED, needs_shared
from tests.support.understanding import TRAVEL, train_folder, train_in


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return train_in(tmp_path_factory.mktemp("bot"), TRAVEL, "language: en", encoder=None)


@pytest.fixture(scope="module")
def bank():
    return train_folder(SHARED / "rasa-projects" / "financial-demo")


async def test_words_that_no_example_has_are_understood(bot):
    assert await bot.intent("any snow expected?") == "weather"
    assert await bot.entities("weather for Berlin tomorrow") == [("city", "Berlin")]
    assert await bot.intent("who wrote Hamlet") == "nlu_fallback"


@pytest.mark.parametrize(
    "text", ["\u0301", "a\ud800b", "我" * 20_000], ids=["mark", "lone", "long"]
)
async def test_odd_messages_fall_back(bot, text):
    assert await bot.intent(text) == "nlu_fallback"


def test_the_same_data_gives_the_same_files_with_or_without_a_cache(tmp_path, bot):
    train_in(tmp_path, TRAVEL)
    project = replace(load_project(tmp_path), config=Config())
    for _ in ("cold", "warm"):
        again = train_nlu(project, Encoders(cache=tmp_path), Problems())
        assert again.to_files() == bot.interpreter.to_files()


def test_serving_imports_no_training_library():
    code = (
        "import sys, sportello.nlu.interpreter, sportello.nlu.standard.model; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sportello.nlu.standard.model" in modules
    assert not {"sklearn", "scipy", "huggingface_hub", "torch"} & set(modules)


@needs_shared
@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("how much money do i have", "check_balance"),
        ("i'd like to pay off my card", "pay_cc"),
        ("last three weeks", "inform"),
        ("send 50 to Priya Raman", "transfer_money"),
        ("qwrtp zxcv mnb", "nlu_fallback"),
        ("purple elephants dance quietly", "nlu_fallback"),
    ],
)
async def test_a_threshold_of_seven_tenths_is_sensible(bank, text, intent):
    assert await bank.intent(text) == intent


@needs_shared
@pytest.mark.parametrize("name", ["Katy Parrow", "Priya Raman", "giovanni"])
async def test_the_crf_stands_in_for_spacy(bank, name):
    assert await bank.entities(f"send 50 to {name}") == [("PERSON", name), ("number", 50)]


@needs_shared
@pytest.mark.parametrize("name", ["Katy Parrow", "Karen Lancaster", "Maria Rossi"])
async def test_a_bare_name_is_found_whole(bank, name):
    assert await bank.entities(name) == [("PERSON", name)]
