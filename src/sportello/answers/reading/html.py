"""Web pages as Markdown, with the addresses of their links."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sportello.answers.reading import lists
from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.tables import Cell, inline_table, markdown_table, spread
from sportello.answers.reading.visibility import Looks, content_of, looks_of
from sportello.text.files import decode

_BLOCKS = {
    "p", "div", "section", "article", "aside", "main", "header", "footer", "blockquote", "address",
    "figure", "figcaption", "form", "fieldset", "legend", "center", "hr", "caption", "td", "th",
    "dd", "dt", "table",
}  # fmt: skip
_ROLES = {
    "table": "table", "grid": "table", "treegrid": "table", "row": "tr", "cell": "td",
    "gridcell": "td", "columnheader": "th", "rowheader": "th",
}  # fmt: skip
_DISPLAYS = {"table": "table", "table-row": "tr", "table-cell": "td"}
_DISPLAY = re.compile(r"display\s*:\s*([\w-]+)")
_STACKED_MATH = ":not(math, semantics, mrow, mstyle, mspace, mi, mn, mo, mtext)"
_FOLD_LEVEL = 7
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": _FOLD_LEVEL}
_LONGEST_VALUE = 100
_SPACE = re.compile(r"\s+")
_CHARSET = re.compile(rb"<(?:meta|\?xml)[^>]{1,200}?(?:charset|encoding)\s*=[\s\"']*([\w-]+)", re.I)
_SUPERSCRIPT = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")

_Step = LexborNode | str | Callable[[], None]


def decode_page(content: bytes, name: str, charset: str | None = None) -> str:
    declared = _CHARSET.search(content)
    return decode(content, name, charset or (declared[1].decode() if declared else None))


def read_html(content: str, url: str = "", title: str = "") -> Outline:
    page = LexborHTMLParser(content)
    if canonical := page.css_first("link[rel=canonical][href]"):
        url = url or canonical.attributes.get("href") or ""
    outline = Outline(title, url)
    tab = page.css_first("head title")
    write_html(outline, page)
    outline.title = outline.title or (" ".join(tab.text().split()) if tab else "")
    return outline


def write_html(outline: Outline, page: LexborHTMLParser) -> None:
    looks = looks_of(page)
    _Writer(outline, looks).write(list(content_of(page)))


def read_cell(outline: Outline, markup: str) -> str:
    """The words of a piece of HTML. What is left out of it is noted in `outline`."""
    page = LexborHTMLParser(f"<div role=cell>{markup}</div>")
    inner, looks = Outline("", outline.url, "", outline.omissions, outline.pictures), looks_of(page)
    _Writer(inner, looks, is_in_cell=True).write(list(content_of(page)))
    return inner.markdown


def superscript(text: str) -> str:
    """Or a price of 20 with a note 1 would be 201."""
    return text.translate(_SUPERSCRIPT)


@dataclass
class _Writer:
    outline: Outline
    looks: Looks
    is_in_cell: bool = False
    _line: list[str] = field(default_factory=list)
    _depth: int = 0
    """Of lists."""
    _label: str | None = None
    """Of the list item whose first line is being written; empty for a bullet."""

    def write(self, steps: list[_Step]) -> None:
        """Walks with a stack: unclosed tags nest deeper than Python recurses."""
        pending = steps[::-1]
        while pending:
            step = pending.pop()
            if isinstance(step, str):
                self._line.append(step)
            elif not isinstance(step, LexborNode):
                step()
            elif step.is_text_node:
                self._line.append(step.text_content or "")
            elif step.mem_id in self.looks.struck:
                self.outline.omissions.add(Omission.STRUCK)
            elif step.is_element_node:
                pending += reversed(self._block(step) or self._set_off(step))
        self._end_paragraph()

    def _block(self, node: LexborNode) -> list[_Step]:
        is_plain = self.is_in_cell or node.attributes.get("role") in ("none", "presentation")
        match node.tag:
            case _ if _kind(node) == "table" and not _is_layout(node):
                return [self._end_paragraph, partial(self._table, node), self._end_paragraph]
            case tag if tag in _HEADINGS and not is_plain:
                return self._heading(node, _HEADINGS[tag])
            case "details":
                return [self._end_paragraph, *_children(node), self._end_paragraph, self._unfold]
            case "dl":
                return [self._end_paragraph, *self._definitions(node), self._end_paragraph]
            case "ul" | "ol" | "menu":
                items = (self._item(*each) for each in _labelled(node))
                opening, closing = partial(self._nest, 1), partial(self._nest, -1)
                return [opening, *(step for each in items for step in each), closing]
            case "li":
                return [self._end_line, "- ", *_children(node), self._end_line]
            case "pre" if not self.is_in_cell:
                for line_break in node.css("br"):
                    line_break.replace_with("\n")
                code = f"```\n{node.text().strip(chr(10))}\n```"
                return [self._end_paragraph, partial(self.outline.paragraph, code)]
            case tag if tag in _BLOCKS or tag in _HEADINGS:
                return [self._end_paragraph, *_children(node), self._end_paragraph]
        return []

    def _set_off(self, node: LexborNode) -> list[_Step]:
        if node.mem_id in self.looks.blocks:
            return [self._end_line, *self._inline(node), self._end_line]
        gap = " " if node.mem_id in self.looks.boxes else ""
        return [gap, *self._inline(node), gap]

    def _inline(self, node: LexborNode) -> list[_Step]:
        match node.tag:
            case "br":
                return [self._end_line]
            case "a" if (to := _address(node, self.outline.url)) and to not in node.text():
                return [*_children(node), f" ({to})"]
            case "sup":
                return [superscript(node.text())]
            case "img":
                return [self._picture(node)]
            case "input" if node.attributes.get("type") in ("checkbox", "radio"):
                return ["☑ " if "checked" in node.attributes else "☐ "]
            case "iframe" | "object" | "embed" | "canvas" | "video":
                self.outline.omissions.add(Omission.OBJECTS)
                return []
            case "math" if node.css_first(_STACKED_MATH):  # Or a half would be 12.
                self.outline.omissions.add(Omission.OBJECTS)
                return [" "]
            case "q":
                return ["“", *_children(node), "”"]
            case "button" | "label":
                return [" ", *_children(node), " "]
        return _children(node)

    def _heading(self, node: LexborNode, level: int) -> list[_Step]:
        for link in node.css("a"):
            link.attrs["href"] = ""
        text = self._text(node)
        if self._label:
            text, self._label = f"{self._label} {text}", None
        return [self._end_paragraph, partial(self.outline.heading, level, text)]

    def _unfold(self) -> None:
        self.outline.close(_FOLD_LEVEL)

    def _definitions(self, node: LexborNode) -> Iterator[_Step]:
        """Short ones, such as opening hours, stay together. A question is a heading."""
        are_short = self.is_in_cell or (
            all(len(each.text().strip()) <= _LONGEST_VALUE for each in node.css("dd"))
            and not any(each.text().strip().endswith(("?", "？")) for each in node.css("dt"))
        )
        terms: list[str] = []
        for entry in (each for child in node.iter(include_text=True) for each in _unwrapped(child)):
            if entry.tag == "dt":
                terms.append(self._text(entry).rstrip(":："))
            elif entry.tag != "dd":
                yield entry
            elif are_short and terms:
                yield from (f"- {', '.join(terms)}: {self._text(entry)}", self._end_line)
            else:
                yield from (partial(self.outline.heading, _FOLD_LEVEL, ", ".join(terms)), entry)
            terms = [] if entry.tag == "dd" else terms
        yield ", ".join(terms)
        if not are_short:
            yield self._unfold

    def _item(self, node: LexborNode, label: str) -> list[_Step]:
        if node.tag != "li" or node.mem_id in self.looks.struck:
            return [node]
        return [partial(self._start_item, label), *_children(node), self._end_line]

    def _start_item(self, label: str) -> None:
        self._end_line()
        self._label = label

    def _nest(self, change: int) -> None:
        self._end_paragraph()
        self._depth, self._label = self._depth + change, None
        self._end_paragraph()

    def _table(self, node: LexborNode) -> None:
        rows = _rows(node)
        grid = spread([[self._cell(cell, len(rows)) for cell in _cells(row)] for row in rows])
        for caption in (each for each in node.iter() if each.tag == "caption"):
            self.outline.paragraph(self._text(caption))
        self.outline.paragraph(inline_table(grid) if self.is_in_cell else markdown_table(grid))

    def _cell(self, node: LexborNode, rows: int) -> tuple[Cell, int, int]:
        bold = "".join(each.text(strip=True) for each in node.css("b, strong"))
        is_in_head = bool(node.parent and node.parent.parent and node.parent.parent.tag == "thead")
        is_header = _kind(node) == "th" or is_in_head or "" != bold == node.text(strip=True)
        height, width = _span(node, "rowspan") or rows, _span(node, "colspan")
        return Cell(self._text(node), is_header), max(height, 1), max(width, 1)

    def _picture(self, node: LexborNode) -> str:
        """A tick in a table, or an icon in a sentence, stands for its words."""
        self.outline.pictures.add(node.attributes.get("src") or "")
        names = ("alt", "aria-label", "title") if "alt" not in node.attributes else ("alt",)
        words = next(filter(None, map(node.attributes.get, names)), None)
        if words and (self.is_in_cell or "".join(self._line).strip()):
            return f" {words} "
        if "alt" not in node.attributes or words:  # An empty one marks an ornament.
            self.outline.omissions.add(Omission.PICTURES)
        return ""

    def _text(self, node: LexborNode) -> str:
        inner = Outline("", self.outline.url, "", self.outline.omissions, self.outline.pictures)
        if node.mem_id in self.looks.struck or (
            node.parent and node.parent.mem_id in self.looks.struck
        ):
            inner.omissions.add(Omission.STRUCK)
        else:
            _Writer(inner, self.looks, is_in_cell=True).write(_children(node))
        return inner.markdown

    def _end_line(self) -> None:
        text, self._line = _SPACE.sub(" ", "".join(self._line)).strip(), []
        if text and self._label is not None:
            text = lists.indent(self._depth - 1) + lists.item(f"{self._label} {text}".lstrip())
            self._label = None
        elif text:
            text = lists.indent(self._depth) + text
        if text:
            self.outline.write(f"{text}\n")

    def _end_paragraph(self) -> None:
        self._end_line()
        if not self._depth:
            self.outline.write("\n")


def _children(node: LexborNode) -> list[_Step]:
    return list(node.iter(include_text=True))


def _unwrapped(node: LexborNode) -> list[LexborNode]:
    is_group = node.tag == "div" and node.css_first("dt")
    return list(node.iter(include_text=True)) if is_group else [node]


def _labelled(node: LexborNode) -> Iterator[tuple[LexborNode, str]]:
    step = -1 if "reversed" in node.attributes else 1
    items = sum(each.tag == "li" for each in node.iter())
    number = _number(node, "start", items if step < 0 else 1)
    style = node.attributes.get("type") or "1"
    if named := re.search(r"(lower|upper)-(alpha|latin|roman)", node.attributes.get("style") or ""):
        style = getattr("i" if named[2] == "roman" else "a", named[1])()
    for child in node.iter(include_text=True):
        if child.tag == "li" and node.tag == "ol":
            number = _number(child, "value", number)
            yield child, f"{lists.numeral(number, style)}."
            number += step
        else:
            yield child, ""


def _number(node: LexborNode, attribute: str, default: int) -> int:
    digits = re.match(r"\s*(\d{1,9})", node.attributes.get(attribute) or "")
    return int(digits[1]) if digits else default


def _span(cell: LexborNode, attribute: str) -> int:
    return _number(cell, attribute, _number(cell, f"aria-{attribute}", 1))


def _kind(node: LexborNode) -> str | None:
    """Its tag, or that of the part of a table which its role or style makes it."""
    if node.tag in (*_ROLES.values(), "thead", "tbody", "tfoot") or not node.is_element_node:
        return node.tag
    display = _DISPLAY.search(node.attributes.get("style") or "")
    by_style = _DISPLAYS.get(display[1]) if display else None
    return _ROLES.get(node.attributes.get("role") or "") or by_style or node.tag


def _rows(table: LexborNode) -> list[LexborNode]:
    """As they are shown: the head first and the foot last, wherever they are written."""
    order = {"thead": -1, "tfoot": 1}
    rows, pending = [], sorted(table.iter(), key=lambda each: order.get(each.tag or "", 0))[::-1]
    while pending:
        if _kind(node := pending.pop()) == "tr":
            rows.append(node)
        elif _kind(node) not in ("table", "caption"):
            pending += reversed(list(node.iter()))
    return rows


def _cells(row: LexborNode) -> list[LexborNode]:
    return [each for each in row.iter() if _kind(each) in ("td", "th")]


def _is_layout(table: LexborNode) -> bool:
    """A box around a note, or the frame of a whole page."""
    cells = [_cells(row) for row in _rows(table)]
    if table.attributes.get("role") in ("presentation", "none"):
        return True
    if table.tag != "table" and not _is_all_cells(table):
        return True
    if any(_kind(cell) == "th" for row in cells for cell in row):
        return False
    if max(map(len, cells), default=0) < 2:
        return True
    blocks = "table, p + p, li" if len(cells) == 1 else ":is(h1, h2, h3) ~ :is(p, ul, ol, table)"
    return any(cell.css_first(blocks) for row in cells for cell in row)


def _is_all_cells(table: LexborNode) -> bool:
    """Only in a `<table>` does the parser see to it that no word stands outside a cell."""
    cells = (cell for row in _rows(table) for cell in _cells(row))
    return _SPACE.sub("", "".join(cell.text() for cell in cells)) == _SPACE.sub("", table.text())


def _address(link: LexborNode, base: str) -> str:
    target = (link.attributes.get("href") or "").strip()
    if not link.text().strip():
        return ""
    if target.startswith("mailto:"):
        return target.removeprefix("mailto:").partition("?")[0]
    try:
        address = urljoin(base, target) if target[:1] not in ("", "#") else ""
    except ValueError:
        return ""
    return address if address.startswith(("http://", "https://")) else ""
