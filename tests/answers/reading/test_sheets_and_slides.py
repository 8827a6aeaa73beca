from datetime import datetime, time

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from sportello.answers.reading import cell_formats
from tests.support.documents import saved, shown

PRICES = "| Visit | Child | Adult |\n| --- | --- | --- |\n| Eyes | | 80,50 |\n| Skin | 50 | 70 |"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    "table",
    [
        'Visit,Child,Adult\nEyes,,"80,50"\nSkin,50,70',
        "\ufeffsep=;\r\nPrices;;\r\n\r\nVisit;Child;Adult\r\nEyes;;80,50\r\n\r\nSkin;50;70\r\n",
        "\tVisit\tChild\tAdult\t\n\tEyes\t\t80,50\t\n\tSkin\t50\t70\t\n",
    ],
)
def test_a_csv_may_be_a_plain_table(text_of, table):
    assert text_of("prices.csv", table.encode()) == PRICES


def test_a_csv_may_have_two_rows_of_header(text_of):
    text = text_of("a.csv", "Visit,Price,\n,Child,Adult\nEyes,4,8")
    assert text == "| Visit | Price Child | Price Adult |\n| --- | --- | --- |\n| Eyes | 4 | 8 |"


def test_a_row_that_a_decimal_comma_has_split_is_named(text_of):
    text = text_of("a.csv", "Visit,Price\nEyes,80,50\nSkin,70", "a.csv:2")
    assert text == "| Visit | Price |\n| --- | --- |\n| Skin | 70 |"


@pytest.mark.parametrize("row", [b"Eyes,80\0", b"\0"])
def test_a_nul_byte_in_a_csv_is_named(read, row):
    _, [problem] = read({"a.csv": b"Visit,Price\n" + row + b"\nSkin,70"})
    assert "a.csv:2" in problem and "NUL byte" in problem


def test_a_csv_of_one_column_is_a_list(text_of):
    names = "Insurers\nAllianz\nSmith, Jones & Co\nGenerali"
    assert text_of("a.csv", names) == "- " + names.replace("\n", "\n- ")


def test_a_workbook_reads_as_it_is_shown(read):
    rows = [
        ["Visits"],
        [],
        ["Visit", "Cost", "Child", "Adult"],
        ["Eyes", 1, None, 80.5],
        ["Old", 1, 1, 1],
        [],
        ["Skin", 1, 50, 70],
        ["Prices include the report."],
        [],
        ["Parking"],
        ["Time", None, "Fee"],
        ["Day", None, 5],
    ]
    questions = [["Domanda", "Risposta"], ["Why?", "Because."]]
    book = workbook(Prices=rows, Questions=questions, Margins=[["Secret", 1]])
    book["Prices"]["D4"].number_format = "0.00"
    book["Prices"]["A11"].font = book["Prices"]["C11"].font = Font(bold=True)
    book["Prices"].row_dimensions[5].hidden = book["Prices"].column_dimensions["B"].hidden = True
    book["Margins"].sheet_state = "hidden"
    passages, problems = read({"clinic.xlsx": saved(book)}, language="it")
    assert shown(passages) == [
        ("Why?", "Because."),
        ("clinic › Prices › Visits", f"{PRICES}\n\nPrices include the report."),
        ("clinic › Prices › Parking", "| Time | Fee |\n| --- | --- |\n| Day | 5 |"),
    ]
    assert problems == []


def test_tables_side_by_side_are_parted(text_of):
    rows = [["Visit", "Fee", None, "Day", "To"], ["Eyes", 8, None, "Monday", 17], ["Skin", 7]]
    assert text_of("a.xlsx", saved(workbook(Sheet1=rows))) == (
        "| Visit | Fee |\n| --- | --- |\n| Eyes | 8 |\n| Skin | 7 |\n\n"
        "| Day | To |\n| --- | --- |\n| Monday | 17 |"
    )


