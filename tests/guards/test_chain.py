import asyncio
import json
import sys

import pytest

from sportello.core.errors import Problems, SportelloError
from sportello.core.section import Section
from sportello.guards.chain import Guards
from sportello.guards.guard import Finding, Guard
from sportello.guards.personal import PersonalData
from tests.support.needs import unavailable

MAIL = "I am a@example.org"


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


class Stalls(Guard):
    verdict = "stalls"

    async def check(self, subject) -> Finding:
        await asyncio.Event().wait()


@pytest.mark.parametrize("config", [{}, {"guards": False}])
async def test_guards_are_off_unless_asked_for(config, turn, tmp_path):
    guards = Guards.load(Section(data=config), "en", tmp_path, Problems())
    assert (await guards.check_input(MAIL, turn)).stored_text == MAIL
    assert (turn.guards_ran, turn.steps) == (False, [])


@pytest.mark.parametrize(("mode", "text"), [("mask", "I am [email]"), ("record", MAIL)])
async def test_only_a_block_is_a_verdict(load, turn, mode, text):
    checked = await load(personal_data=mode).check_input(MAIL, turn)
    assert (checked.text, checked.stored_text, checked.refusal) == (text, text, None)
    assert (turn.guards_ran, turn.input_verdict) == (True, None)
    assert [step.detail["mode"] for step in turn.steps if "verdict" in step.detail] == [mode]


async def test_the_first_block_decides_and_personal_data_is_still_masked(load, turn):
    checked = await load(message_length={"limit": 10}).check_input(MAIL, turn)
    assert (turn.input_verdict, checked.stored_text) == ("message_length", "I am [email]")


async def test_a_masked_length_is_cut_between_words(load, turn):
    guards = load(message_length={"limit": 12, "mode": "mask"})
    assert (await guards.check_input(MAIL, turn)).text == "I am"


async def test_the_owner_may_store_personal_data(load, turn):
    checked = await load(personal_data="mask", store_personal_data=True).check_input(MAIL, turn)
    assert (checked.text, checked.stored_text) == ("I am [email]", MAIL)


async def test_a_crash_refuses_even_in_record_mode_and_leaks_nothing(load, turn, monkeypatch):
    monkeypatch.setattr(PersonalData, "check", lambda self, subject: int(subject.text))
    checked = await load(personal_data="record").check_input(MAIL, turn)
    assert checked.refusal
    assert turn.input_verdict == "guard_error"
    assert "example.org" not in checked.stored_text + turn.failures[0].error


async def test_a_guard_that_never_answers_refuses(load, turn, monkeypatch):
    monkeypatch.setattr("sportello.guards.length.MessageLength", Stalls)
    assert (await load(timeout=0.01).check_input("hi", turn)).refusal


async def test_an_owners_guard_is_found_in_the_project_folder(load, turn, tmp_path):
    (tmp_path / "exam_guard.py").write_text(
        "from sportello.guards.guard import Finding, Guard\n"
        "class Exams(Guard):\n"
        "    verdict = 'exam_answers'\n"
        "    def check(self, subject):\n"
        "        if self.setup.options.get('word') in subject.text:\n"
        "            return Finding('exam')\n",
        encoding="utf-8",
    )
    guards = load(custom=[{"name": "exam_guard.Exams", "word": "solutions"}])
    assert not (await guards.check_input("hello", turn)).refusal
    await guards.check_input("the solutions, please", turn)
    assert turn.input_verdict == "exam_answers"


@pytest.mark.parametrize(
    ("guards", "said"),
    [
        ({"personal_data": "hide"}, "personal_data.mode"),
        ({"personal_data": {"regions": "UK"}}, '"UK" is not a country'),
        ({"custom": ["nowhere.Guard"]}, "cannot be imported"),
        ({"custom": ["builtins.str"]}, "is not a guard"),
        ({"custom": [{"name": "classifier"}]}, "model: Field required"),
    ],
)
def test_a_guard_that_cannot_be_set_up_is_an_error(load, guards, said):
    with pytest.raises(SportelloError, match=said):
        load(**guards)


def write_classifier(folder):
    """A real ONNX model whose second logit is high when the text has the word "bad"."""
    try:
        import onnx.parser
    except ImportError:
        unavailable("onnx")
    from tokenizers import Tokenizer, models, pre_tokenizers

    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["" : 13]>
        bad_word (int64[1, N] input_ids) => (float[1, 2] logits)
        <float[2, 2] table = {3, 0, 3, 9}> {
            rows = Gather(table, input_ids)
            logits = ReduceMax<axes = [1], keepdims = 0>(rows)
        }""")
    folder.mkdir()
    onnx.save(model, folder / "model.onnx")
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "bad": 1}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    labels = {"id2label": {"0": "SAFE", "1": "TOXIC"}}
    (folder / "config.json").write_text(json.dumps(labels), encoding="utf-8")


async def test_an_onnx_classifier_reads_the_whole_message(load, turn, tmp_path):
    write_classifier(tmp_path / "toxic")
    entry = {"name": "classifier", "model": "toxic", "labels": "TOXIC", "verdict": "toxic"}
    guards = load(custom=[entry])
    assert not (await guards.check_input("ok " * 600, turn)).refusal
    await guards.check_input("ok " * 600 + "bad", turn)
    assert turn.input_verdict == "toxic"
