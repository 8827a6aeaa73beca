import json
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.core.errors import Problems
from sportello.project.legacy.markdown import read_markdown
from sportello.project.loading import source_files
from sportello.project.training_data import TrainingData
from sportello.project.validation import validate_project

NLU = """
    <!-- two lines
    of comment -->
    ## intent:order
    - a [widescreen](ratio) one
    * to [NYC](city:New York) <!-- short -->

    ## synonym:16:9
    - widescreen

    ## regex:zip
    - [0-9]{5}

    ## lookup:city
    data/cities.txt
"""
CITIES = {"data/cities.txt": "Rome\n\n成都\n"}


def without_places(step):
    return step.model_dump(
        exclude={"place": True, "options": {"__all__": {"place"}}}, exclude_defaults=True
    )


def test_markdown_examples(load):
    project = load({"data/nlu.md": NLU} | CITIES)
    nlu = project.nlu
    assert [(each.text, each.place.line) for each in nlu.examples] == [
        ("a widescreen one", 4),
        ("to NYC", 5),
    ]
    assert nlu.examples[1].entities[0].value == "New York"
    assert (nlu.synonyms[0].value, nlu.regexes[0].pattern) == ("16:9", "[0-9]{5}")
    assert (nlu.lookups[0].elements, project.problems) == (("Rome", "成都"), ())


def test_a_byte_order_mark_and_crlf_change_nothing(load):
    saved = b"\xef\xbb\xbf" + dedent(NLU).lstrip("\n").replace("\n", "\r\n").encode()
    assert load({"data/nlu.md": saved} | CITIES).nlu == load({"data/nlu.md": NLU} | CITIES).nlu


def test_a_missing_lookup_file_is_named(load):
    [problem] = load({"data/nlu.md": NLU}).problems
    assert str(problem).startswith(
        'data/nlu.md:14 [S101] There is no lookup file "data/cities.txt"'
    )


def test_json_examples(load):
    entity = {"start": 3, "end": 6, "entity": "city", "value": "New York"}
    data = {
        "common_examples": [{"text": "to NYC 😀", "intent": "go", "entities": [entity]}],
        "entity_synonyms": [{"value": "New York", "synonyms": ["NYC"]}],
        "regex_features": [{"name": "zip", "pattern": r"\d{5}"}],
        "lookup_tables": [{"name": "city", "elements": "data/cities.txt"}],
    }
    text = json.dumps({"rasa_nlu_data": data}, indent="\t")
    project = load({"data/nlu.json": text.encode(), "data/menu.json": "[1, 2"} | CITIES)
    [example] = project.nlu.examples
    assert (example.text, example.entities[0].value, project.problems) == (
        "to NYC 😀",
        "New York",
        (),
    )
    assert (project.nlu.regexes[0].pattern, project.nlu.lookups[0].elements) == (
        r"\d{5}",
        ("Rome", "成都"),
    )


@pytest.mark.parametrize(
    ("line", "step"),
    [
        (
            '* go{"to": ["a OR b", "c"]}',
            {
                "intent": "go",
                "entities": ({"entity": "to", "value": "a OR b"}, {"entity": "to", "value": "c"}),
            },
        ),
        (
            '* yes OR go{"n": 1} OR no',
            {
                "options": (
                    {"intent": "yes"},
                    {"intent": "go", "entities": ({"entity": "n", "value": 1},)},
                    {"intent": "no"},
                )
            },
        ),
        ("* go: tea OR coffee: {now}", {"intent": "go", "text": "tea OR coffee: {now}"}),
        (
            '* go: /go{"n": 1}',
            {"intent": "go", "text": '/go{"n": 1}', "entities": ({"entity": "n", "value": 1},)},
        ),
        ('- slot {"a": null}', {"values": {"a": None}}),
        ('- form{"name": "f"}', {"name": "f"}),
        ('- followup{"name": "a"}', {"event": {"event": "followup", "name": "a"}}),
        ("- action_deactivate_form  <!-- predicted: x -->", {"name": "action_deactivate_loop"}),
        ('> next{"vip": true}', {"name": "next", "conditions": {"vip": True}}),
    ],
)
def test_markdown_steps(load, line, step):
    project = load({"data/stories.md": f"## a\n* hi\n* form: inform\n  - form: f\n{line}"})
    assert [without_places(each) for each in project.stories[0].steps] == [{"intent": "hi"}, step]
    assert project.problems == ()


