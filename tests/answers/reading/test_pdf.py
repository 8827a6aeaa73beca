import io

import pypdfium2
import pytest
from reportlab.lib import colors
from reportlab.platypus import BalancedColumns, PageBreak, Paragraph, Table

from sportello.answers.reading import formats
from sportello.answers.reading.wrapping import Unwrapper
from tests.support.documents import STYLES, pdf, shown
from tests.support.needs import unavailable

LONG = (
    "Patients must bring the referral letter and an identity document to the front desk before "
    "the appointment, or the clinic cannot ask for the refund. The desk opens at eight."
)
RULES = {
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, colors.black)],
    "inner": [("INNERGRID", (0, 0), (-1, -1), 0.5, colors.black)],
    "rows": [("LINEBELOW", (0, 0), (-1, -1), 0.5, colors.black)],
    "columns": [
        ("BOX", (0, 0), (-1, -1), 0.5, colors.black),
        ("LINEBELOW", (0, 0), (-1, 0), 0.5, colors.black),
        ("LINEAFTER", (0, 0), (-1, -1), 0.5, colors.black),
    ],
    "zebra": [("ROWBACKGROUNDS", (0, 0), (-1, -1), [colors.white, colors.lightgrey])],
    "right": [("ALIGN", (1, 1), (-1, -1), "RIGHT")],
}


def test_text_comes_out_as_it_reads(read):
    steps = [
        Paragraph(each, STYLES["Bullet"], f"{at}.") for at, each in enumerate([LONG, "Pay"], 3)
    ]
    columns = BalancedColumns([Paragraph(f"{LONG} " * 3, STYLES["BodyText"])], needed=10)
    link = "See <a href='https://example.edu/form'>the form</a>. It is 5 m<super>2</super>."
    file = pdf("# Visits", LONG, link, "# Steps", *steps, "# News", columns, "# Hours", "A<br/>B")
    assert shown(read({"guide.pdf": file})[0]) == [
        ("guide › Visits", f"{LONG}\n\nSee the form (https://example.edu/form). It is 5 m²."),
        ("guide › Steps", f"3. {LONG}\n4. Pay"),
        ("guide › News", " ".join([LONG] * 3)),
        ("guide › Hours", "A\n\nB"),
    ]


def test_a_sentence_runs_on_past_the_page_number_and_the_running_head(read):
    def margins(canvas, page):
        canvas.drawString(72, 380, "Example Clinic")
        canvas.drawString(200, 20, f"Page {page.page} of 9")

    file = pdf("# Visits", f"{LONG} " * 14, on_page=margins, pagesize=(400, 400))
    head, *passages = read({"a.pdf": file})[0]
    assert head.text == "Example Clinic"
    assert " ".join(each.text for each in passages) == " ".join([LONG] * 14)


@pytest.mark.parametrize("style", RULES.values(), ids=RULES)
@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_keeps_its_shape_over_pages(read, style, repeated):
    body = [[f"Visit {at}", "" if at % 3 or at > 6 else f"{at}0", f"{at}5"] for at in range(1, 19)]
    table = Table([["Service", "Insured", "Private"], *body], [90] * 3, None, style, repeated)
    [passage] = read({"a.pdf": pdf("# Prices", table, pagesize=(500, 380))})[0]
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in passage.text.splitlines()]
    assert rows == [["Service", "Insured", "Private"], ["---"] * 3, *body]


@pytest.mark.parametrize("style", [RULES["grid"], []], ids=["ruled", "bare"])
@pytest.mark.parametrize("place", ["TOP", "MIDDLE", "BOTTOM"])
def test_a_wrapped_cell_is_one_cell(text_of, style, place):
    name = Paragraph("First visit with the Heart team and a scan", STYLES["BodyText"])
    rows = [["Service", "Price"], ["Eyes", "80"], [name, "120"], ["Skin", "70"]]
    table = Table(rows, [90, 60], style=[*style, ("VALIGN", (0, 0), (-1, -1), place)])
    assert text_of("a.pdf", pdf(table)).splitlines()[2:] == [
        "| Eyes | 80 |",
        "| First visit with the Heart team and a scan | 120 |",
        "| Skin | 70 |",
    ]


