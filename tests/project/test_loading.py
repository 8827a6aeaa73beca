from pathlib import Path
from textwrap import dedent

import pytest

from sportello.core.errors import Place, SportelloError
from sportello.project.loading import load_project, source_files
from sportello.project.services import read_credentials, read_endpoints
from sportello.project.validation import validate_project
from tests.support.folders import write_files
from tests.support.needs import SHARED, needs_shared

NLU = """
    nlu:
    - intent: yes
      examples: |
        - sure
        - a [wide](ratio) one
    - intent: faq/hours
      examples:
      - text: |
          when are you open
    - synonym: 16:9
      examples: |
        - wide
    - regex: zip
      examples: |
        - \\d{5}
    - lookup: city
      examples: |
        - 成都
    responses:
      utter_faq/hours:
      - text: Always.
"""


def test_nlu_data(load):
    project = load({"data/nlu.yml": NLU})
    nlu = project.nlu
    assert [(each.text, each.intent, each.place.line) for each in nlu.examples] == [
        ("sure", "yes", 4),
        ("a wide one", "yes", 5),
        ("when are you open", "faq/hours", 8),
    ]
    assert (nlu.synonyms[0].value, nlu.regexes[0].pattern) == ("16:9", r"\d{5}")
    assert nlu.lookups[0].elements == ("成都",)
    assert project.domain.retrieval_intents == {"faq"}


def test_a_byte_order_mark_and_crlf_change_nothing(load):
    saved = b"\xef\xbb\xbf" + dedent(NLU).lstrip("\n").replace("\n", "\r\n").encode()
    assert load({"data/nlu.yml": saved}).nlu == load({"data/nlu.yml": NLU}).nlu


def test_domain_defaults_and_our_own_keys(load):
    domain = load(
        {
            "domain.yml": """
        version: "3.1"
        intents: [yes, no, {stop: {use_entities: false, title: Stop}}]
        slots:
          answer: {type: categorical, values: [yes, no, true, 2]}
          note: {type: any}
          amount:
            type: rasa.shared.core.slots.FloatSlot
            title: the amount
            optional: true
            ask_if: {answer: yes}
            check: {min: 0, pattern: '\\d+'}
            mappings:
            - {type: from_entity, entity: number, intent: yes, conditions: [{active_loop: pay}]}
        forms:
          pay: {required_slots: [amount], confirm: true, title: the payment}
        responses:
          utter_pick:
          - text: 1.50
            buttons: [{title: 1, payload: '/choose{{"drink": "tea"}}'}]
            condition: [{type: slot, name: answer, value: no}]
    """
        }
    ).domain
    assert {name: each.use_entities for name, each in domain.intents.items()} == {
        "yes": None,
        "no": None,
        "stop": (),
    }
    assert domain.slots["answer"].values == ("yes", "no", "true", "2")
    assert [slot.influence_conversation for slot in domain.slots.values()] == [True, False, True]
    amount = domain.slots["amount"]
    assert (amount.type, amount.optional, amount.ask_if) == ("float", True, {"answer": "yes"})
    assert (amount.check.min, amount.check.max, amount.mappings[0].intent) == (0, None, ("yes",))
    assert domain.forms["pay"].confirm
    [variation] = domain.responses["utter_pick"]
    assert variation.content == {
        "text": "1.50",
        "buttons": [{"title": "1", "payload": '/choose{{"drink": "tea"}}'}],
    }
    assert variation.condition == {"answer": "no"}
    assert domain.session_config.session_expiration_time == 60


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_a_split_domain_reads_the_same_in_either_order(load, names):
    parts = (
        "intents: [{order: {use_entities: [size]}}]",
        "intents: [order]\nentities: [size, colour]",
    )
    project = load({f"domain/{name}.yml": part for name, part in zip(names, parts, strict=True)})
    assert project.domain.intents["order"].use_entities == ("size",)
    assert not validate_project(project).errors
    assert not project.problems


def test_stories_and_rules(load):
    project = load(
        {
            "data/all.yml": """
        stories:
        - story: trip
          steps:
          - or:
            - intent: go
              entities: [when, {city: Rome, role: to}]
            - slot_was_set: [name, {vip: true}]
          - checkpoint: middle
          - user: to [Bari](city)
            intent: go
        rules:
        - rule: submit
          condition: [{active_loop: f}]
          wait_for_user_input: false
          steps: [{action: f}, {active_loop: null}]
    """
        }
    )
    first, second = project.stories
    message, slots = first.steps[0].options
    assert message.entities == (
        {"entity": "when", "value": ""},
        {"entity": "city", "value": "Rome", "role": "to"},
    )
    assert (slots.filled, slots.values) == (("name",), {"vip": True})
    assert first.steps[-1].name == second.steps[0].name == "middle"
    assert (second.steps[1].text, second.steps[1].place) == ("to Bari", Place("data/all.yml", 9))
    [rule] = project.rules
    assert (rule.condition[0].name, rule.steps[1].name, rule.wait_for_user_input) == (
        "f",
        None,
        False,
    )


