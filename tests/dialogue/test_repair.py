"""Every repair, in English, Italian and Chinese."""

import random
from functools import cache
from types import SimpleNamespace
from uuid import uuid4

import pytest

from sportello import Assistant, Message
from sportello.core.snapshot import restore_snapshot, take_snapshot
from sportello.dialogue.notes import STACK
from tests.support.bots import Chat, actions_of
from tests.support.folders import write_files
from tests.support.repair_bots import build_bank

WORDS = {
    "start": ("I want to make a transfer", "voglio fare un bonifico", "我要转账"),
    "all_at_once": ("send 50 to Ben", "manda 50 a Ben", "给Ben转50"),
    "make_it_60": ("actually make it 60", "anzi, facciamo 60", "还是改成60吧"),
    "make_it_900": ("no wait, 900", "no, scusa, 900", "不对，是900"),
    "to_anna": ("no, to Anna", "no, ad Anna", "不，给Anna"),
    "hours": ("when are you open?", "quando siete aperti?", "几点开门？"),
    "donate": ("I want to donate", "voglio donare", "我要捐款"),
    "cancel": ("oh, never mind", "lascia stare, dai", "算了算了"),
    "back": ("go back please", "torna indietro", "回到上一步"),
    "again": ("say that again", "puoi ripetere?", "请再说一遍"),
    "why": ("why do you need that?", "perché ti serve?", "为什么需要这个？"),
    "wait": ("one moment", "un attimo", "稍等"),
    "skip": ("skip", "salta", "跳过"),
    "note": ("for the birthday present", "per il regalo di compleanno", "生日礼物的钱"),
    "yes": ("yes", "sì", "是的"),
    "hedged": ("yes, maybe", "sì, forse", "是的，也许吧"),
    "no": ("no", "no", "不"),
    "noise": ("xkqz wvvj", "xkqz wvvj", "鑫淼焱垚"),
}
LANGUAGES = ("en", "it", "zh")


@pytest.fixture(scope="module")
def bank_in(tmp_path_factory):
    return cache(lambda language: build_bank(tmp_path_factory.mktemp(language), language))


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def bot(bank_in, language):
    trained = bank_in(language)
    return Chat(Assistant(trained.model, folder=trained.folder), uuid4().hex)


@pytest.fixture
def words(language):
    index = LANGUAGES.index(language)
    return SimpleNamespace(**{name: texts[index] for name, texts in WORDS.items()})


async def test_several_answers_at_once(bot, words):
    assert await bot.say(words.all_at_once) == ["note?"]


async def test_an_answer_given_early(bot, words):
    assert await bot.say(words.start, "50") == ["payee?"]
    assert bot.repairs == ["early_answers"]
    assert await bot.say("Anna") == ["note?"]


async def test_a_correction_is_acknowledged_and_is_no_free_text_answer(bot, words):
    acknowledgement, question = await bot.say(words.all_at_once, words.make_it_60)
    assert "60" in acknowledgement
    assert (question, bot.repairs) == ("note?", ["correct"])


async def test_a_correction_is_validated(bot, words):
    await bot.say(words.all_at_once, words.skip, words.make_it_900)
    assert bot.responses == ["utter_invalid_max", "utter_ask_amount"]


async def test_a_correction_at_the_read_back_is_read_back_again(bot, words):
    assert (await bot.say(words.all_at_once, words.skip, words.to_anna))[-1].endswith("Anna None")
    assert await bot.say(words.yes) == ["sent 50 Anna None"]


async def test_only_a_clear_yes_submits(bot, words):
    await bot.say(words.all_at_once, words.skip, words.hedged)
    assert bot.responses[-1] == "utter_confirm_transfer_form"
    await bot.say(words.no)
    assert bot.responses == ["utter_ask_what_to_change"]
    assert await bot.say(bot.turn.replies[0].buttons[1]["payload"]) == ["amount?"]


async def test_a_question_is_answered_and_the_open_question_asked_again(bot, words):
    assert await bot.say(words.all_at_once, words.hours) == ["hours", "note?"]
    assert await bot.say(words.note, words.yes) == [f"sent 50 Ben {words.note}"]


async def test_another_task_runs_and_the_first_keeps_its_shared_slot(bot, words):
    assert await bot.say(words.all_at_once, words.donate) == ["amount?"]
    await bot.say("7", words.yes)
    assert bot.responses == ["utter_donated", "utter_ask_resume"]
    assert await bot.say(words.yes, words.skip, words.yes) == ["sent 50 Ben None"]


async def test_tasks_nest_and_can_be_dropped(bot, words):
    await bot.say(words.all_at_once, words.donate, words.start, words.cancel)
    assert bot.responses == ["utter_cancelled", "utter_ask_resume"]
    assert await bot.say(words.no, words.yes) == ["note?"]
    assert bot.turn.slots["amount"] == 50


