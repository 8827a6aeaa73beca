import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.support.documents import saved, shown


def xml(text):
    return list(parse_xml(f"<w:body {nsdecls('w')}>{text}</w:body>"))


def word(body, numbering=""):
    document = docx.Document()
    document.element.body[:0] = xml(body)
    document.part.numbering_part.element.extend(xml(numbering))
    return document


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def mark(kind):
    return f"<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>"


@pytest.mark.parametrize(
    "inside",
    [
        f"<w:ins w:id='1' w:author='a'>{run('not')}</w:ins>",
        f"<w:del><w:r><w:delText>now</w:delText></w:r></w:del>{run('not')}",
        f"<w:moveFrom>{run('now')}</w:moveFrom><w:moveTo>{run('not')}</w:moveTo>",
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run('not')}</w:sdtContent></w:sdt>",
        f"<w:fldSimple w:instr='REF x'>{run('not')}</w:fldSimple>",
        f"{mark('begin')}<w:r><w:instrText>REF x</w:instrText></w:r>{mark('separate')}"
        f"{run('not')}{mark('end')}",
        f"{run('now', '<w:vanish/>')}{run('not')}",
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        f"<w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>{run('not')}",
    ],
    ids=["inserted", "deleted", "moved", "control", "field", "long field", "hidden", "prompt"],
)
def test_a_sentence_reads_as_word_shows_it(text_of, inside):
    document = word(f"<w:p>{run('Guests may ')}{inside}{run(' use the VPN.')}</w:p>")
    assert text_of("a.docx", saved(document)) == "Guests may not use the VPN."


@pytest.mark.parametrize("has_fallback", [True, False])
def test_a_text_box_is_read_once(text_of, has_fallback):
    box = f"<w:txbxContent><w:p>{run('Never share it.')}</w:p></w:txbxContent>"
    fallback = f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>" * has_fallback
    drawn = (
        "<mc:AlternateContent "
        "xmlns:mc='http://schemas.openxmlformats.org/markup-compatibility/2006'>"
        f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>{fallback}</mc:AlternateContent>"
    )
    document = word(f"<w:p><w:r>{drawn}</w:r>{run('Sign')}<w:r><w:cr/></w:r>{run('in.')}</w:p>")
    assert text_of("a.docx", saved(document)) == "Sign\nin.\n\nNever share it."


def test_words_in_an_unknown_element_are_not_lost_in_silence(text_of):
    document = word(f"<w:p>{run('It is ')}<w:novel>{run('not')}</w:novel>{run('free.')}</w:p>")
    assert text_of("a.docx", saved(document), "are not read") == "It is free."


def test_text_that_is_struck_out_is_named(text_of):
    document = word(f"<w:p>{run('10 ', '<w:dstrike/>')}{run('20 euro')}</w:p>")
    assert text_of("a.docx", saved(document), "struck out") == "20 euro"


def test_lists_have_the_numbers_that_word_shows(text_of):
    def level(at, start, style, text):
        look = f"<w:start w:val='{start}'/><w:numFmt w:val='{style}'/><w:lvlText w:val='{text}'/>"
        return f"<w:lvl w:ilvl='{at}'>{look}</w:lvl>"

    def item(text, at=0, numbering=50):
        place = f"<w:ilvl w:val='{at}'/><w:numId w:val='{numbering}'/>"
        return f"<w:p><w:pPr><w:numPr>{place}</w:numPr></w:pPr>{run(text)}</w:p>"

    levels = level(0, 3, "decimal", "%1.") + level(1, 1, "lowerLetter", "%1%2)")
    numbering = (
        f"<w:abstractNum w:abstractNumId='50'>{levels}</w:abstractNum>"
        "<w:num w:numId='50'><w:abstractNumId w:val='50'/></w:num>"
        "<w:num w:numId='51'><w:abstractNumId w:val='50'/>"
        "<w:lvlOverride w:ilvl='0'><w:startOverride w:val='1'/></w:lvlOverride></w:num>"
    )
    body = item("A") + item("B", 1) + item("C", 1) + item("Wait.", 0, 0) + item("D") + item("E", 1)
    assert text_of(
        "a.docx", saved(word(body + item("F", 0, 51) + item("G", 0, 51), numbering))
    ) == ("3. A\n    - 3a) B\n    - 3b) C\n\nWait.\n\n4. D\n    - 4a) E\n1. F\n2. G")