def test_merged_cells_and_formulas_without_results(text_of):
    book = workbook(Sheet1=[["Visit", "Price"], [None, "Child", "Adult"], ["Eyes", 4, "=B3*2"]])
    book["Sheet1"].merge_cells("A1:A2")
    book["Sheet1"].merge_cells("B1:C1")
    assert text_of("a.xlsx", saved(book), "without their results") == (
        "| Visit | Price Child | Price Adult |\n| --- | --- | --- |\n| Eyes | 4 | |"
    )


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1200, "General", "1200"),
        (0.225, "0%", "23%"),
        (1234.5, '#,##0.00\\ "€"', "1,234.50 €"),
        (-12, "[$$-409]#,##0.00", "-$12.00"),
        (-12, "0;(0)", "(12)"),
        (0, '_-* #,##0_-;-* #,##0_-;_-* "-"??_-;_-@_-', "-"),
        (184, "00000", "00184"),
        (5551234, "000-0000", "555-1234"),
        (1.5, "# ?/?", "1 1/2"),
        (2500, '0.0,"k"', "2.5k"),
        (datetime(2031, 6, 5), "mm-dd-yy", "2031-06-05"),
        (datetime(2031, 6, 5, 9, 30), "d/m/yy h:mm", "2031-06-05 09:30"),
        (time(16), "h:mm AM/PM", "16:00"),
    ],
)
def test_a_value_is_written_as_its_cell_shows_it(value, pattern, text):
    assert cell_formats.shown(value, pattern, "en") == text


def test_slides(read):
    deck = Presentation()
    cover, steps, prices, hidden = (
        deck.slides.add_slide(deck.slide_layouts[n]) for n in (0, 1, 5, 5)
    )
    for slide, title in zip(deck.slides, ("Clinic", "Booking", "Prices", "Draft"), strict=True):
        slide.shapes.title.text = title
    cover.notes_slide.notes_text_frame.text = "Smile."
    hidden.element.set("show", "0")
    body = steps.placeholders[1].text_frame
    body.text = "Call\nAsk for Ada\nPay"
    first, inner, last = body.paragraphs
    inner.level = 1
    for paragraph in (first, last):
        look = paragraph._p.get_or_add_pPr()
        look.append(look.makeelement(look.tag.replace("pPr", "buAutoNum"), type="arabicPeriod"))
    data = CategoryChartData()
    data.categories = ["May"]
    data.add_series("Visits", [12])
    prices.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 5_000_000, 9, 9, data)
    prices.shapes.add_group_shape().shapes.add_textbox(0, 4_000_000, 9, 9).text = "Cash only."
    table = prices.shapes.add_table(3, 3, 0, 2_000_000, 9, 9).table
    texts = ["Visit", "Child", "Adult", "Eyes", "", "80,50", "Skin", "50", "70"]
    for cell, text in zip(table.iter_cells(), texts, strict=True):
        cell.text = text
    passages, [problem] = read({"deck.pptx": saved(deck)})
    assert shown(passages) == [
        ("Clinic › Booking", "1. Call\n    - Ask for Ada\n2. Pay"),
        ("Clinic › Prices", f"{PRICES}\n\nCash only.\n\n| | Visits |\n| --- | --- |\n| May | 12 |"),
    ]
    assert "notes are left out" in problem


@pytest.mark.parametrize(
    ("pattern", "language", "text"),
    [
        ("dddd", "en", "Monday"),
        ("ddd", "it", "lunedì"),
        ("dddd hh:mm", "en", "Monday 09:30"),
        (r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "en", "Monday 2031-06-02"),
        ("mmmm", "en", "June"),
        ("mmm-yy", "en", "June 2031"),
        ("mm/yyyy", "en", "2031-06"),
        ("yyyy", "en", "2031"),
    ],
)
def test_a_date_gives_the_parts_that_its_cell_shows(pattern, language, text):
    assert cell_formats.shown(datetime(2031, 6, 2, 9, 30), pattern, language) == text