def test_test_stories_are_read_only_when_asked_for(load):
    files = {
        "domain.yml": "intents: [hi]",
        "tests/test_a.yml": "stories: [{story: a, steps: [{intent: hi}]}]",
        "tests/plain.yml": "conversations: [{conversation: b, steps: [{user: hi}]}]",
    }
    project = load(files, tests=[Path("tests")])
    assert ([story.name for story in project.test_stories], project.problems) == (["a"], ())
    assert load(files).test_stories == ()


def test_config(load, monkeypatch):
    monkeypatch.setenv("LIMIT", "0.4")
    project = load(
        {
            "domain.yml": "",
            "config.yml": """
        language: no
        pipeline:
        - name: FallbackClassifier
          threshold: ${LIMIT}
        policies:
        repair: true
        gaurds: {}
    """,
        }
    )
    config = project.config
    assert (config.language, config.policies, config.settings.get("repair")) == ("no", None, True)
    assert config.pipeline[0].options.data == {"threshold": "0.4"}
    assert config.pipeline[0].options.place("threshold") == Place("config.yml", 4)
    assert [each.fix for each in project.problems] == ['Did you mean "guards"?']


def test_an_unset_variable_stops_serving_but_not_training(load):
    endpoints = (
        'action_endpoint:\n  token: "${NOT_SET_HERE}"\n  url: ${NOR_THIS:-http://localhost}/webhook'
    )
    project = load(
        {
            "domain.yml": "responses: {utter_a: [{text: 'Pay ${amount}'}]}",
            "endpoints.yml": endpoints,
        }
    )
    assert project.endpoints.data == {
        "action_endpoint": {"token": None, "url": "http://localhost/webhook"}
    }
    assert project.domain.responses["utter_a"][0].content["text"] == "Pay ${amount}"
    assert [each.is_error for each in project.problems] == [False]
    with pytest.raises(SportelloError, match=r"endpoints.yml:2 \[S107\].*NOT_SET_HERE"):
        read_endpoints(project.folder)
    assert read_credentials(project.folder) is None


def test_documents_alone_are_a_project(load):
    project = load({"documents/wifi.md": "# Wi-Fi"})
    assert (project.documents.name, list(validate_project(project))) == ("documents", [])


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(SportelloError, match="sportello init"):
        load_project(tmp_path)


def test_a_missing_path_is_refused(load):
    with pytest.raises(SportelloError, match=r'Did you mean "domain\.yml"'):
        load({"domain.yml": ""}, domain=Path("domian.yml"))


def test_source_files_leave_out_what_training_does_not_read(tmp_path):
    used = ["config.yml", "domain.yml", "data/a/NLU.YAML"]
    others = ["endpoints.yml", "data/.ipynb_checkpoints/nlu.yml", "data/._nlu.yml", "data/a.txt"]
    write_files(tmp_path, dict.fromkeys(used + others, ""))
    assert (
        source_files(tmp_path)
        == load_project(tmp_path).files
        == tuple(tmp_path / name for name in used)
    )


@needs_shared
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("financial-demo", (578, 19, 48)),
        ("helpdesk-assistant", (452, 14, 12)),
        ("f1-bot", (188, 27, 7)),
        ("ecommerce-bot", (260, 18, 7)),
        ("dapp-0-bot", (54, 0, 6)),
        ("return-visit-robot", (75, 22, 0)),
        ("guotie", (94, 0, 1)),
        ("glpi-chatbot", (256, 38, 14)),
    ],
)
def test_real_projects_load_without_errors(name, counts):
    folder = SHARED / "rasa-projects" / name
    project = load_project(folder, tests=list(folder.glob("tests")))
    assert (len(project.nlu.examples), len(project.stories), len(project.test_stories)) == counts
    assert validate_project(project).errors == []


@pytest.mark.parametrize(("language", "warnings"), [("Italian", 1), ("it.", 1), ("zh-Hans", 0)])
def test_a_language_is_a_code(load, language, warnings):
    project = load({"config.yml": f"language: {language}", "domain.yml": "intents: [hi]"})
    assert [str(each.place) for each in project.problems] == ["config.yml:1"] * warnings


def test_a_slot_without_a_type_is_pointed_out(load):
    [problem] = load({"domain.yml": "slots:\n  size:\n    values: [small]"}).problems
    assert str(problem).startswith('domain.yml:2 [S111] The slot "size" has no type')


@pytest.mark.parametrize(("head", "is_error"), [("version: '3.1'", False), ("stories: []", True)])
def test_broken_yaml_stops_training_only_if_it_holds_training_data(load, head, is_error):
    [problem] = load({"data/draft.yml": f"{head}\n- story: one\n"}).problems
    assert (str(problem.place), problem.is_error) == ("data/draft.yml:2", is_error)
