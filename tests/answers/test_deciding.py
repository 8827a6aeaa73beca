"""Answer, offer or refuse, with the default English models."""

import threading

import pytest

from sportello.answers.index import Index, Thresholds
from sportello.answers.thresholds import KnownQuestion, fitted_thresholds
from sportello.core.errors import SportelloError
from sportello.text import hub
from sportello.text.encoders import Encoders
from tests.answers.conftest import PAGES

DESK = PAGES | {
    "hours.md": "# Opening hours\n| Day | Open |\n|---|---|\n| Monday | 8 to 19 |\n"
    "| Saturday | 9 to 13 |\n| Sunday | closed |",
    "insurers.md": "# Insurance\nWe bill these:\n\n| Insurer |\n|---|\n| Allianz |\n| AXA |",
    "fees.md": "# Prices\n| Visit | Price |\n|---|---|\n| Dermatology | 120 euros |\n"
    "| Cardiology | 150 euros |",
}


@pytest.fixture(scope="module")
def encoders():
    return Encoders()


@pytest.fixture
def index(make_index, encoders):
    return make_index(DESK, encoders=encoders, encoder=None)


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("Is the cafeteria open on Sunday?", "cafeteria"),
        ("How much does 3D printing cost?", "3D"),
        ("how do I set up the VPN on an iPhone?", "iPhone"),
        ("how much is a neurology visit?", "neurology"),
    ],
)
def test_a_near_miss_is_not_answered_and_its_subject_is_named(index, question, subject):
    result = index.search(question)
    assert (result.answerable, result.missing) == (False, subject)


def test_other_subjects_are_refused_outright(index):
    assert index.search("who won the football match?").outcome == "refuse"


async def test_a_row_that_holds_only_a_name_is_found(chat, index):
    reply = (await chat(index=index)("do you take Allianz?")).reply_text
    assert "| Allianz |" in reply and "AXA" not in reply


async def test_a_follow_up_narrows_the_last_answer(chat, index):
    ask = chat(index=index)
    assert "8 to 19" in (await ask("when are you open on Monday?")).reply_text
    reply = (await ask("and on Saturday?")).reply_text
    assert "9 to 13" in reply and "8 to 19" not in reply
    assert (await ask("how much is it?")).fell_back


async def test_a_pronoun_stands_for_a_value_of_the_task(chat, index):
    slots = {"visit": "cardiology", "name": "Anna Verdi"}
    turn = await chat(index=index, slots=slots)("how much is it?")
    assert "150 euros" in turn.reply_text and "120" not in turn.reply_text
    assert turn.steps[0].detail["query"] == "how much is cardiology?"


async def test_an_offer_names_what_is_missing_and_its_buttons_show_the_sections(chat, index):
    ask = chat(index=index)
    turn = await ask("how do I set up the VPN on an iPhone?")
    [reply] = turn.replies
    assert "nothing about “iPhone”" in reply.text
    assert (turn.steps[0].detail["outcome"], turn.sources, turn.fell_back) == ("offer", [], True)
    titles = [each["title"] for each in reply.metadata["buttons"]]
    assert set(titles[:2]) == {"Set up the VPN on Windows", "Set up the VPN on a Mac"}
    turn = await ask("Set up the VPN on a Mac")
    assert "macOS client" in turn.reply_text and turn.sources[0].cited


async def test_the_reranker_is_spent_on_doubt_only_and_off_the_event_loop(chat, index, monkeypatch):
    threads, read = [], index.reranker.read
    spy = lambda *pair: threads.append(threading.current_thread()) or read(*pair)  # noqa: E731
    monkeypatch.setattr(index.reranker, "read", spy)
    ask = chat(index=index)
    await ask("reset a password")
    assert not threads
    await ask("is the cafeteria open on Sunday?")
    assert threads and threading.current_thread() not in threads


def test_the_reranker_and_the_thresholds_survive_saving(index, encoders):
    index.thresholds = Thresholds(0.7, 0.3)
    loaded = Index.from_files(index.to_files(), encoders)
    assert loaded.thresholds == (0.7, 0.3)
    assert loaded.search("I can't remember my login") == index.search("I can't remember my login")


@pytest.mark.parametrize("settings", [{"encoder": None, "answers": {"reranker": "none"}}, {}])
def test_a_reranker_that_is_not_used_is_not_loaded_or_stored(make_index, settings):
    encoders = Encoders()
    assert make_index(encoders=encoders, **settings).reranker is None
    assert hub.ENGLISH_RERANKER not in encoders


def test_an_encoder_is_no_reranker(make_index, encoders):
    with pytest.raises(SportelloError, match="reranker: none"):
        make_index(encoders=encoders, encoder=None, answers={"reranker": hub.ENGLISH_ENCODER})


def test_test_questions_move_the_threshold_to_where_the_errors_are_fewest(make_index):
    index = make_index()
    right, wrong = "reset a forgotten password", "colour poster printing"
    low, high = (index.search(each).hits[0].score for each in (wrong, right))
    assert index.thresholds.answer < low < high
    questions = [KnownQuestion(right, lambda page: page.id == "password.md")] * 10
    assert fitted_thresholds(index, questions) is None
    fitted = fitted_thresholds(index, questions + [KnownQuestion(wrong, None)] * 10)
    assert low < fitted.answer < high


def test_a_device_that_another_page_has_does_not_get_the_nearest_steps(make_index, encoders):
    pages = PAGES | {"wifi.md": "# Wi-Fi\nOn an iPhone, choose eduroam."}
    index = make_index(pages, encoders=encoders, encoder=None)
    assert index.search("how do I set up the VPN on an iPhone?").outcome == "offer"


def test_a_follow_ups_word_is_not_found_in_a_part_of_itself(make_index, encoders):
    steps = "# Set up the VPN on Windows\nInstall the client, and approve it on your phone."
    pages = DESK | {"vpn.md": steps, "wifi.md": "# Wi-Fi\nOn an iPhone, choose eduroam."}
    index = make_index(pages, encoders=encoders, encoder=None)
    assert not index.search("and on iPhone?", "how do I set up the VPN on Windows?").answerable


async def test_a_follow_up_is_not_answered_with_something_else(chat, make_index, encoders):
    pages = DESK | {"wifi.md": "# Wi-Fi\n## On an iPhone\nChoose eduroam in Settings."}
    ask = chat(index=make_index(pages, encoders=encoders, encoder=None))
    for first, second in [
        ("how do I set up the VPN on Windows?", "and on an iPhone?"),
        ("how much is a dermatology visit?", "and neurology?"),
    ]:
        assert not (await ask(first)).fell_back
        assert (await ask(second)).fell_back
    assert "20 cents" in (await ask("is there a printer?")).reply_text
