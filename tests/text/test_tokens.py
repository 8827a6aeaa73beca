from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.text.tokens import fold, tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pay $5.50, now!", ["Pay", "$", "5", ".", "50", ",", "now", "!"]),
        ("l'auto è lì", ["l", "'", "auto", "è", "lì"]),
        ("मुझे दिल्ली जाना है", ["मुझे", "दिल्ली", "जाना", "है"]),
        ("我想买iPhone15手机", ["我", "想", "买", "iPhone15", "手", "机"]),
        ("می\u200cخواهم", ["می\u200cخواهم"]),
        ("ok👍🏽", ["ok", "👍🏽"]),
        ("\ufeffhi\u00a0\u200b\x00\ud800 you", ["hi", "you"]),
    ],
    ids=["english", "italian", "hindi", "chinese", "persian", "emoji", "invisible"],
)
def test_splits_every_script(text, expected):
    assert [token.text for token in tokenize(text)] == expected


@given(st.text())
def test_tokens_are_ordered_slices_that_lose_no_letter(text):
    tokens = tokenize(text)
    assert all(text[token.start : token.end] == token.text != "" for token in tokens)
    assert all(first.end <= second.start for first, second in pairwise(tokens))
    kept = "".join(token.text for token in tokens)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


def test_folding_ignores_case_width_and_composition():
    assert fold("ＣＡＦＥ\u0301 l’A") == fold("café L'a")
