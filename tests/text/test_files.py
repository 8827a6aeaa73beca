import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.text.files import decode

ITALIAN = "domanda;risposta\nQuant’è un caffè?;Un euro (1 €)\n"
CHINESE = "问题,答案\n怎么重置密码？,请在登录页面点击“忘记密码”。\n"


@pytest.mark.parametrize(
    ("text", "encoding", "guess"),
    [
        *[(ITALIAN, each, None) for each in ("utf-8", "utf-8-sig", "utf-16")],
        (CHINESE, "utf-16", None),
        ("plain\n", "cp1252", None),
        (ITALIAN, "cp1252", "Windows-1252"),
        ("It’s “fine”\n", "cp1252", "Windows-1252"),
        (CHINESE, "gb18030", "GB18030"),
    ],
)
def test_text_is_read_as_it_was_saved_and_a_guess_is_named(text, encoding, guess, caplog):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "faq.csv") == text
    assert f"read as {guess}" in caplog.text if guess else not caplog.text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(f"a: {text}".encode(), "f") == f"a: {text}"
