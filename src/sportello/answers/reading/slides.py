"""PowerPoint files. Each slide is a section under its title."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.shapes.group import GroupShape

from sportello.answers.reading import lists
from sportello.answers.reading.html import superscript
from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.tables import Cell, markdown_table, spread

_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I", "ea1": "han"}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})"}
_FURNITURE = "./*/p:nvPr/p:ph[@type='sldNum' or @type='dt' or @type='ftr']|./*/p:cNvPr[@hidden='1']"
_BODY = "./*/p:nvPr/p:ph[not(@type) or @type='body' or @type='obj']"
_ROW_HEIGHT = 250_000
"""About 7 mm: shapes whose tops are closer are side by side."""


def read_pptx(path: Path) -> Outline:
    outline = Outline()
    for number, slide in enumerate(Presentation(str(path)).slides, 1):
        if slide.element.get("show") in ("0", "false"):
            continue
        title = slide.shapes.title
        heading = " ".join(_lines(title, outline)) if title is not None else ""
        is_cover = (
            number == 1 and title is not None and title.element.xpath(".//p:ph[@type='ctrTitle']")
        )
        outline.heading(1 if is_cover else 2, heading.strip() or f"p. {number}")
        for shape in _in_order(slide.shapes):
            if shape != title:
                _write(shape, outline)
        notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
        if notes is not None and notes.text.strip():
            outline.omissions.add(Omission.NOTES)
    return outline


def _in_order(shapes: Any) -> Iterator[Any]:
    for shape in sorted(shapes, key=lambda at: (round((at.top or 0) / _ROW_HEIGHT), at.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _in_order(shape.shapes)
        elif not shape.element.xpath(_FURNITURE):
            yield shape


def _write(shape: Any, outline: Outline) -> None:
    if shape.has_text_frame:
        outline.paragraph("\n".join(_lines(shape, outline)))
    elif getattr(shape, "has_table", False):
        outline.paragraph(_table(shape.table, outline))
    elif getattr(shape, "has_chart", False):
        outline.paragraph(_chart(shape.chart, outline))
    elif diagram := shape.element.xpath(".//*[local-name()='relIds']/@r:dm"):
        boxes = parse_xml(shape.part.related_part(diagram[0]).blob).iter("{*}p")
        texts = ("".join(each.text or "" for each in box.iter("{*}t")) for box in boxes)
        outline.paragraph("\n".join(map(lists.item, filter(None, texts))))
    elif shape.element.xpath("self::p:pic"):
        outline.omissions.add(Omission.PICTURES)
    elif shape.element.xpath("self::p:graphicFrame"):
        outline.omissions.add(Omission.OBJECTS)


def _lines(shape: Any, outline: Outline) -> Iterator[str]:
    is_body = hasattr(shape, "element") and bool(shape.element.xpath(_BODY))
    paragraphs = shape.text_frame.paragraphs if getattr(shape, "has_text_frame", True) else []
    texts = [(each, text) for each in paragraphs if (text := _text(each, outline))]
    counts: dict[int, int] = {}
    for paragraph, text in texts:
        level, numbering = paragraph.level, paragraph._p.find("{*}pPr/{*}buAutoNum")
        counts = {
            depth: n for depth, n in counts.items() if depth < level + (numbering is not None)
        }
        if numbering is not None:
            counts[level] = counts.get(level, int(numbering.get("startAt", 1)) - 1) + 1
            text = f"{_label(counts[level], numbering.get('type', ''))} {text}"
        has_bullet = is_body and len(texts) > 1 and not paragraph._p.xpath("a:pPr/a:buNone")
        if has_bullet or paragraph._p.xpath("a:pPr/a:buChar | a:pPr/a:buAutoNum"):
            text = lists.indent(level) + lists.item(" ".join(text.split()))
        yield text


def _label(number: int, scheme: str) -> str:
    style = next((each for name, each in _NUMERALS.items() if scheme.startswith(name)), "1")
    form = next((each for name, each in _PUNCTUATION.items() if scheme.endswith(name)), "{}.")
    return form.format(lists.numeral(number, style))


def _text(paragraph: Any, outline: Outline) -> str:
    text = ""
    for run in paragraph._p.xpath("a:r | a:br | a:fld"):
        words = "\n" if run.tag.endswith("}br") else run.findtext("{*}t") or ""
        look = run.find("{*}rPr")
        if look is not None and look.get("strike", "noStrike") != "noStrike":
            outline.omissions.add(Omission.STRUCK)
            continue
        is_raised = look is not None and re.match(r"[1-9]", look.get("baseline", ""))
        text += superscript(words) if is_raised else words
    links = dict.fromkeys(run.hyperlink.address or "" for run in paragraph.runs)
    addresses = (f" ({each})" for each in links if each.startswith("http") and each not in text)
    return text.strip() + "".join(addresses)


def _table(table: Any, outline: Outline) -> str:
    def placed(cell: Any) -> tuple[Cell, int, int]:
        height, width = (cell.span_height, cell.span_width) if cell.is_merge_origin else (1, 1)
        return Cell("\n".join(_lines(cell, outline))), height, width

    rows = [[placed(cell) for cell in row.cells if not cell.is_spanned] for row in table.rows]
    return markdown_table(spread(rows))


def _chart(chart: Any, outline: Outline) -> str:
    """As the table that it was drawn from, if it has named categories."""
    if chart._chartSpace.xpath(".//c:dateAx"):
        outline.omissions.add(Omission.OBJECTS)
        return ""
    tables = [" ".join(chart._chartSpace.xpath("c:chart/c:title//a:t/text()"))]
    try:
        for plot in chart.plots:
            names = [" ".join(labels) for labels in plot.categories.flattened_labels]
            if not names:
                outline.omissions.add(Omission.OBJECTS)
            values = ([f"{v:.15g}" if v is not None else "" for v in s.values] for s in plot.series)
            header = [Cell(), *(Cell(series.name, True) for series in plot.series)]
            rows = [list(map(Cell, row)) for row in zip(names, *values, strict=False)]
            tables.append(markdown_table([header, *rows]) if rows else "")
    except (ValueError, NotImplementedError):  # The library knows only the common kinds.
        outline.omissions.add(Omission.OBJECTS)
    return "\n\n".join(tables)
