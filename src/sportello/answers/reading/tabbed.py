"""Lines of a Word file that are lined up with tabs, as the table that they look like."""

import re
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sportello.answers.reading.outline import Omission, Outline

HAS_STOPS = "stops"
"""The class of a paragraph that sets tab stops. In others, a tab may be only padding."""
_ROW = re.compile(r"(?!\s*([^\w\s]|\(?\w{1,3}[.)]|[\d.]+)\t[^\t]*$)\s*\S.*\t", re.S)
"""Not the item of a list that was typed by hand."""
_EMPHASIS = re.compile(r"</?(strong|em)>|<a id=[^<>]*></a>")


def make_tables(page: LexborHTMLParser, outline: Outline) -> None:
    for is_row, group in groupby(page.css("body > *"), _is_row):
        paragraphs = list(group)
        if is_row and (table := _table(paragraphs, outline)):
            paragraphs[0].inner_html = table
            for each in paragraphs[1:]:
                each.decompose()


def _is_row(node: LexborNode) -> bool:
    return node.tag == "p" and bool(_ROW.match(node.text()))


def _table(paragraphs: list[LexborNode], outline: Outline) -> str:
    markup = _EMPHASIS.sub("", "<br>".join(each.inner_html or "" for each in paragraphs))
    lines = [line.split("\t") for line in markup.split("<br>") if line.strip()]
    rows = [row for row in lines if len(row) > 1]
    shapes = {(sum(bool(cell.strip()) for cell in row), bool(row[0].strip())) for row in rows}
    if len(rows) < 2 or (len(shapes) == 1 and max(shapes)[0] < 3):
        return ""  # A name and its value read well as a line.
    if len(shapes) == 1:
        lines = [[cell for cell in row if cell.strip()] for row in lines]
    elif not all(each.attributes.get("class") == HAS_STOPS for each in paragraphs):
        outline.omissions.add(Omission.TABS)
    width = max(map(len, lines))
    cells = ("<td>" + "<td>".join(r) if r[1:] else f"<td colspan={width}>{r[0]}" for r in lines)
    return f"<table><tr>{'<tr>'.join(cells)}</table>"
