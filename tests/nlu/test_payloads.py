import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.nlu.payloads import read_payload
from tests.support.needs import SHARED, needs_shared
from tests.support.understanding import TRAVEL, train_folder, train_in

DOMAIN = """
    intents: [choose, 点菜, greet+choose]
    entities: [drink]
    responses:
      utter_faq/hours:
      - text: Nine to five.
"""


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return train_in(tmp_path_factory.mktemp("bot"), {}, domain=DOMAIN)


@pytest.mark.parametrize(
    ("text", "intent", "confidence", "drinks"),
    [
        ('/choose{"drink": "tea"}', "choose", 1, ["tea"]),
        ('/choose{{"drink": "tea"}}', "choose", 1, ["tea"]),
        ('/choose{{"drink": {{"hot": true}}}}', "choose", 1, [{"hot": True}]),
        ('/choose@0.9{"drink": ["tea", 2], "unknown": 1}', "choose", 0.9, ["tea", 2]),
        ("/choose{drink: tea}", "choose", 1, []),
        ("/choose@7", "choose", 1, []),
        ("/choose@0.1.2", "choose", 0, []),
        (' /点菜 {"drink": "茶"} ', "点菜", 1, ["茶"]),
        ("/greet+choose", "greet+choose", 1, []),
        ("/restart", "restart", 1, []),
        ("/choose/one", None, 0, []),
        ("/Choose", None, 0, []),
        ("plain words", None, 0, []),
    ],
)
async def test_payloads(bot, text, intent, confidence, drinks):
    parse = await bot.parse(text)
    assert parse["intent"] == {"name": intent, "confidence": confidence}
    assert [entity["value"] for entity in parse["entities"]] == drinks


async def test_a_retrieval_payload_selects_its_response(bot):
    parse = await bot.parse("/faq/hours")
    assert parse["intent"]["name"] == "faq"
    assert parse["response_selector"]["faq"]["response"]["utter_action"] == "utter_faq/hours"


async def test_without_a_domain_the_trained_intents_are_known(tmp_path):
    bot = train_in(tmp_path, TRAVEL)
    assert await bot.entities('/weather{"city": "Rome"}') == [("city", "Rome")]
    assert await bot.intent("/please cancel my booking") == "cancel"


@needs_shared
async def test_payloads_are_parsed_as_rasa_recorded_them():
    folder = SHARED / "rasa-traces" / "rules"
    bot = train_folder(folder)
    trace = json.loads((folder / "traces" / "payload-syntax.json").read_text(encoding="utf-8"))
    for turn in trace["turns"]:
        assert await bot.parse(turn["text"]) == turn["parse_data"]


@given(
    intent=st.from_regex(r"\w[\w+/.-]*", fullmatch=True),
    percent=st.integers(0, 100),
    entities=st.dictionaries(st.text(), st.none() | st.booleans() | st.integers() | st.text()),
    doubled=st.booleans(),
)
def test_what_is_written_is_read_back(intent, percent, entities, doubled):
    body = json.dumps(entities, ensure_ascii=False)
    payload = read_payload(f"/{intent}@{percent / 100}" + (f"{{{body}}}" if doubled else body))
    assert (payload.intent, payload.confidence) == (intent, percent / 100)
    assert {each["entity"]: each["value"] for each in payload.entities} == entities


@given(st.text(st.sampled_from('a/@{}[]":,.19 \n\\\ud800')))
def test_no_text_breaks_the_parser(text):
    payload = read_payload("/" + text)
    assert payload is None or 0 <= payload.confidence <= 1
