import io
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from sportello.answers.documents import PASSAGE_BYTES, Document, Part, cut
from sportello.answers.reading.folder import read_folder
from sportello.core.errors import Problems
from sportello.core.limits import limits
from tests.support.folders import write_files


@pytest.fixture
def read(tmp_path):
    def read(files):
        problems = Problems()
        passages = read_folder(write_files(tmp_path / "documents", files), problems)
        return passages, [str(problem) for problem in problems]

    return read


def shown(passages):
    return [(passage.label, passage.text) for passage in passages]


def pdf(*pages, password=None, bookmark=None):
    writer = PdfWriter()
    name = NameObject
    font = DictionaryObject({name("/Subtype"): name("/Type1"), name("/BaseFont"): name("/Courier")})
    for lines in pages:
        page, stream = writer.add_blank_page(400, 400), DecodedStreamObject()
        fonts = DictionaryObject({name("/F"): font})
        page[name("/Resources")] = DictionaryObject({name("/Font"): fonts})
        text = " ".join(f"({line}) Tj 0 -20 Td" for line in lines)
        stream.set_data(f"BT /F 12 Tf 10 380 Td {text} ET".encode())
        page.replace_contents(stream)
    if bookmark:
        writer.add_outline_item(title=bookmark, page_number=0)
    if password:
        writer.encrypt(password)
    writer.write(content := io.BytesIO())
    return content.getvalue()


def test_markdown_passages_follow_headings(read):
    page = (
        "\ufeff---\nurl: 'https://example.edu/vpn'\n---\n# VPN\nIntro.\n\nLinux\n-----\n"
        "```\n# not a heading\n```\n### Debian ##\nUse apt. <!-- draft -->\n## C#\nCompile."
    )
    passages, problems = read({"net/vpn.MD": page.replace("\n", "\r\n").encode()})
    assert shown(passages) == [
        ("VPN", "Intro."),
        ("VPN › Linux", "```\n# not a heading\n```"),
        ("VPN › Linux › Debian", "Use apt."),
        ("VPN › C#", "Compile."),
    ]
    document = passages[0].document
    assert (document.id, document.url, problems) == ("net/vpn.MD", "https://example.edu/vpn", [])


def test_a_text_file_is_titled_by_its_first_line_or_its_name(read):
    passages, _ = read({"a.txt": "Opening hours\n\nFrom nine.", "lost_cards.txt": "Come to us."})
    assert shown(passages) == [("Opening hours", "From nine."), ("lost cards", "Come to us.")]


def test_html_keeps_content_lists_and_links_in_its_declared_encoding(read):
    page = """<html><head><meta charset="windows-1252"><title>Site</title>
        <link rel="canonical" href="https://example.edu/it/wifi"></head><body><nav>Menu</nav>
        <h1>Wi-Fi</h1><script>x()</script><h2>Modalità</h2><p>Apri <a href="/app">l'app</a>,
        <b>poi</b>:</p><ol><li>Uno</li><li><p>Due</p></li></ol>
        <table><tr><td>A</td><td>B</td></tr></table><footer>Cookie</footer></body></html>"""
    passages, _ = read({"wifi.html": page.encode("cp1252")})
    text = "Apri l'app (https://example.edu/app), poi:\n\n1. Uno\n2. Due\n\nA | B"
    assert shown(passages) == [("Wi-Fi › Modalità", text)]


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [
        ("", "Un caffè", "cp1252"),
        ("<meta charset=iso-8859-1>", "Un caffè, 5 €", "cp1252"),
        ("<meta charset=iso-8859-1>", "Un caffè, 5 €", "utf-8"),
        ("<meta charset=iso-8859-2>", "Jeden čaj", "iso-8859-2"),
        ("<meta charset=gb2312>", "朱镕基", "gbk"),
        ("<meta charset=nonsense>", "Un caffè", "utf-8"),
    ],
)
def test_a_page_keeps_its_letters_whatever_it_declares(read, head, text, encoding):
    passages, _ = read({"bar.html": f"{head}<p>{text}</p>".encode(encoding)})
    assert shown(passages) == [("bar", text)]


def test_word_headings_and_tables(read):
    document = docx.Document()
    document.add_heading("Printing", 0)
    document.add_heading("Prices", 1)
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Colour", "20 cents"
    document.save(content := io.BytesIO())
    passages, _ = read({"print.docx": content.getvalue()})
    assert shown(passages) == [("Printing › Prices", "Colour | 20 cents")]


def test_a_word_table_keeps_equal_cells_and_gives_a_merged_one_once(read):
    document = docx.Document()
    heading, row = document.add_table(2, 3).rows
    heading.cells[0].merge(heading.cells[2]).text = "Open"
    for cell, text in zip(row.cells, ("yes", "yes", "no"), strict=True):
        cell.text = text
    document.save(content := io.BytesIO())
    assert shown(read({"hours.docx": content.getvalue()})[0]) == [("hours", "Open\nyes | yes | no")]


