import numpy as np
import pytest

from sportello.nlu.standard import classifier_training
from sportello.nlu.standard.noise import nonsense
from tests.support.understanding import TRAVEL, train_in


def with_fallback(options):
    return f"pipeline: [{{name: DIETClassifier}}, {{name: FallbackClassifier, {options}}}]"


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return train_in(tmp_path_factory.mktemp("bot"), TRAVEL)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("hey there", "greet"),
        ("whats the wether in Turin", "weather"),
        ("could you cancel my ticket?", "cancel"),
        ("xkcd qwpz", "nlu_fallback"),
        ("你好吗", "nlu_fallback"),
        ("", "nlu_fallback"),
    ],
)
async def test_new_sentences(bot, text, intent):
    assert await bot.intent(text) == intent


async def test_a_training_sentence_is_certain_in_any_case_and_spacing(bot):
    parse = await bot.parse("  Will it RAIN in  Paris ")
    assert parse["intent"] == {"name": "weather", "confidence": 1.0}
    assert [(e["value"], e["start"], e["end"]) for e in parse["entities"]] == [("Paris", 19, 24)]


async def test_a_sentence_of_two_intents_is_not_certain(tmp_path):
    bot = train_in(tmp_path, TRAVEL | {"bye": ["good evening", "bye", "see you"]})
    first, second, *_ = (await bot.parse("good evening"))["intent_ranking"]
    assert {first["name"], second["name"]} == {"greet", "bye"}
    assert first["confidence"] < 0.8


async def test_the_ranking_has_the_ten_best_in_order(tmp_path):
    bot = train_in(tmp_path, {f"i{c}": [f"{c * 3} one", f"{c * 3} two"] for c in "abcdefghijkl"})
    ranking = (await bot.parse("ccc one two"))["intent_ranking"]
    confidences = [each["confidence"] for each in ranking]
    assert (len(ranking), ranking[0]["name"]) == (10, "ic")
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1


async def test_the_fallback_heads_the_ranking_at_the_threshold(tmp_path):
    bot = train_in(tmp_path, TRAVEL, with_fallback("threshold: 0.7, intent: lost"))
    parse = await bot.parse("my purple elephant")
    assert parse["intent"] == parse["intent_ranking"][0] == {"name": "lost", "confidence": 0.7}
    assert len(parse["intent_ranking"]) == 4
    assert await bot.intent("please cancel my trip") == "cancel"
    assert await bot.intent("/greet@0.1") == "greet"


async def test_a_close_second_is_a_fallback(tmp_path):
    items = {"tea": ["a drink", "some tea"], "coffee": ["a drink", "some coffee"]}
    bot = train_in(tmp_path, items, with_fallback("threshold: 0, ambiguity_threshold: 0.3"))
    assert await bot.intent("a drink") == "nlu_fallback"


async def test_a_pipeline_without_the_fallback_classifier_has_no_fallback(tmp_path):
    bot = train_in(tmp_path, TRAVEL, "pipeline: [{name: DIETClassifier}]")
    assert await bot.intent("xkcd qwpz") in TRAVEL


async def test_retrieval_intents(tmp_path):
    faqs = {
        "faq/hours": ["when are you open", "what are your opening hours", "when do you close"],
        "faq/price": ["how much is it", "what is the price", "how much does it cost"],
    }
    domain = "responses: {utter_faq/hours: [{text: Nine to five.}]}"
    parse = await train_in(tmp_path, TRAVEL | faqs, domain=domain).parse("when do you open")
    selector = parse["response_selector"]
    assert parse["intent"]["name"] == "faq"
    assert selector["all_retrieval_intents"] == ["faq"]
    assert selector["default"] == selector["faq"]
    assert selector["faq"]["response"] == {
        "responses": [{"text": "Nine to five."}],
        "confidence": pytest.approx(1, abs=0.2),
        "intent_response_key": "faq/hours",
        "utter_action": "utter_faq/hours",
    }
    assert [each["intent_response_key"] for each in selector["faq"]["ranking"]] == list(faqs)


@pytest.mark.parametrize(
    ("language", "items", "text"),
    [
        ("en", {"only": ["book a table"]}, "book a table please"),
        ("en", {"a+b": ["hi, a table please", "hello, book a table"], "b": ["bye"]}, "hi a table"),
        (
            "zh",
            {"天气": ["今天天气怎么样", "明天会下雨吗"], "音乐": ["放首歌", "播放音乐"]},
            "明天天气怎么样",
        ),
        ("xx", {"up": ["👍", "👍👍"], "down": ["👎", "👎👎"]}, "👍👍👍"),
    ],
)
async def test_tiny_projects_in_any_language(tmp_path, language, items, text):
    bot = train_in(tmp_path, items, f"language: {language}")
    assert await bot.intent(text) == next(iter(items))
    assert await bot.intent("zzkq wvvx") == "nlu_fallback"


async def test_examples_beyond_those_remembered_still_teach(tmp_path, monkeypatch):
    monkeypatch.setattr(classifier_training, "MAX_REMEMBERED", 12)
    bot = train_in(tmp_path, TRAVEL)
    assert bot.interpreter.model.classifier.labels.size == 12
    assert await bot.intent("please cancel my booking") == "cancel"
    assert await bot.intent("how is the weather today") == "weather"


async def test_a_very_long_message_keeps_its_last_entity(bot):
    text = "will it rain tomorrow " * 900 + "what is the weather in Rome"
    assert await bot.intent(text) == "weather"
    assert (await bot.entities(text))[-1] == ("city", "Rome")


def test_a_value_at_the_end_of_what_is_read_of_a_long_message_is_whole(bot):
    [found] = bot.interpreter.find_values("." * 397 + "$1500 and so on", ["amount-of-money"])
    assert found["value"] == 1500


def test_the_same_data_gives_the_same_files(tmp_path, bot):
    assert train_in(tmp_path, TRAVEL).interpreter.to_files() == bot.interpreter.to_files()


def test_similarity_vectors_serve_languages_never_trained_on(bot):
    vectors = bot.interpreter.embed(["我的密码忘了", "忘了密码", "stampante rotta"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3


async def test_accents_signs_and_drawn_out_letters_hardly_matter(tmp_path):
    items = {"why": ["perché?", "ma perché mai?"], "greet": ["ciao", "ciao a tutti"]}
    bot = train_in(tmp_path, items, "language: it")
    assert await bot.intent("perche") == "why"
    assert await bot.intent("ciaoooo!!") == "greet"
    assert await bot.intent("???") == "nlu_fallback"


def test_many_messages_are_as_alike_to_the_examples_as_each_alone(bot):
    model = bot.interpreter.model
    texts = [*nonsense(40), "???", "你", *["will it rain in Rome", "cancel my trip"] * 20]
    readings = model.reader.read_for_intents(texts)
    alone = np.vstack([model.classifier.likeness([each]) for each in readings])
    assert model.classifier.likeness(readings) == pytest.approx(alone, abs=1e-6)
    assert alone.max() > 0.5