@pytest.mark.parametrize(
    "line",
    ["* go{'a': 1}", "- slot{", '* {"a": 1}', "* a{} b", "- followup", '- slot{"a":' + "[" * 9999],
    ids=lambda line: line[:12],
)
def test_a_faulty_markdown_step_has_its_line(load, line):
    [problem] = load({"data/stories.md": f"## a\n* hi\n{line}"}).problems
    assert (problem.code, problem.place.line, problem.is_error) == ("S130", 3, True)


PIECES = [
    "\n* ",
    "\n- ",
    "\n> ",
    "\n## ",
    "intent:",
    "slot",
    "form",
    " OR ",
    "<!--",
    "-->",
    *'{}[]():" a1/',
    '{"name":"a"}',
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_markdown_gives_steps_and_problems_on_its_own_lines(tmp_path, text):
    data, problems = TrainingData(), Problems()
    read_markdown(text, "a.md", tmp_path, data, problems)
    found = [*problems, *data.examples, *(step for story in data.stories for step in story.steps)]
    assert all((each.place.line or 1) <= text.count("\n") + 1 for each in found)


def test_retrieval_responses(load):
    project = load(
        {
            "domain.yml": "actions: [respond_faq, utter_hi]\ntemplates: {utter_hi: [Hello]}",
            "data/responses.md": "## hours\n* faq/hours\n  - Always open.",
            "data/stories.md": "## faq\n* faq\n  - respond_faq\n  - utter_hi",
        }
    )
    assert project.domain.responses["utter_faq/hours"][0].content == {"text": "Always open."}
    assert (project.stories[0].steps[1].name, project.domain.actions) == ("utter_faq", {})
    assert list(validate_project(project)) == []
    assert project.domain.session_config.session_expiration_time == 0


def test_slots_fill_by_name_unless_told_not_to(load):
    domain = load(
        {
            "domain.yml": """
        entities: [{city: {roles: [to]}}]
        slots:
          city: {type: text}
          note: {type: unfeaturized, auto_fill: false}
        forms: [old_form]
    """
        }
    ).domain
    assert [(each.entity, each.role) for each in domain.slots["city"].mappings] == [
        ("city", None),
        ("city", "to"),
    ]
    assert (domain.slots["note"].type, domain.slots["note"].mappings) == ("any", ())
    assert domain.forms["old_form"].is_custom_action


@pytest.mark.parametrize("form", ["{required_slots: {%s}}", "{%s}"])
def test_mappings_inside_a_form_hold_only_there(load, form):
    slots = "city: [{type: from_entity, entity: place}, {type: from_text}], day: []"
    project = load({"domain.yml": f"version: '2.0'\nforms: {{trip: {form % slots}}}"})
    mappings = [each for slot in project.domain.slots.values() for each in slot.mappings]
    assert [
        (each.entity, each.conditions[0].active_loop, each.conditions[0].requested_slot)
        for each in mappings
    ] == [
        ("place", "trip", None),
        (None, "trip", "city"),
        ("day", "trip", None),
    ]
    trip = project.domain.forms["trip"]
    assert (trip.required_slots, trip.is_custom_action, project.problems) == (
        ("city", "day"),
        False,
        (),
    )


def test_old_policies_become_components_and_rules(load):
    project = load(
        {
            "domain.yml": "intents: [hi]",
            "config.yml": """
        pipeline: supervised_embeddings
        policies:
        - {name: KerasPolicy, max_history: 3}
        - name: MappingPolicy
        - name: FallbackPolicy
          nlu_threshold: 0.6
          core_threshold: 0.4
          fallback_action_name: utter_eh
    """,
        }
    )
    config = project.config
    assert {each.name: each.options.data for each in config.policies} == {
        "TEDPolicy": {"max_history": 3},
        "RulePolicy": {
            "core_fallback_threshold": 0.4,
            "core_fallback_action_name": "utter_eh",
            "priority": 2,
            "check_for_contradictions": False,
        },
    }
    assert config.pipeline[-1].options.data == {"threshold": 0.6, "ambiguity_threshold": 0.1}
    assert [without_places(step) for step in project.rules[0].steps] == [
        {"intent": "nlu_fallback"},
        {"name": "utter_eh"},
    ]
    assert len(config.notes) == 4


def test_a_lookup_file_anywhere_is_among_the_sources(load):
    lookup = "## lookup:city\nlists/cities.csv\n"
    project = load({"data/nlu.md": lookup, "lists/cities.csv": "Rome\n"})
    assert project.folder / "lists/cities.csv" in project.files
    assert source_files(project.folder) == project.files


@pytest.mark.parametrize("nothing", ["null", '"null"', '"None"'])
def test_a_form_ends_however_null_is_spelt(load, nothing):
    [story] = load({"data/stories.md": f'## s\n* go\n- form{{"name": {nothing}}}\n'}).stories
    assert story.steps[1].name is None