def test_a_word_file_is_measured_unpacked(read):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * (limits().max_file_bytes + 1))
    _, [problem] = read({"small.docx": content.getvalue()})
    assert "SPORTELLO_MAX_FILE_BYTES" in problem


def test_pdf_bookmarks_are_headings_and_blank_pages_are_named(read):
    passages, problems = read({"guide.pdf": pdf(["Loans", "Bring a card."], [], bookmark="Loans")})
    assert shown(passages) == [("guide › Loans", "Bring a card.")]
    assert "pages have no text: 2" in problems[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf([]), "no text"),
        ("locked.pdf", pdf(["Hidden"], password="x"), "protected by a password"),
        ("broken.docx", b"nonsense", "cannot be read"),
        ("empty.md", b"", "no text"),
        ("picture.txt", b"\0\1\xff" * 9, "not text"),
        ("list.jsonl", b"[1]", "not an object"),
        ("sheet.xlsx", b"x", "format is not read"),
        ("people.csv", b"name,room\na,1", "no question and answer columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_yields_nothing_is_named_and_the_rest_is_read(read, name, content, cause):
    passages, problems = read({name: content, "ok.md": "Fine.", ".DS_Store": b"\0"})
    assert [passage.text for passage in passages] == ["Fine."]
    (problem,) = problems
    assert problem.startswith(f"documents/{name}")
    assert cause in problem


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


@given(
    st.lists(st.sampled_from(["word ", "End. ", "a\n", "b\n\n", "汉字。", "x" * 700]), max_size=400)
)
def test_cutting_loses_nothing_and_keeps_to_the_limit(pieces):
    text = "".join(pieces)
    passages = cut(Document("a", "a", "A"), [Part("", text)])
    assert "".join("".join(each.text for each in passages).split()) == "".join(text.split())
    assert all(len(each.text.encode()) <= PASSAGE_BYTES for each in passages)


def test_what_only_a_site_generator_can_show_is_dropped(read):
    page = (
        '+++\ntitle = "Plotter"\n+++\n![Plotter](a.png)\n## Paper {{< icon "x" >}} {#paper}\n'
        "{{% hint tip %}}\n<b>See</b> [the form](/form), [prices](https://example.edu/p) and "
        '<a href="https://example.edu/h">hours</a>.<br>Type <name> or `<b>`.\n{{% /hint %}}'
    )
    passages, _ = read({"a.md": page, "spare-keys/index.md": "Ask us."})
    text = (
        "See the form, [prices](https://example.edu/p) and [hours](https://example.edu/h).\n"
        "Type <name> or `<b>`."
    )
    assert shown(passages) == [("Plotter › Paper", text), ("spare keys", "Ask us.")]


def test_a_page_saved_by_a_browser_loses_its_furniture(read):
    page = """<title>PEC</title><div id="cookie-banner">Cookies!</div>
        <div id="header"><h1>Site</h1></div><p>Ask us.</p><div id="footer">Privacy</div>"""
    passages, problems = read({"PEC.html": page, "PEC_files/a.css": "", "PEC_files/ad.html": "Ad"})
    assert (shown(passages), problems) == ([("PEC", "Ask us.")], [])


def test_files_of_one_unread_format_share_a_warning(read):
    _, problems = read({f"{number}.png": b"" for number in range(9)} | {"faq.xlsx": b""})
    assert [each.split()[0] for each in problems] == ["documents/0.png", "documents/faq.xlsx"]
    assert "documents/3.png and 5 more." in problems[0]


def test_word_headings_made_with_bold_and_numbered_steps(read):
    document = docx.Document()
    for line in ("Lecture rooms", "Recording", "Never unplug it."):
        document.add_paragraph().add_run(line).bold = True
    for step in ("Log in", "Press Record"):
        document.add_paragraph(step, style="List Number")
    document.save(content := io.BytesIO())
    passages, _ = read({"rooms (final 2).docx": content.getvalue()})
    text = "Never unplug it.\n\n1. Log in\n2. Press Record"
    assert shown(passages) == [("Lecture rooms › Recording", text)]


def test_numbered_steps_are_not_parted():
    steps = "".join(f"{number}. {'Press the button. ' * 15}\n" for number in range(1, 7))
    [passage] = cut(Document("a", "a", "A"), [Part("", steps)])
    assert len(passage.text) > PASSAGE_BYTES


def test_an_interrupted_list_keeps_its_numbers(read):
    page = "<ol><li>Log in</li><li>Click</li></ol><img src=a.png><ol start=3><li>Save</li></ol>"
    assert shown(read({"steps.html": page})[0]) == [("steps", "1. Log in\n2. Click\n\n3. Save")]
