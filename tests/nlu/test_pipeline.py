import sys
from textwrap import dedent

import pytest

from sportello.core.errors import Problems, SportelloError
from sportello.nlu.pipeline import Pipeline
from sportello.nlu.rasa_names import BUILT_IN
from sportello.project.model import Config, Project
from sportello.text.encoders import ENGLISH_ENCODER
from tests.support.understanding import TRAVEL, train_in

OWN_COMPONENTS = """
    class Counter:
        def __init__(self, options):
            self.key = options["key"]

        def train(self, data):
            return {"count": str(len(data.examples)).encode()}

        def load(self, files):
            self.count = int(files["count"])

        async def process(self, parse):
            parse["entities"].append({"entity": self.key, "value": self.count})

    class Careless:
        def __init__(self, options):
            pass

        def process(self, parse):
            parse["intent"] = None

    class Unborn(Careless):
        def __init__(self, options):
            raise KeyError("url")

    class ForRasa(Careless):
        @classmethod
        def create(cls, config, model_storage, resource, execution_context):
            return cls(config)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "own_nlu.py").write_text(dedent(OWN_COMPONENTS), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    sys.modules.pop("own_nlu", None)


def pipeline(*names):
    return "pipeline:\n" + "".join(f"- name: {name}\n" for name in names)


async def test_every_component_of_rasas_is_taken(tmp_path):
    names = [*sorted(BUILT_IN), "ner_crf", "rasa.nlu.tokenizers.jieba_tokenizer.JiebaTokenizer"]
    bot = train_in(tmp_path, TRAVEL, pipeline(*names))
    assert not [each for each in bot.problems if each.code == "S310"]
    assert len(bot.interpreter.notes) == 5
    assert await bot.intent("please cancel my trip") == "cancel"


@pytest.mark.parametrize(
    ("language", "encoder"), [("en", ENGLISH_ENCODER), ("en_GB", ENGLISH_ENCODER), ("it", None)]
)
def test_only_english_has_an_encoder_by_default(tmp_path, language, encoder):
    project = Project(tmp_path, Config(language=language))
    assert Pipeline(project, Problems()).plan().encoder == encoder


async def test_a_pipeline_that_learned_no_entities_still_learns_none(tmp_path):
    bot = train_in(
        tmp_path, TRAVEL, "pipeline: [{name: DIETClassifier, entity_recognition: false}]"
    )
    assert await bot.entities("will it rain in Paris") == []


async def test_keywords(tmp_path):
    items = {"yes": ["sure"], "unsure": ["not sure"], "weather": TRAVEL["weather"]}
    bot = train_in(tmp_path, items, pipeline("KeywordIntentClassifier", "CRFEntityExtractor"))
    assert await bot.intent("well, sure!") == "yes"
    assert await bot.intent("I am not sure") == "unsure"
    assert await bot.intent("Sure, measure it") is None
    assert await bot.entities("will it rain in Turin") == [("city", "Turin")]


def test_a_spacy_entity_without_examples_is_reported(tmp_path):
    bot = train_in(tmp_path, TRAVEL, "pipeline: [{name: SpacyEntityExtractor, dimensions: [GPE]}]")
    assert [each.code for each in bot.problems] == ["S313"]


async def test_names_that_were_left_to_spacy_are_learned_as_names(tmp_path):
    marked = [f"pay [{name}](PERSON) now" for name in ("Ann Lee", "Bob", "Carl Diaz", "Dora Kim")]
    config = "pipeline: [{name: SpacyEntityExtractor, dimensions: [PERSON]}]"
    bot = train_in(tmp_path, {"pay": [*marked, "pay Eve Moss now"]}, config)
    assert await bot.entities("pay Eve Moss now") == [("PERSON", "Eve Moss")]


def test_a_wrong_option_is_an_error_with_its_line(tmp_path):
    with pytest.raises(SportelloError, match=r"config.yml:3 .*threshold"):
        train_in(tmp_path, TRAVEL, pipeline("FallbackClassifier") + "  threshold: 70")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("DIETClasifier", 'Did you mean "DIETClassifier"'),
        ("missing.Component", "To port it"),
        ("own_nlu.ForRasa", "Rasa's own classes"),
    ],
)
async def test_an_unusable_component_is_a_warning(folder, name, advice):
    bot = train_in(folder, TRAVEL, pipeline(name))
    (warning,) = bot.problems.warnings
    assert warning.place.line == 2
    assert advice in str(warning)
    assert await bot.intent("hello") == "greet"


async def test_an_own_component_is_trained_saved_and_run(folder):
    bot = train_in(folder, TRAVEL, "pipeline: [{name: own_nlu.Counter, key: examples}]")
    assert await bot.entities("hello") == [("examples", 20)]


async def test_a_component_that_spoils_the_parse_is_logged_and_undone(folder, caplog):
    bot = train_in(folder, TRAVEL, pipeline("own_nlu.Careless"))
    assert await bot.intent("hello") == "greet"
    assert "own_nlu.Careless" in caplog.text


def test_a_component_that_cannot_start_is_an_error(folder):
    with pytest.raises(SportelloError, match=r"config.yml:2 .*KeyError"):
        train_in(folder, TRAVEL, pipeline("own_nlu.Unborn"))
