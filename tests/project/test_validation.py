import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sportello.project.loading import load_project
from sportello.project.validation import validate_project
from tests.support.folders import write_files

DOMAIN = """
version: "3.1"
intents: [greet]
responses:
  utter_greet: [{text: Hello}]
"""
RULES = "rules: [{rule: r, steps: [{intent: greet}, {action: utter_greet}]}]"


@pytest.fixture
def check(load):
    def check(files):
        project = load({"domain.yml": DOMAIN, "data/rules.yml": RULES} | files)
        return list(validate_project(project))

    return check


def test_a_sound_project_has_no_problems(check):
    assert check({}) == []


def test_every_problem_is_found_in_one_pass(check):
    problems = check(
        {
            "data/broken.yml": "nlu:\n- intent: a\n examples: b",
            "data/stories.yml": """
            stories:
            - story: a
              steps:
              - intent: gret
              - action: utter_gret
              - active_loop: form
              - action: [a, b]
        """,
        }
    )
    assert [(str(each.place), each.code, each.is_error) for each in problems] == [
        ("data/broken.yml:3", "S102", True),
        ("data/stories.yml:7", "S105", True),
        ("data/stories.yml:4", "S201", False),
        ("data/stories.yml:5", "S203", True),
        ("data/stories.yml:6", "S205", False),
    ]
    assert str(problems[3]).endswith('Unknown action "utter_gret". Did you mean "utter_greet"?')


def test_a_broken_domain_is_one_problem(check):
    assert [each.code for each in check({"domain.yml": "intents: [greet"})] == ["S102"]


def test_stories_need_a_domain_and_examples_do_not(load):
    assert [each.code for each in validate_project(load({"data/rules.yml": RULES}))] == ["S200"]
    assert not validate_project(load({"data/nlu.md": "## intent:a\n- b"}))


@pytest.mark.parametrize(
    ("addition", "code", "is_error"),
    [
        ("slots: {a: {type: txet}}", "S111", True),
        ("slots: {a: {type: addons.MySlot}}", "S111", False),
        ("slots: {a: {type: float, min_value: 2}}", "S105", True),
        ("slots: {a: {mappings: [{type: from_entity}]}}", "S112", True),
        ("slots: {a: {mappings: [{type: from_entity, entity: e}]}}", "S202", False),
        ("slots: {a: {check: {pattern: '('}}}", "S122", True),
        ("slots: {a: {check: {date: soon}}}", "S105", True),
        ("slots: {a: {check: {response: utter_bad}}}", "S203", True),
        ("slots: {a: {ask_if: {b: 1}}}", "S204", True),
        ("forms: {f: {required_slots: [a]}}", "S204", True),
        ("forms: {f: {required_slots: [a]}}\nslots: {a: {type: text}}", "S213", False),
        ("  utter_spare: [{text: Spare}]", "S212", False),
        ("  utter_empty:", "S105", True),
        ("rules: []", "S106", False),
    ],
)
def test_faults_in_the_domain(check, addition, code, is_error):
    problems = check({"domain.yml": DOMAIN + addition})
    assert [(each.code, each.is_error) for each in problems] == [(code, is_error)]


@pytest.mark.parametrize(
    ("data", "code", "is_error"),
    [
        ("rules: [{rule: a, steps: [{intent: greet}, {intent: greet}]}]", "S215", True),
        ("rules: [{rule: a, condition: [{intent: greet}]}]", "S130", True),
        ("stories: [{story: a, steps: [{intent: greet}, {checkpoint: c}]}]", "S214", False),
        ("stories: [{story: a, steps: [{acton: utter_greet}]}]", "S130", False),
        ("stories: [{story: a, steps: [{slot_was_set: [{a: 1}]}]}]", "S204", False),
        ("nlu: [{intent: greet, examples: [hi]}, {intent: back, examples: [hi]}]", "S211", False),
        ("nlu: [{intent: back, examples: [hi]}]", "S210", False),
        ('nlu: [{intent: greet, examples: "- hi\\nhello"}]', "S121", False),
    ],
)
def test_faults_in_the_data(check, data, code, is_error):
    assert [(each.code, each.is_error) for each in check({"data/more.yml": data})] == [
        (code, is_error)
    ]


def test_repair_brings_its_own_intents(check):
    more = {"data/more.yml": "rules: [{rule: a, steps: [{intent: repair_cancel}]}]"}
    assert [each.code for each in check(more)] == ["S201"]
    assert check(more | {"config.yml": "repair: true"}) == []


KEYS = st.sampled_from(
    [
        "intents",
        "entities",
        "slots",
        "forms",
        "responses",
        "actions",
        "type",
        "mappings",
        "required_slots",
        "text",
        "buttons",
        "condition",
        "nlu",
        "intent",
        "examples",
        "stories",
        "rules",
        "steps",
        "or",
        "action",
        "slot_was_set",
        "user",
        "checkpoint",
        "pipeline",
        "policies",
        "name",
        "triggers",
        "check",
        "values",
        "cases",
        "default",
        "conversations",
        "bot",
    ]
)
TREES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=20,
)


@pytest.mark.parametrize(
    "names", [("domain.yml", "config.yml", "data/a.yml"), ("knowledge/rules/a.yaml",)]
)
@given(tree=st.dictionaries(KEYS, TREES, max_size=4))
def test_any_shape_gives_problems_with_a_place(tmp_path, names, tree):
    write_files(tmp_path, dict.fromkeys(names, yaml.safe_dump(tree)))
    assert all(problem.place.file in names for problem in validate_project(load_project(tmp_path)))
