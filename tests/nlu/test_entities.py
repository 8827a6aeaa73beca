from datetime import UTC, datetime
from itertools import permutations

import pytest

from sportello.nlu.entities import describe_entities
from sportello.nlu.joint import EntitySpan
from sportello.nlu.standard.swapping import with_swapped_values
from sportello.project.examples import Annotation, Example
from tests.support.understanding import TRAVEL, train_in


def with_patterns(options=""):
    return f"pipeline: [{{name: DIETClassifier}}, {{name: RegexEntityExtractor, {options}}}]"


async def test_an_unseen_value_is_found_with_rasas_keys(tmp_path):
    bot = train_in(tmp_path, TRAVEL, "pipeline: [{name: DIETClassifier}]")
    assert (await bot.parse("will it rain in Turin"))["entities"] == [
        {
            "entity": "city",
            "start": 16,
            "end": 21,
            "confidence_entity": pytest.approx(1, abs=0.3),
            "value": "Turin",
            "extractor": "DIETClassifier",
        }
    ]


async def test_roles(tmp_path):
    def city(name, role):
        return f'[{name}]{{"entity": "city", "role": "{role}"}}'

    trips = []
    for a, b in permutations(["Rome", "Oslo", "Lima"], 2):
        trips += [f"fly from {city(a, 'from')} to {city(b, 'to')}"]
        trips += [f"a ticket to {city(a, 'to')} from {city(b, 'from')}"]
    bot = train_in(tmp_path, TRAVEL | {"fly": trips})
    found = await bot.entities("fly to Bari from Paris", "role")
    assert found == [("city", "Bari", "to"), ("city", "Paris", "from")]
    assert await bot.entities("will it rain in Rome", "role") == [("city", "Rome", None)]


async def test_groups(tmp_path):
    def pizza(size, topping, group):
        mark = '[{}]{{"entity": "{}", "group": "{}"}}'.format
        return f"a {mark(size, 'size', group)} pizza with {mark(topping, 'topping', group)}"

    orders = [
        f"{pizza(sizes[0], toppings[0], 1)} and {pizza(sizes[1], toppings[1], 2)}"
        for sizes in permutations(["small", "large"])
        for toppings in permutations(["ham", "olives", "basil"], 2)
    ]
    bot = train_in(tmp_path, {"order": orders})
    found = await bot.entities("a large pizza with ham and a large pizza with ham", "group")
    assert [group for _, _, group in found] == ["1", "1", "2", "2"]


async def test_synonyms_from_lists_and_from_mark_up(tmp_path):
    items = {
        "screen": [
            "make it [widescreen](ratio)",
            'make it [square]{"entity":"ratio","value":"1:1"}',
        ],
        "synonym: 16:9": ["widescreen"],
    }
    bot = train_in(tmp_path, items)
    found = await bot.entities("please make it Widescreen", "processors")
    assert found == [("ratio", "16:9", ["EntitySynonymMapper"])]
    assert await bot.entities("make it square") == [("ratio", "1:1")]


async def test_a_synonyms_own_value_in_another_case_is_normalised(tmp_path):
    items = {"order": ["an [espresso](drink) please"], "synonym: espresso": ["short black"]}
    bot = train_in(tmp_path, items)
    assert await bot.entities("an ESPRESSO please") == [("drink", "espresso")]


async def test_hindi_words_stay_whole(tmp_path):
    items = {"go": ["मुझे [दिल्ली](city) जाना है", "मुझे [पटना](city) जाना है"]}
    bot = train_in(tmp_path, items, "language: hi")
    assert await bot.entities("मुझे दिल्ली जाना है", "start", "end") == [("city", "दिल्ली", 5, 11)]
    assert await bot.entities("मुझे मुंबई जाना है") == [("city", "मुंबई")]
    assert not bot.problems


