import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.text.files import decode, whole_file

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


def test_a_failed_write_leaves_the_earlier_file_and_a_good_one_keeps_its_rights(tmp_path):
    path = tmp_path / "export.jsonl"
    path.write_bytes(b"earlier")
    path.chmod(0o600)
    with pytest.raises(ZeroDivisionError), whole_file(path) as file:
        file.writelines(str(1 / number).encode() for number in (1, 0))
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"earlier")
    with whole_file(path) as file:
        file.write(b"later")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"later", 0o600)


def test_a_killed_writers_draft_is_removed_and_a_live_ones_is_not(tmp_path):
    (tmp_path / f".{'a' * 32}.part").write_bytes(b"half")
    with whole_file(tmp_path / "slow") as slow:
        slow.write(b"x" * 100_000)
        with whole_file(tmp_path / "quick") as quick:
            quick.write(b"y")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quick", "slow"]