def test_tables_keep_their_shape(read):
    document = docx.Document()
    document.add_heading("Printing", 0)
    document.add_heading("Prices", 1)
    table = document.add_table(3, 3)
    for row, texts in zip(table.rows, ["Kind,A4,A3", "Colour,,40", ",,"], strict=True):
        for cell, text in zip(row.cells, texts.split(","), strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    inner = table.cell(2, 2).add_table(1, 2)
    inner.cell(0, 0).text, inner.cell(0, 1).text = "Staff", "30"
    passages, _ = read({"print.docx": saved(document)})
    text = "| Kind | A4 | A3 |\n| --- | --- | --- |\n| Colour | | 40 |\n| Colour | | Staff, 30 |"
    assert shown(passages) == [("Printing › Prices", text)]


def test_footnotes_and_footers_are_read(text_of):
    document = word(f"<w:p>{run('It is free')}<w:r><w:footnoteReference w:id='2'/></w:r></w:p>")
    note = f"<w:footnote w:id='2'><w:p>{run('For staff only.')}</w:p></w:footnote>"
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes, document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.sections[0].footer.paragraphs[0].text = "Call 4400"
    assert text_of("a.docx", saved(document)) == "Call 4400\n\nIt is free (For staff only.)"


def test_word_headings_made_with_bold_and_numbered_steps(read):
    document = docx.Document()
    for line in ("Lecture rooms", "Recording", "Never unplug it."):
        document.add_paragraph().add_run(line).bold = True
    for step in ("Log in", "Press Record"):
        document.add_paragraph(step, style="List Number")
    passages, _ = read({"rooms (final 2).docx": saved(document)})
    text = "Never unplug it.\n\n1. Log in\n2. Press Record"
    assert shown(passages) == [("Lecture rooms › Recording", text)]


@pytest.mark.parametrize(
    ("chosen", "saved_text", "text"),
    [
        ("<w:result w:val='1'/>", "", "paid"),
        ("", "", "free"),
        ("<w:result w:val='1'/>", mark("separate") + run("paid"), "paid"),
    ],
    ids=["chosen", "first", "with its text"],
)
def test_a_drop_down_field_gives_its_chosen_value(text_of, chosen, saved_text, text):
    field = (
        f"<w:r><w:fldChar w:fldCharType='begin'><w:ffData><w:ddList>{chosen}"
        "<w:listEntry w:val='free'/><w:listEntry w:val='paid'/></w:ddList></w:ffData></w:fldChar>"
        f"</w:r><w:r><w:instrText>FORMDROPDOWN</w:instrText></w:r>{saved_text}{mark('end')}"
    )
    document = word(f"<w:p>{run('It is ')}{field}{run('.')}</w:p>")
    assert text_of("a.docx", saved(document)) == f"It is {text}."


def tabbed(*lines, has_stops=False):
    document = docx.Document()
    for line in lines:
        paragraph = document.add_paragraph(line)
        if has_stops:
            paragraph.paragraph_format.tab_stops.add_tab_stop(2_000_000)
    return saved(document)


@pytest.mark.parametrize(("has_stops", "warning"), [(True, None), (False, "lined up with tabs")])
def test_columns_between_tabs_keep_their_gaps(text_of, has_stops, warning):
    lines = ("Visit\tAdult\tChild", "Ear\t\t", "Skin\t\t30\nHeart\t50")
    text = text_of("a.docx", tabbed(*lines, has_stops=has_stops), warning)
    assert text.splitlines()[2:] == ["| Ear | | |", "| Skin | | 30 |", "| Heart | 50 | |"]


def test_tabs_that_only_pad_make_no_empty_cell(text_of):
    text = text_of("a.docx", tabbed("Consultation\tAdult\tChild", "Eye\t\t50\t30"))
    assert text.endswith("| Eye | 50 | 30 |")


def test_typed_lists_indents_and_pairs_are_no_table(text_of):
    lines = ("1.\tLog in", "2.\tPay", "\tThen wait.", "Monday\t\t9-12", "Wednesday\t9-17")
    assert "|" not in text_of("a.docx", tabbed(*lines))
