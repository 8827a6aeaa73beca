"""PDF and Word files."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sportello.answers.reading.outline import Outline

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph

_LONGEST_HEADING = 80
_HEADING_STYLE = re.compile(r"(?:heading|titolo|标题) ?(\d)", re.I)


class Pdf(NamedTuple):
    outline: Outline
    blank_pages: list[int]


def read_pdf(path: Path) -> Pdf:
    """Bookmarks are the headings; a file without them is cut by page."""
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = PdfReader(path)
    if reader.is_encrypted and not reader.decrypt(""):
        raise PermissionError("it is protected by a password")
    outline = Outline(str((reader.metadata and reader.metadata.title) or "").strip())
    bookmarks = dict(_bookmarks(reader.outline, level=2))
    blank_pages = []
    for number, page in enumerate(reader.pages, 1):
        text = page.extract_text().encode(errors="replace").decode()
        if not text.strip():
            blank_pages.append(number)
        if not bookmarks and len(reader.pages) > 1:
            outline.heading(2, f"p. {number}")
        for line in text.splitlines():
            if level := bookmarks.get(" ".join(line.split())):
                outline.heading(level, line)
            else:
                outline.write(line + _line_end(line))
        outline.write("\n\n")
    return Pdf(outline, blank_pages)


def _line_end(line: str) -> str:
    """A long line that stops in the middle of a sentence was only wrapped."""
    is_wrapped = len(line) > 50 and line.rstrip()[-1:] not in ".:!?。：！？"
    return " " if is_wrapped and not line.endswith(" ") else "" if is_wrapped else "\n"


def _bookmarks(entries: Any, level: int) -> Iterator[tuple[str, int]]:
    for entry in entries:
        if isinstance(entry, list):
            yield from _bookmarks(entry, level + 1)
        else:
            yield " ".join(str(entry.title).split()), level


def read_docx(path: Path) -> Outline:
    from docx import Document
    from docx.table import Table

    outline = Outline()
    blocks = list(Document(str(path)).iter_inner_content())
    paragraphs = [block for block in blocks if not isinstance(block, Table)]
    has_heading_styles = any(_HEADING_STYLE.fullmatch(_style(each)) for each in paragraphs)
    number = 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Table):
            # A merged cell is listed once for each column that it spans.
            rows = ([cell.text.strip() for cell in dict.fromkeys(row.cells)] for row in block.rows)
            outline.write("\n" + "\n".join(map(" | ".join, rows)) + "\n\n")
            continue
        style = _style(block)
        number = number + 1 if style.startswith("List Number") else 0
        links = [link.url for link in block.hyperlinks if link.url not in block.text]
        text = block.text + "".join(f" ({link})" for link in links)
        if style == "Title":
            outline.heading(1, block.text)
        elif heading := _HEADING_STYLE.fullmatch(style):
            outline.heading(int(heading[1]), block.text)
        elif style.startswith("List"):
            outline.write(f"{number}. {text}\n" if number else f"- {text}\n")
        elif not has_heading_styles and following is not None and _looks_like_a_heading(block):
            outline.heading(1 if block is blocks[0] else 2, block.text)
        else:
            outline.write(f"\n{text}\n\n")
    return outline


def _style(paragraph: "Paragraph") -> str:
    return (paragraph.style and paragraph.style.name) or ""


def _looks_like_a_heading(paragraph: "Paragraph") -> bool:
    """Many people make a heading by setting a short line in bold."""
    text, runs = paragraph.text.strip(), [run for run in paragraph.runs if run.text.strip()]
    is_short = 0 < len(text) <= _LONGEST_HEADING and text[-1] not in ".!。"
    return is_short and bool(runs) and all(run.bold for run in runs)