async def test_never_mind_cancels_and_is_no_free_text_answer(bot, words):
    await bot.say(words.all_at_once, words.cancel)
    assert (bot.responses, bot.turn.slots, bot.turn.active_loop) == (["utter_cancelled"], {}, None)


async def test_go_back(bot, words):
    assert await bot.say(words.all_at_once, words.back) == ["amount?"]
    assert await bot.say(words.back) == ["payee?"]
    await bot.say(words.back)
    assert bot.responses == ["utter_cannot_go_back", "utter_ask_payee"]


async def test_say_that_again(bot, words):
    assert await bot.say(words.hours, words.again) == ["hours"]
    assert await bot.say(words.start, "Ben", words.again) == ["amount?"]


async def test_one_moment_is_no_answer_and_the_values_are_read_back_after_it(bot, words):
    await bot.say(words.all_at_once, words.wait)
    assert bot.responses == ["utter_take_your_time"]
    await bot.say(words.skip, words.wait)
    assert bot.responses == ["utter_take_your_time", "utter_confirm_transfer_form"]


async def test_why(bot, words):
    assert await bot.say(words.start, "Ben", words.why) == ["because", "amount?"]


async def test_only_an_optional_slot_is_skipped(bot, words):
    await bot.say(words.start, words.skip)
    assert bot.responses == ["utter_cannot_skip", "utter_ask_payee"]
    assert await bot.say("Ben", "5", words.skip) == ["confirm sent 5 Ben None"]


async def test_two_close_intents_are_offered_by_title(bot):
    ranking = [{"name": "hours", "confidence": 0.45}, {"name": "fees", "confidence": 0.4}]
    parse = {"intent": ranking[0], "intent_ranking": ranking, "entities": []}
    await bot.say(Message("?", parse_data=parse))
    buttons = bot.turn.replies[0].buttons
    assert [button["title"] for button in buttons] == ["HOURS", "FEES"]
    assert await bot.say(buttons[1]["payload"]) == ["fees"]


@pytest.mark.parametrize("in_task", [False, True])
async def test_three_misses_bring_the_offer_of_a_person(bot, words, in_task):
    await bot.say(words.start if in_task else words.hours, words.noise, words.noise)
    assert "utter_offer_person" not in bot.responses
    await bot.say(words.noise)
    assert bot.responses == ["utter_default", "utter_offer_person"]
    await bot.say(words.yes)
    assert bot.responses == ["utter_handoff_started"]


async def test_a_task_done_again_asks_again(bot, words):
    assert await bot.say(words.all_at_once, words.skip, words.yes, words.start) == ["payee?"]


async def test_the_stack_survives_a_snapshot_and_a_rewind(bot, words):
    await bot.say(words.all_at_once, words.donate)
    tracker = await bot.assistant.tracker(bot.conversation_id)
    waiting, _ = STACK.read(restore_snapshot("x", take_snapshot(tracker)))["frames"]
    assert waiting["kept"]["amount"] == 50
    await bot.say("/back")
    assert (bot.turn.active_loop, bot.turn.slots["amount"]) == ("transfer_form", 50)


async def test_the_projects_own_rule_wins_and_a_repair_can_be_reworded_or_off(tmp_path):
    own = """
        rules:
          - rule: no hours during a transfer
            condition: [active_loop: transfer_form]
            steps: [intent: hours, action: utter_later, action: transfer_form]
        responses:
          utter_later: [text: later]
          utter_cancelled: [text: dropped]
    """
    write_files(tmp_path, {"data/own.yml": own})
    bot = Chat(build_bank(tmp_path, repair="{correct: false}"))
    assert await bot.say("send 50 to Ben", "opening hours") == ["later", "note?"]
    assert await bot.say("actually make it 60") == ["confirm sent 50 Ben actually make it 60"]
    assert await bot.say("never mind") == ["dropped"]


@pytest.mark.parametrize("seed", range(8))
async def test_any_mix_is_answered_and_submits_only_what_was_confirmed(bot, words, seed):
    chance = random.Random(seed)
    messages = [*vars(words).values(), *[words.yes, words.skip, "Anna", "7", "120"] * 2]
    previous = [""]
    for text in chance.choices(messages, k=80):
        replies = await bot.say(text)
        assert replies
        assert not bot.turn.failures
        if {"utter_sent", "utter_donated"} & set(actions_of(bot.turn)):
            assert (text, previous[-1]) == (words.yes, f"confirm {replies[0]}")
        if "utter_handoff_started" in bot.responses:
            replies = await bot.say("/restart") or [""]
        previous = replies
    # Never stuck: whatever is open can be left, and a new task seen through.
    await bot.say(*[words.cancel] * 12, words.all_at_once, words.skip)
    assert (await bot.say(words.yes))[0] == "sent 50 Ben None"
