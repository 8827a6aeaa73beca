"""Word files. Mammoth makes a web page of one, once what it would miss is spelt out."""

import io
import re
from itertools import takewhile
from pathlib import Path
from zipfile import ZipFile

import mammoth
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from sportello.answers.reading.html import superscript, write_html
from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.tabbed import HAS_STOPS, make_tables
from sportello.answers.reading.word_styles import Element, Numbering, Styles, is_on, value

_LONGEST_HEADING = 80
_LEVELS = range(9)
_STYLE_MAP = "\n".join(
    [
        *(f"p.heading{level} => h{min(level + 1, 6)}:fresh" for level in _LEVELS),
        *(f"p.item{level} => {'ul > li > ' * level}ul > li:fresh" for level in _LEVELS),
        f"p.{HAS_STOPS} => p.{HAS_STOPS}:fresh",
    ]
)
_BODY = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_MARGIN = re.compile(r"word/(header|footer)\d*\.xml")
_UNSEEN = ("{*}del", "{*}moveFrom")
_RENAMED = {"cr": "br", "ptab": "tab"}
_OBJECTS = ("{*}chart", "{*}relIds", "{*}OLEObject", "{*}altChunk", "{*}oMath")
_PARSER = etree.XMLParser(resolve_entities=False)


def read_docx(path: Path) -> Outline:
    """As it reads with its tracked changes accepted."""
    outline, letters = Outline(), 0
    with ZipFile(path) as source, ZipFile(prepared := io.BytesIO(), "w") as copy:
        styles = Styles(_part(source, "word/styles.xml"))
        numbering = Numbering(_part(source, "word/numbering.xml"), styles)
        for name in source.namelist():
            if _BODY.fullmatch(name):
                body = _part(source, name)
                _free_text_boxes(body)
                _show_choices(body)
                _remove_unread(body, styles, outline)
                _spell_out(body)
                _mark_headings_and_items(body, styles, numbering)
                copy.writestr(name, etree.tostring(body))
                letters += sum(map(str.isalnum, _text(body))) if "document" in name else 0
            elif name.endswith((".xml", ".rels")):
                copy.writestr(name, source.read(name))
        margins = [_part(source, name) for name in source.namelist() if _MARGIN.fullmatch(name)]
    for line in dict.fromkeys(line for margin in margins for line in _margin_lines(margin)):
        outline.paragraph(line)
    converted = mammoth.convert_to_html(
        prepared,
        style_map=_STYLE_MAP,
        include_default_style_map=False,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda _: {}),
    )
    page = LexborHTMLParser(converted.value)
    if sum(map(str.isalnum, page.body.text() if page.body else "")) < letters:
        outline.omissions.add(Omission.OBJECTS)  # Some element that Mammoth does not know.
    _move_notes_up(page)
    make_tables(page, outline)
    write_html(outline, page)
    return outline