def test_a_centred_table_stays_between_the_short_lines_around_it(text_of):
    rows = [["Day", "To"], ["Monday", "17:00"]]
    table = "| Day | To |\n| --- | --- |\n| Monday | 17:00 |"
    file = pdf("Summer:", Table(rows), "Winter:", Table(rows, style=RULES["grid"]), "Call us.")
    assert text_of("a.pdf", file) == f"Summer:\n\n{table}\n\nWinter:\n\n{table}\n\nCall us."


def test_a_short_last_line_need_not_stand_under_its_centred_header(text_of):
    note = Paragraph("Bring the letter from your doctor with you", STYLES["BodyText"])
    rows = [["Visit", "Fee", "Notes"], ["Eyes", "80", note], ["Skin", "70", ""]]
    style = [("ALIGN", (2, 0), (2, 0), "CENTER"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    text = text_of("a.pdf", pdf(Table(rows, [60, 60, 100], style=style)))
    assert text.splitlines()[2:] == [f"| Eyes | 80 | {note.text} |", "| Skin | 70 | |"]


def test_long_cells_without_rules_are_not_columns_of_text(text_of):
    cell = Paragraph(LONG.partition(". ")[0], STYLES["BodyText"])
    rows = text_of("a.pdf", pdf(Table([["Ask", "Reply"], [cell] * 2, [cell] * 2], [200] * 2)))
    assert rows.splitlines()[2:] == [f"| {cell.text} | {cell.text} |"] * 2


def test_a_price_that_is_struck_out_is_not_said(text_of):
    assert text_of("a.pdf", pdf("It is <strike>10</strike> 20."), "struck out") == "It is 20."


def test_what_is_filled_in_on_a_form_is_read(text_of):
    def form(canvas, _):
        canvas.drawString(72, 500, "Room:")
        canvas.acroForm.textfield(value="B12", x=112, y=497, width=60, height=14)

    assert "Room: B12" in text_of("a.pdf", pdf("Your booking.", on_page=form))


def test_bookmarks_are_headings_and_blank_pages_are_named(read):
    def bookmark(canvas, page):
        canvas.bookmarkPage(str(page.page))
        canvas.addOutlineEntry("Loans", str(page.page))

    file = pdf("Loans", "Bring a card.", PageBreak(), PageBreak(), on_page=bookmark)
    passages, [problem] = read({"guide.pdf": file})
    assert shown(passages) == [("guide › Loans", "Bring a card.")]
    assert "pages have no text: 2" in problem


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["the regis-", "tration"], "the registration"),
        (["our self-", "service"], "our self-service"),
        (["an e-", "mail"], "an e-mail"),
        (["see example.edu/a/", "b"], "see example.edu/a/b"),
        (["9 -", "12"], "9 - 12"),
        (["请带身", "份证"], "请带身份证"),
    ],
)
def test_a_broken_word_is_mended(lines, text):
    assert Unwrapper(["self-service", *lines]).join(lines) == text


@pytest.fixture(scope="module")
def scan():
    table = Table([["Visit", "Child", "Adult"], ["Eyes", "", "80"], ["Skin", "50", "70"]])
    table.setStyle([*RULES["grid"], ("RIGHTPADDING", (0, 0), (-1, -1), 1)])
    page = pdf("Bring your card.", table, pagesize=(300, 160), **MARGINS)
    picture = pypdfium2.PdfDocument(page)[0].render(2).to_pil().rotate(1, fillcolor="white")
    picture.save(content := io.BytesIO(), "PDF", resolution=200)
    return content.getvalue()


MARGINS = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), 20)


def test_a_scan_is_recognised(text_of, scan):
    if not formats.has_ocr():
        unavailable("The `ocr` extra")
    assert text_of("scan.pdf", scan, "recognised from a scan") == (
        "Bring your card.\n\n"
        "| Visit | Child | Adult |\n| --- | --- | --- |\n| Eyes | | 80 |\n| Skin | 50 | 70 |"
    )


def test_without_the_extra_a_scan_says_what_it_needs(read, scan, monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda _: None)
    _, problems = read({"scan.pdf": scan, "scan.jpg": b""})
    assert ["`ocr` extra" in problem for problem in problems] == [True, True]