@pytest.mark.parametrize(
    "pipeline", ["", with_patterns(), with_patterns("use_word_boundaries: false")]
)
@pytest.mark.parametrize("example", ["我想去[北京](city)", "我想出去玩"])
async def test_a_chinese_lookup_needs_no_spaces(tmp_path, pipeline, example):
    items = {"go": [example, "我要旅游"], "lookup: city": ["成都", "北京"]}
    bot = train_in(tmp_path, items, f"language: zh\n{pipeline}")
    assert await bot.entities("我想去成都玩", "start", "end") == [("city", "成都", 3, 5)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ["green  TEA", "A-123"]),
        ("case_sensitive: true", ["A-123"]),
        ("use_regexes: false", ["green  TEA"]),
        ("use_lookup_tables: false", ["A-123"]),
        ("use_word_boundaries: false", ["TEA", "tea", "A-123"]),
    ],
)
async def test_pattern_options(tmp_path, options, expected):
    items = TRAVEL | {
        "lookup: drink": ["tea", "green tea"],
        "regex: code": [r"A-\d+"],
        "regex: not_an_entity": ["steam"],
    }
    bot = train_in(tmp_path, items, with_patterns(options), "entities: [drink, code]")
    found = await bot.entities("green  TEA steam A-123")
    assert [value for name, value in found if name != "city"] == expected


async def test_without_the_extractor_a_lookup_is_only_a_feature(tmp_path):
    items = TRAVEL | {"lookup: drink": ["tea"]}
    bot = train_in(tmp_path, items, "pipeline: [{name: DIETClassifier}]", "entities: [drink]")
    assert await bot.entities("cancel my tea") == []


async def test_a_runaway_regex_is_given_up(tmp_path, caplog):
    bot = train_in(tmp_path, TRAVEL | {"regex: city": ["(a|aa)+$"]})
    assert await bot.intent("cancel my booking " + "a" * 60 + "!") == "cancel"
    assert "took too long" in caplog.text


@pytest.mark.parametrize(
    ("learned", "matched", "expected"),
    [
        ((0, 8), (0, 8), [("New York", "CRF", "to")]),
        ((0, 13), (4, 8), [("New York City", "CRF", "to")]),
        ((4, 8), (0, 13), [("New York City", "RegexEntityExtractor", "to")]),
        ((0, 3), (9, 13), [("New", "CRF", "to"), ("City", "RegexEntityExtractor", None)]),
    ],
)
def test_one_mention_gives_one_entity(learned, matched, expected):
    spans = [EntitySpan(*learned, "city", role="to")], [EntitySpan(*matched, "city")]
    found = describe_entities("New York City", *spans, "CRF", {})
    assert [(each["value"], each["extractor"], each.get("role")) for each in found] == expected


async def test_mark_up_inside_a_word_is_reported_with_its_line(tmp_path):
    bot = train_in(tmp_path, {"pay": ["pay now", "pay [50](amount)eur"]})
    assert [(each.code, each.place.line) for each in bot.problems] == [("S314", 5)]


async def test_without_a_pipeline_the_domain_chooses_the_values(tmp_path):
    bot = train_in(tmp_path, TRAVEL, domain="entities: [number]")
    assert await bot.entities("cancel two tickets tomorrow") == [("number", 2)]


async def test_a_parsed_value_replaces_a_learned_entity_of_its_name(tmp_path):
    config = """
        pipeline:
        - name: DIETClassifier
        - {name: DucklingHTTPExtractor, dimensions: [time], timezone: UTC}
    """
    bot = train_in(tmp_path, {"book": ['leave [tomorrow]{"entity":"time","role":"out"}']}, config)
    (entity,) = (await bot.parse("leave tomorrow", datetime(2026, 3, 18, tzinfo=UTC)))["entities"]
    assert entity["value"].startswith("2026-03-19")
    assert (entity["extractor"], entity["role"]) == ("DucklingHTTPExtractor", "out")


async def test_the_value_grammar_lends_its_dates_to_a_learned_entity(tmp_path):
    days = ["明天", "下周一", "星期五", "后天上午", "今天晚上"]
    examples = [f"[{day}](when){rest}" for day in days for rest in ("会下雨吗", "天气怎么样")]
    bot = train_in(tmp_path, {"weather": [*examples, "外面会下雨吗"]}, "language: zh")
    assert await bot.entities("三月二十号会下雨吗") == [("when", "三月二十号")]


def test_swapped_values_stay_marked_with_their_roles():
    marks = (Annotation(5, 9, "city", "Rome", role="from"), Annotation(13, 19, "city", "Naples"))
    examples = [Example("from Rome to Naples", "go", marks), Example("hello", "greet")]
    copies = with_swapped_values(examples, 20)[2:]
    assert len(copies) == 20 and "from Naples to Rome" in {each.text for each in copies}
    for copy in copies:
        first, second = (copy.text[each.start : each.end] for each in copy.entities)
        assert copy.text == f"from {first} to {second}" and copy.entities[0].role == "from"