def _part(archive: ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return etree.Element("missing")
    return etree.fromstring(archive.read(name), _PARSER)


def _remove_unread(body: Element, styles: Styles, outline: Outline) -> None:
    if next(body.iter(*_OBJECTS), None) is not None:
        outline.omissions.add(Omission.OBJECTS)
    runs = (run for run in body.iter("{*}r") if _text(run))
    if struck := [run for run in runs if styles.has(run, "strike") or styles.has(run, "dstrike")]:
        outline.omissions.add(Omission.STRUCK)
    for element in dict.fromkeys([*struck, *_unseen(body, styles)]):
        element.getparent().remove(element)


def _show_choices(body: Element) -> None:
    """An old drop-down field holds the number of the chosen entry, and seldom its text."""
    for choices in body.findall(".//{*}r/{*}fldChar/{*}ffData/{*}ddList"):
        run = next(choices.iterancestors("{*}r"))
        rest = run.itersiblings()
        inside = takewhile(lambda each: value(each, "fldChar", "fldCharType") != "end", rest)
        entries = [value(each, ".") for each in choices.iterfind("{*}listEntry")]
        chosen = int(value(choices, "result") or value(choices, "default") or 0)
        if chosen < len(entries) and not any(map(_text, inside)):
            etree.SubElement(run, _named(run, "t")).text = entries[chosen]


def _spell_out(body: Element) -> None:
    for field in body.iter("{*}fldSimple", "{*}dir", "{*}bdo"):
        if link := re.search(r'HYPERLINK\s+"(http[^"]+)"', value(field, ".", "instr") or ""):
            field.append(_run(field, f" ({link[1]})"))
        field.tag = _named(field, "smartTag")  # One of the wrappers that Mammoth looks into.
    for run in body.iter("{*}r"):
        if re.match(r"[3-9]|\d\d", value(run, "rPr/position") or ""):
            for text in run.iter("{*}t"):
                text.text = superscript(text.text or "")
    for old, new in _RENAMED.items():
        for element in body.iter(f"{{*}}{old}"):
            element.tag = _named(element, new)
    for row in body.iter("{*}tr"):
        for _ in range(min(int(value(row, "trPr/gridBefore") or 0), 63)):
            row.insert(0, etree.Element(_named(row, "tc")))


def _mark_headings_and_items(body: Element, styles: Styles, numbering: Numbering) -> None:
    paragraphs = list(body.iter("{*}p"))
    has_headings = any(styles.heading_level(each) is not None for each in paragraphs)
    for paragraph in paragraphs:
        heading = styles.heading_level(paragraph)
        level, label = numbering.count(paragraph) or (None, "")
        may_be_one = not has_headings and level is None and paragraph is not paragraphs[-1]
        if may_be_one and _looks_like_a_heading(paragraph):
            heading = 0 if paragraph is paragraphs[0] else 1
        if label and _text(paragraph):
            paragraph.insert(0, _run(paragraph, f"{label} "))
        style = f"item{level}" if heading is None else f"heading{heading}"
        is_plain = heading is None and level is None
        has_stops = is_plain and styles.inherited(paragraph, "pPr/tabs") is not None
        _set_style(paragraph, HAS_STOPS if has_stops else style)


def _free_text_boxes(body: Element) -> None:
    """Each goes after the paragraph that anchors it. Word may save it twice, for old versions."""
    for choice in body.findall(".//{*}AlternateContent/{*}Fallback/../{*}Choice"):
        choice.getparent().remove(choice)
    for box in reversed(list(body.iter("{*}txbxContent"))):
        if (anchor := next(box.iterancestors("{*}p"), None)) is not None:
            for block in reversed(box):
                anchor.addnext(block)


def _unseen(body: Element, styles: Styles) -> list[Element]:
    """Hidden text, deletions, the prompts of empty content controls, and tables of contents."""
    return [
        *(each for each in body.iter(*_UNSEEN) if len(each)),
        *(run for run in body.iter("{*}r") if styles.has(run, "vanish")),
        *(
            run
            for control in body.iterfind(".//{*}sdt/{*}sdtPr/{*}showingPlcHdr/../..")
            for run in control.iter("{*}t")
        ),
        *(each for each in body.iter("{*}p") if re.fullmatch(r"toc \d", styles.name(each))),
    ]


def _looks_like_a_heading(paragraph: Element) -> bool:
    """Many people make a heading by setting a short line in bold."""
    text = _text(paragraph)
    if not 0 < len(text) <= _LONGEST_HEADING or text[-1] in ".!。":
        return False
    runs = [run for run in paragraph.iter("{*}r") if _text(run)]
    is_in_body = next(paragraph.iterancestors("{*}tc"), None) is None
    is_row = len(paragraph.findall(".//{*}r/{*}tab")) > 1
    return is_in_body and not is_row and all(is_on(run, "rPr/b") for run in runs)


def _margin_lines(margin: Element) -> list[str]:
    """A header or footer may hold the phone number. Its page numbers are of no use."""
    _free_text_boxes(margin)
    _show_choices(margin)
    etree.strip_elements(margin, *_UNSEEN)
    lines = (
        " ".join("".join(each.text or " " for each in line.iter("{*}t", "{*}tab")).split())
        for line in margin.iter("{*}p")
        if b"PAGE" not in etree.tostring(line) or len(_text(line)) > len("Pagina 10 di 100")
    )
    return [line for line in lines if line]


def _move_notes_up(page: LexborHTMLParser) -> None:
    """A footnote goes where it is called, so that it stays in the passage that it qualifies."""
    notes = {note.id: note for note in page.css("li[id*=note-]")}
    for call in page.css("sup:has(> a[id*=note-ref-])"):
        target = (call.css("a")[0].attributes.get("href") or "").removeprefix("#")
        if note := notes.get(target):
            links = (each.attributes.get("href") or "" for each in note.css("a"))
            words = " ".join(each.text() for each in note.iter()).rstrip("↑ ").strip()
            addresses = (each for each in links if each.startswith("http") and each not in words)
            call.replace_with(f" ({' '.join([words, *addresses])})")
    for note in notes.values():
        note.decompose()


def _set_style(paragraph: Element, style: str) -> None:
    if (properties := paragraph.find("{*}pPr")) is None:
        properties = etree.SubElement(paragraph, _named(paragraph, "pPr"))
    etree.strip_elements(properties, "{*}pStyle")
    etree.SubElement(properties, _named(paragraph, "pStyle"), {_named(paragraph, "val"): style})


def _run(beside: Element, text: str) -> Element:
    run = etree.Element(_named(beside, "r"))
    etree.SubElement(run, _named(beside, "t")).text = text
    return run


def _named(beside: Element, name: str) -> str:
    """In the namespace of its neighbour: Word's strict format has another."""
    return f"{{{etree.QName(beside).namespace}}}{name}"


def _text(element: Element) -> str:
    return "".join(each.text or "" for each in element.iter("{*}t")).strip()
