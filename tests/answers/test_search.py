import subprocess
import sys

import pytest

from sportello.answers.indexing import index_passages
from sportello.text.encoders import ENGLISH_ENCODER, Encoders

ITALIAN = {
    "stampa.md": "# Stampa\nLe stampanti si trovano in biblioteca.",
    "università.md": "# Università\nLe iscrizioni aprono a luglio.",
}
CHINESE = {
    "密码.md": "# 重置密码\n忘记密码时，请到服务台重置。",
    "打印.md": "# 打印\n打印机在图书馆一楼。",
}


def best(result):
    return result.documents[0].passage.document.id if result.answerable else None


@pytest.mark.parametrize(
    ("question", "page"),
    [
        ("what does printing in colour cost?", "printing.md"),
        ("forgot pasword", "password.md"),
        ("vnp windows", "vpn.md"),
        ("how do I bake bread?", None),
        ("does the library sell train tickets to Rome?", None),
        ("what is it?", None),
        ("", None),
        ("?! \ud83d", None),
    ],
    ids=ascii,
)
def test_english(make_index, question, page):
    assert best(make_index().search(question)) == page


def test_italian_is_stemmed_and_accents_are_optional(make_index):
    index = make_index(ITALIAN, "it")
    assert best(index.search("dov'è la stampante?")) == "stampa.md"
    assert best(index.search("iscrizione universita")) == "università.md"


def test_chinese_needs_no_spaces(make_index):
    index = make_index(CHINESE, "zh-CN")
    assert best(index.search("请问打印机在哪里？")) == "打印.md"
    assert best(index.search("明天天气怎么样？")) is None


def test_five_documents_are_listed_even_when_one_has_all_the_best_passages(make_index):
    manual = "".join(f"## Printer {number}\nThe printer prints.\n" for number in range(40))
    others = {f"{number}.md": "Something else." for number in range(6)}
    hits = make_index({"manual.md": manual} | others).search("printer").documents
    assert len({hit.passage.document.id for hit in hits}) == 5
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_the_threshold_is_a_setting(make_index):
    assert not make_index(answers={"threshold": 1}).search("forgot password").answerable


def test_the_same_documents_give_the_same_files(make_index):
    assert make_index().to_files() == make_index().to_files()


def test_vectors_find_other_words(make_index):
    result = make_index(encoder=None, answers={"reranker": "none"}).search("can't recall my login")
    assert result.documents[0].passage.document.id == "password.md"


def test_a_long_encoding_shows_its_progress(make_index):
    passages, lines = make_index().passages * 60, []
    index_passages(passages, "en", Encoders().get(ENGLISH_ENCODER), progress=lines.append)
    assert lines[0].startswith("Encoding [################----] 200 of 240 passages, ")
    assert lines[1:] == ["Encoding [####################] 240 of 240 passages, 0:00 left"]


def test_serving_imports_no_training_library():
    code = (
        "import sys, sportello.answers.desk, sportello.answers.index, sportello.guards.chain;"
        "print(*{'scipy', 'aiohttp', 'lxml', 'phonenumbers'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == ""


def test_a_typo_is_mended_though_the_pages_have_another_form_of_the_word(make_index):
    assert make_index().search("conecting").candidates[0].question.text == "connecting"


def test_little_chinese_words_count_only_as_part_of_a_word_of_the_pages(make_index):
    index = make_index({"a.md": "# 停车\n地下有停车场。\n\n# 功能\n可以充电。"}, "zh")
    assert index.search("那里能停车不").evidence.focus == 1
    assert [each.term for each in index.search("功能").candidates[0].question.keywords] == [*"功能"]


def test_in_a_single_file_the_other_sections_are_the_rivals(make_index):
    page = "# Handbook\n## Parking\nPermits cost 5 euros.\n## Fishing\nPermits cost 9 euros."
    index = make_index({"handbook.md": page})
    assert index.search("parking permits").answerable
    assert not index.search("what do permits cost?").answerable
