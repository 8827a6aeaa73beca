"""Printed pages as they read: paragraphs and tables run on over lines and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from sportello.answers.reading import lists
from sportello.answers.reading.outline import Outline
from sportello.answers.reading.page_layout import (
    BULLET,
    NUMBER,
    Box,
    arrange,
    continuation,
    lines_of,
    whole,
)
from sportello.answers.reading.tables import Row, markdown_table
from sportello.answers.reading.wrapping import UNSPACED, Unwrapper

_LONGEST_HEADING = 120
_ITEM = re.compile(rf"(?:{BULLET}|o(?= [A-Z])|(?P<number>{NUMBER}))\s+|[•●]")
_SENTENCE_END = tuple(".!?:。！？：")
_PAGE_NUMBER = re.compile(r"\D{0,8}\d{1,4}(\D{1,6}\d{1,4})?\D{0,2}")


@dataclass
class Page:
    width: float
    height: float
    boxes: list[Box]
    """Words, and the tables that are drawn with rules."""

    def scaled(self, by: float) -> "Page":
        boxes = [
            replace(
                box,
                left=box.left * by,
                top=box.top * by,
                right=box.right * by,
                bottom=box.bottom * by,
                size=box.size * by,
                columns=[(left * by, right * by) for left, right in box.columns],
            )
            for box in self.boxes
        ]
        return Page(self.width * by, self.height * by, boxes)


@dataclass
class _Block:
    """The lines of a paragraph, or a table."""

    page: int
    boxes: list[Box] = field(default_factory=list)


def write_pages(outline: Outline, pages: list[Page], bookmarks: Mapping[str, int]) -> None:
    """Headings are the bookmarks, and large or bold lines. Without any, each page is one."""
    unwrapper = Unwrapper([box.text for page in pages for box in page.boxes])
    running = _take_margins(pages)
    blocks = list(_blocks(pages))
    texts = [unwrapper.join(box.text for box in block.boxes) for block in blocks]
    levels = _heading_levels(blocks, texts, bookmarks)
    for text in running:
        outline.paragraph(text)
    is_cut_by_page = len(pages) > 1 and not any(level > 1 for level in levels)
    page, indents = 0, list[float]()
    for block, text, level in zip(blocks, texts, levels, strict=True):
        first, item = block.boxes[0], _ITEM.match(text)
        if is_cut_by_page and block.page != page and not level:
            outline.heading(2, f"p. {(page := block.page)}")
        indents = [left for left in indents if item and left < first.left - first.size]
        if level:
            outline.heading(level, text)
        elif first.grid:
            outline.paragraph(markdown_table([*first.grid, *_further_rows(block)]))
        elif item:
            text = text if item["number"] else text[item.end() :]
            outline.write(f"{lists.indent(len(indents))}{lists.item(text)}\n")
            indents.append(first.left)
        else:
            outline.paragraph(text)


def _take_margins(pages: list[Page]) -> list[str]:
    """Removes page numbers, and the lines that head or foot most pages. Returns those, once."""
    margins = [list(_margins(page)) for page in pages]
    seen = Counter(_form(line) for lines in margins for line in lines)
    kept: dict[str, str] = {}
    for page, lines in zip(pages, margins, strict=True):
        for line in lines:
            is_number = line.text.strip("-– ").isdecimal() and len(line.text) < 8
            if is_number or seen[_form(line)] >= max(2, len(pages) / 3):
                page.boxes = [
                    box for box in page.boxes if not line.top <= box.middle <= line.bottom
                ]
                if not _PAGE_NUMBER.fullmatch(line.text):
                    kept.setdefault(_form(line), line.text)
    return list(kept.values())


def _form(line: Box) -> str:
    """The same on every page, but for its number at either end."""
    return re.sub(r"^(\d+|[ivx]+)\b\W*|\W*\b(\d+(\D{1,6}\d+)?|[ivx]+)\W*$|\s", "", line.text)


def _margins(page: Page) -> Iterator[Box]:
    """Up to two lines at the top and at the bottom, if they stand well clear of the rest."""
    lines = list(map(whole, lines_of(page.boxes)))
    for ordered in (lines, lines[::-1]):
        for at, (line, following) in enumerate(pairwise(ordered[:3])):
            if line.grid or 0.12 < line.middle / page.height < 0.88:
                break
            gap = max(following.top - line.bottom, line.top - following.bottom)
            if gap > 1.2 * line.size or line.size < 0.9 * following.size:
                yield from ordered[: at + 1]
                break


def _blocks(pages: list[Page]) -> Iterator[_Block]:
    block = None
    for number, page in enumerate(pages, 1):
        margin = 0.93 * (page.width - min((box.left for box in page.boxes), default=0))
        for at, box in enumerate(arrange(page.boxes, margin)):
            if block and _continues(block.boxes, box, is_new_page=at == 0):
                block.boxes.append(box)
                continue
            if block:
                yield block
            block = _Block(number, [box])
    if block:
        yield block


def _continues(block: list[Box], box: Box, *, is_new_page: bool) -> bool:
    last = block[-1]
    if last.grid or box.grid:
        is_adjacent = is_new_page or 0 <= box.top - last.bottom < box.size
        return is_adjacent and _is_same_table(block[0], box)
    if abs(box.size - last.size) > 0.1 * last.size or (last.is_bold != box.is_bold and _ends(last)):
        return False
    is_open = not last.text.endswith(_SENTENCE_END)
    if _ITEM.match(box.text) and (_ends(last) or not is_open or _ITEM.match(block[0].text)):
        return box.left > block[0].left + box.size / 2 and not _ends(last) and is_open
    if is_new_page or box.top < last.top:
        return is_open and (box.text[0].islower() or not _ends(last))
    if box.top - last.bottom > (1.3 if is_open and box.text[0].islower() else 0.75) * last.size:
        return False
    word = 1 if UNSPACED.match(box.text) else len(box.text.partition(" ")[0]) + 1
    is_full = last.right + 1.2 * word * (box.right - box.left) / len(box.text) > last.margin
    is_indented = box.left > last.left + box.size and not _ITEM.match(last.text)
    return (is_open and box.text[0].islower()) or (is_full and (is_open or not is_indented))


def _ends(line: Box) -> bool:
    return line.right < line.margin - 6 * line.size


def _is_same_table(first: Box, box: Box) -> bool:
    """Under a header of its own, a table of as many columns is another one."""
    if not (first.grid and box.grid and continuation(first, box)):
        return False
    own, theirs = ({cell.text for cell in each.grid[0]} - {""} for each in (first, box))
    return own == theirs or not all(cell.is_header for cell in box.grid[0] if cell.text)


def _further_rows(block: _Block) -> list[Row]:
    first, *others = block.boxes
    return [row for box in others for row in continuation(first, box) or []]


def _heading_levels(blocks: list[_Block], texts: list[str], marks: Mapping[str, int]) -> list[int]:
    """0 for a block that is no heading."""
    letters = Counter[int]()
    for box in (box for block in blocks for box in block.boxes):
        letters[round(box.size)] += len(box.text) + sum(len(c.text) for r in box.grid for c in r)
    body = max(letters, key=letters.__getitem__, default=0)
    looks = [_look(block, text, body) for block, text in zip(blocks, texts, strict=True)]
    looks[-1:] = [None] * bool(looks)
    ranks = sorted(filter(None, set(looks)), reverse=True)
    has_title = bool(ranks) and looks[0] == ranks[0] and looks.count(ranks[0]) == 1
    by_look = {look: rank + (1 if has_title else 2) for rank, look in enumerate(ranks)}
    return [
        by_look[look] if look else marks[text] + len(ranks) if text in marks else 0
        for look, text in zip(looks, texts, strict=True)
    ]


def _look(block: _Block, text: str, body: int) -> int | None:
    """The size of a block that stands out as a heading."""
    line = replace(block.boxes[0], is_bold=all(box.is_bold for box in block.boxes))
    if len(text) > _LONGEST_HEADING or text.endswith((".", "。", ",", ";")):
        return None
    is_large = line.size > 1.15 * body
    is_bold = line.is_bold and round(line.size) >= body and not re.match(BULLET, text)
    is_bold = is_bold and _ends(block.boxes[-1])
    has_words = sum(map(str.isalpha, text)) > 1
    return round(line.size) if has_words and (is_large or is_bold) else None
