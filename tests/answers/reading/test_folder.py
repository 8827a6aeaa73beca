import io
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from reportlab.platypus import PageBreak

from sportello.answers.documents import Document
from sportello.answers.reading.folder import read_folder
from sportello.core.errors import Problems
from sportello.core.limits import limits
from tests.support.documents import pdf, shown
from tests.support.folders import write_files


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf(PageBreak()), "no text"),
        ("locked.pdf", pdf("Hidden", encrypt="x"), "protected by a password"),
        ("broken.docx", b"nonsense", "cannot be read"),
        ("empty.md", b"", "no text"),
        ("picture.txt", b"\0\1\xff" * 9, "not text"),
        ("list.jsonl", b"[1]", "not an object"),
        ("old.doc", b"x", "format is not read"),
        ("cut.pdf", pdf("Whole")[:300], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_yields_nothing_is_named_and_the_rest_is_read(read, name, content, cause):
    passages, problems = read({name: content, "ok.md": "Fine.", ".DS_Store": b"\0"})
    assert [passage.text for passage in passages] == ["Fine."]
    (problem,) = problems
    assert problem.startswith(f"documents/{name}")
    assert cause in problem


def test_a_word_file_is_measured_unpacked(read):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * (limits().max_file_bytes + 1))
    _, [problem] = read({"small.docx": content.getvalue()})
    assert "SPORTELLO_MAX_FILE_BYTES" in problem


@pytest.mark.parametrize(
    "table",
    [
        'question,answer\nWhy?,"Because, so."',
        "\ufeffOur FAQ;\r\n;\r\n Risposta ;DOMANDA\r\n\r\nBecause, so.;Why?\r\n",
        "id\t问题\t答案\n1\tWhy?\tBecause, so.",
    ],
)
def test_csv_as_people_save_it(read, table):
    passages, problems = read({"faq.csv": table.encode()})
    assert (shown(passages), problems) == ([("Why?", "Because, so.")], [])


def test_json_lines_keep_their_ids_and_faulty_lines_are_named(read):
    lines = '{"id": 7, "title": "A", "text": "1", "type": "post"}\n\n{x\n{"id": 7, "text": "2"}'
    passages, problems = read({"site.jsonl": lines})
    assert passages[0].document == Document("7", "site.jsonl", "A", type="post")
    assert problems[0].startswith("documents/site.jsonl:3 [S503]")
    assert 'id "7" is also used' in problems[1]


def test_files_of_one_unread_format_share_a_warning(read):
    _, problems = read({f"{number}.gif": b"" for number in range(9)} | {"faq.xls": b""})
    assert [each.split()[0] for each in problems] == ["documents/0.gif", "documents/faq.xls"]
    assert "documents/3.gif and 5 more." in problems[0]


def test_files_that_lose_the_same_thing_share_a_warning(read):
    _, [problem] = read({"a.md": "A ![](a.png)", "b.html": "<p>B</p><img src=b.png>", "a.png": b""})
    assert problem.startswith("documents/a.md [S507] Pictures are not read. The same goes for docu")


def test_a_pdf_is_read_again_only_when_it_has_changed(tmp_path, monkeypatch):
    def read(problems):
        return shown(read_folder(tmp_path / "documents", problems, cache=tmp_path / "cache"))

    write_files(tmp_path, {"documents/a.pdf": pdf("# Fees", "It is <strike>10</strike> 20.")})
    first, again = Problems(), Problems()
    passages = read(first)
    with monkeypatch.context() as patch:
        patch.setattr("sportello.answers.reading.pdf.read_pdf", None)
        assert (read(again), list(again)) == (passages, list(first)) and first
    write_files(tmp_path, {"documents/a.pdf": pdf("It is 30.")})
    assert read(Problems()) == [("a", "It is 30.")]


def test_a_library_is_imported_only_for_its_format():
    code = (
        "import sys, sportello.answers.reading.folder;"
        "print(*{'pdfplumber', 'mammoth', 'pptx', 'openpyxl', 'PIL'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == ""
