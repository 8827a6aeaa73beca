import pytest

from sportello.core.events import UserUttered
from sportello.dialogue.readers.words.stance import (
    calls_off,
    is_clear_yes,
    opens_by_calling_off,
    says_no,
)
from sportello.dialogue.settings import RepairSettings

SETTINGS = RepairSettings()


def heard(text, intent="thank"):
    return UserUttered(text, {"intent": {"name": intent, "confidence": 0.99}})


@pytest.mark.parametrize(
    "text",
    [
        "Yes, thanks!",
        "yep that’s right, send it",
        "sì, grazie",
        "对的，谢谢",
        "好的，确认",
        "ok, thank you",
        "looks fine to me",
        "va benissimo",
        "没问题，谢谢",
        "👍",
        "行 订吧",
        "ok下单",
    ],
)
def test_words_alone_can_be_a_clear_yes(text):
    assert is_clear_yes(heard(text), SETTINGS)


@pytest.mark.parametrize(
    "text",
    ["yes but 60", "yes?", "yes, I think not", "sì, però domani", "是吗", "可以改吗", "hmpf"],
)
def test_a_hedged_yes_is_not_clear(text):
    assert not is_clear_yes(heard(text, "affirm"), SETTINGS)


@pytest.mark.parametrize(
    "text",
    [
        "thanks",
        "yesterday",
        "yes and what is my balance",
        "ok go back",
        "pay it all",
        "is it ok",
        "it works now",
    ],
)
def test_other_words_are_no_yes(text):
    assert not is_clear_yes(heard(text), SETTINGS)


@pytest.mark.parametrize("text", ["no thanks", "nope, that's wrong", "no, grazie", "不用了，谢谢"])
def test_words_alone_can_say_no(text):
    assert says_no(heard(text), SETTINGS)


@pytest.mark.parametrize(
    ("text", "task", "expected"),
    [
        ("please cancel the transfer", "the transfer", True),
        ("annulla l'ordine", "ordine", True),
        ("取消这次转账吧", "转账", True),
        ("cancel my subscription", "the transfer", False),
        ("don't cancel", "the transfer", False),
        ("um, do not book it", "your table", True),
        ("non inviarlo", "bonifico", True),
        ("先不订了", "包间", True),
        ("ive changed my mind, not paying it now", "card", True),
        ("it is not sending my mail", "ticket", False),
        ("not sending", "ticket", False),
        ("屏幕不亮了", "报修", False),
        ("the printer will not stop", "ticket", False),
    ],
)
def test_calling_off_may_name_only_the_open_task(text, task, expected):
    assert calls_off(heard(text), task) is expected


def test_a_message_can_call_off_and_go_on():
    assert opens_by_calling_off(heard("oh, forget it, what is my balance?"))
    assert opens_by_calling_off(heard("ah nvm ill bring cash"))
    assert not opens_by_calling_off(heard("never mind the noise, it prints blank pages"))
    assert not opens_by_calling_off(heard("I press print, cancel, and it hangs"))


def test_a_yes_may_repeat_the_values_but_no_others():
    assert is_clear_yes(heard("yes, 50 to Ben"), SETTINGS, ["Ben", "50"])
    assert not is_clear_yes(heard("yes, 500 to Ben"), SETTINGS, ["Ben", "50"])
    assert not is_clear_yes(heard("50 to Ben"), SETTINGS, ["Ben", "50"])
