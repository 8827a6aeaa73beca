"""PDF files: the words of each page, and the tables that are drawn on it."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import atan2, degrees
from pathlib import Path
from typing import Any

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1
from pdfplumber.page import Page as PdfPage
from pdfplumber.table import Table
from pdfplumber.utils.pdfinternals import decode_text
from pdfplumber.utils.text import extract_words

from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.page_layout import Area, Box, joined
from sportello.answers.reading.page_text import Page, write_pages
from sportello.answers.reading.ruled_tables import with_table

_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmbx", re.I)
_FILE_NAME = re.compile(r"^Microsoft \w+ - |\.\w{3,4}$|^untitled|^about:|^PowerPoint Pres", re.I)
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)|[\0\ufffd\ud800-\udfff]")
_RADICAL = re.compile(r"[\u2f00-\u2fdf]")
_LEADER = re.compile(r"(?:[.…·] ?){5,}")
_RULE = 3
"""In points: a rectangle that is thinner is a line."""
_SCAN_RESOLUTION = 200
_SCAN_PIXELS = 3000

Drawn = dict[str, Any]


def read_pdf(path: Path, can_recognise: bool) -> Outline:
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        cause = "protected by a password" if "password" in str(error) else "damaged, or not a PDF"
        raise ValueError(f"it is {cause}") from None
    with document, pdfplumber.open(path) as pdf:
        title = " ".join(document.get_metadata_value("Title").split())
        outline = Outline("" if _FILE_NAME.search(title) else title)
        marks = {" ".join(each.get_title().split()): each.level + 2 for each in document.get_toc()}
        pages = [
            _page(_upright(page), document if can_recognise else None, outline)
            for page in pdf.pages
        ]
    write_pages(outline, pages, marks)
    return outline


def _upright(page: PdfPage) -> PdfPage:
    """A wide table may be printed sideways."""
    turns = Counter(round(degrees(atan2(c["matrix"][1], c["matrix"][0])) / 90) for c in page.chars)
    if not (turn := max(turns, key=turns.__getitem__, default=0)):
        return page
    page.close()
    page.page_obj.rotate = page.page_obj.attrs["Rotate"] = (page.rotation + 90 * turn) % 360
    return PdfPage(page.pdf, page.page_obj, page.page_number)


def _page(page: PdfPage, scanner: pypdfium2.PdfDocument | None, outline: Outline) -> Page:
    """`scanner` draws a page for text recognition, if that is installed."""
    words = list(_words(page, outline))
    pictured = sum(each["width"] * each["height"] for each in page.images)
    is_scan = len(words) < 20 and pictured > page.width * page.height / 2
    if is_scan or not words:
        if scanner and page.objects:
            from sportello.answers.reading.scans import recognise

            scale = min(_SCAN_RESOLUTION / 72, _SCAN_PIXELS / max(page.width, page.height))
            scanned = recognise(scanner[page.page_number - 1].render(scale).to_pil(), outline)
            if scanned.boxes:
                return scanned.scaled(1 / scale)
        if not words or (is_scan and not scanner):
            outline.blank_pages.append(page.page_number)
    elif pictured > page.width * page.height / 50:
        outline.omissions.add(Omission.PICTURES)
    rules = page.filter(_is_rule)
    words = _annotated(page, _unstruck(words, rules.horizontal_edges, outline))
    for table in sorted(rules.find_tables(), key=lambda each: each.bbox[3] - each.bbox[1]):
        words = words if _has_open_sides(table, rules.edges) else with_table(table.cells, words)
    found = Page(float(page.width), float(page.height), words)
    page.close()
    return found


def _words(page: PdfPage, outline: Outline) -> Iterator[Box]:
    left, top, right, bottom = page.bbox
    # Some programs make bold type by printing each letter twice.
    letters = {
        (each["text"], round(each["x0"]), round(each["top"])): each
        for each in page.chars
        if each["x1"] > left
        and each["x0"] < right
        and each["bottom"] > top
        and each["top"] < bottom
    }
    spaces = {(round(x["x0"]), round(x["top"])) for x in letters.values() if x["text"].isspace()}
    for word in extract_words(
        _without_leaders([each for each in letters.values() if each["upright"]]),
        x_tolerance_ratio=0.15,
        extra_attrs=["fontname", "size"],
    ):
        if _UNKNOWN_GLYPH.search(word["text"]):
            outline.omissions.add(Omission.GLYPHS)
        text = _UNKNOWN_GLYPH.sub("\ufffd", word["text"])
        text = _RADICAL.sub(lambda each: unicodedata.normalize("NFKC", each[0]), text)
        box = _box(word, text, max(word["size"], 1), bool(_BOLD.search(str(word["fontname"]))))
        near = product((-1, 0, 1), repeat=2)
        has_space = any((round(box.right) + x, round(box.top) + y) in spaces for x, y in near)
        yield replace(box, ends_run=len(spaces) > len(letters) / 15 and not has_space)
    yield from _sideways([each for each in letters.values() if not each["upright"]])
    for dot in page.curves:
        if 2 < dot["width"] < 6 and abs(dot["width"] - dot["height"]) < 0.5:
            yield _box(dot, "•", 6)


def _without_leaders(letters: list[Drawn]) -> list[Drawn]:
    """The dots from a name to its price stand for the gap between two columns."""
    text = "".join(each["text"][:1] or " " for each in letters)
    dots = {at for found in _LEADER.finditer(text) for at in range(*found.span())}
    return [each for at, each in enumerate(letters) if at not in dots]


def _sideways(letters: list[Drawn]) -> Iterator[Box]:
    """Such as narrow columns' headers. Each line is one box, in the order that it was printed."""
    lines: list[list[Drawn]] = []
    for letter in letters:
        last = lines[-1][-1] if lines else None
        if last and abs(last["x0"] - letter["x0"]) < 1 and abs(last["top"] - letter["top"]) < 30:
            lines[-1].append(letter)
        else:
            lines.append([letter])
    for line in lines:
        if text := _UNKNOWN_GLYPH.sub("", "".join(each["text"] for each in line)).strip():
            yield _box(line[len(line) // 2], text, max(line[0]["width"], 1))


def _box(drawn: Drawn, text: str, size: float, is_bold: bool = False) -> Box:
    return Box(drawn["x0"], drawn["top"], drawn["x1"], drawn["bottom"], text, size, is_bold)


def _is_rule(drawn: Drawn) -> bool:
    """Shading has edges too, and they would divide a cell into its lines."""
    if drawn["object_type"] not in ("line", "rect", "curve"):
        return False
    return bool(drawn["stroke"] or min(drawn["width"], drawn["height"]) < _RULE)


def _has_open_sides(table: Table, rules: list[Drawn]) -> bool:
    """Without a frame, only the inner cells are found: the gaps between words tell more."""
    left, top, right, bottom = table.bbox
    overhanging = (
        rule["x0"] < left - 20 or rule["x1"] > right + 20
        for rule in rules
        if top - 1 < rule["top"] < bottom + 1 and rule["x0"] < left + 2 and rule["x1"] > left + 9
    )
    return sum(overhanging) > 1


def _unstruck(words: list[Box], rules: list[Drawn], outline: Outline) -> list[Box]:
    """A line through words, which starts and ends with them, strikes them out."""
    struck: set[int] = set()
    for rule in rules if len(rules) < 500 else []:
        crossed = [
            word
            for word in words
            if abs(word.middle - rule["top"]) < 0.2 * word.size
            and rule["x0"] < (word.left + word.right) / 2 < rule["x1"]
        ]
        if crossed:
            run = joined(sorted(crossed, key=lambda word: word.left))
            if max(abs(run.left - rule["x0"]), abs(run.right - rule["x1"])) < run.size / 2:
                struck.update(map(id, crossed))
                outline.omissions.add(Omission.STRUCK)
    return [word for word in words if id(word) not in struck]


def _annotated(page: PdfPage, words: list[Box]) -> list[Box]:
    """With the addresses of links, and what is filled in on a form or typed over the page."""
    for note in map(resolve1, resolve1(page.page_obj.annots) or []):
        if not (isinstance(note, dict) and "Rect" in note):
            continue
        kind = getattr(note.get("Subtype"), "name", "")
        place = _place(page, [resolve1(each) for each in resolve1(note["Rect"])])
        field = {"Widget": "V", "FreeText": "Contents"}.get(kind)
        if typed := " ".join(_string(note, field).split()):
            words.append(Box(*place, typed))
        elif (address := _string(resolve1(note.get("A")), "URI")).startswith("http"):
            linked = [at for at, word in enumerate(words) if word.is_inside(place)]
            shown = "".join(words[at].text for at in linked).strip("().,")
            if linked and (shown not in address or "." not in shown):
                last = words[linked[-1]]
                bare = last.text.rstrip(".,;:")
                words[linked[-1]] = replace(
                    last, text=f"{bare} ({address}){last.text[len(bare) :]}"
                )
    return words


def _string(entries: Any, name: str | None) -> str:
    found = resolve1(entries.get(name)) if isinstance(entries, dict) else None
    return decode_text(found) if isinstance(found, bytes) else ""


def _place(page: PdfPage, corners: list[float]) -> Area:
    """From the file's own axes to those of the page as it is read."""
    left, bottom, right, top = page.page_obj.mediabox
    points = [(x - left, top - y) for x, y in (corners[:2], corners[2:])]
    height, width = top - bottom, right - left
    for _ in range(page.rotation // 90):
        points, height, width = [(height - y, x) for x, y in points], width, height
    xs, ys = ([page.mediabox[at] + point[at] for point in points] for at in (0, 1))
    return min(xs), min(ys), max(xs), max(ys)
