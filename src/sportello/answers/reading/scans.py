"""Text recognition. It needs the `ocr` extra, so it is imported only for a scan."""

from cmath import phase
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from math import degrees
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps, ImageSequence
from rapidocr import RapidOCR

from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.page_layout import Area, Box
from sportello.answers.reading.page_text import Page, write_pages
from sportello.answers.reading.ruled_tables import with_table
from sportello.answers.reading.wrapping import Unwrapper

_Corners = Sequence[Sequence[float]]


def read_scan(path: Path) -> Outline:
    """A picture, or the pages of a TIFF file."""
    outline = Outline()
    with Image.open(path) as file:
        pictures = map(ImageOps.exif_transpose, ImageSequence.Iterator(file))
        pages = [recognise(each, outline) for each in pictures]
    write_pages(outline, pages, {})
    return outline


def recognise(picture: Image.Image, outline: Outline) -> Page:
    """In pixels, and placed as if the sheet had lain straight on the glass."""
    found = _engine()(picture.convert("RGB"), return_word_box=True)
    if not getattr(found, "txts", None):
        return Page(*picture.size, [])
    outline.omissions.add(Omission.RECOGNISED)
    lines = found.boxes.tolist()
    slope = sum(complex(*b) - complex(*a) for a, b, _, _ in lines)
    usual = median(abs(complex(*d) - complex(*a)) for a, _, _, d in lines)
    straight = picture.convert("L").rotate(degrees(phase(slope)), center=(0, 0), fillcolor=255)
    tables = list(_ruled_tables(np.asarray(straight), round(usual)))
    cells = [cell for table in tables for cell in table]

    def placed(text: str, corners: _Corners) -> Box:
        a, b, c, d = (complex(*point) * abs(slope) / slope for point in corners)
        # A box is taller around "py" than around "on": only a great difference is one of type.
        size = 0.75 * (abs(d - a) if abs(d - a) > 1.35 * usual else usual)
        middle, left, right = (a + b + c + d).imag / 4, (a + d).real / 2, (b + c).real / 2
        return Box(left, middle - size / 2, right, middle + size / 2, text.strip(), size)

    boxes: list[Box] = []
    for corners, text, words in zip(lines, found.txts, found.word_results, strict=True):
        parts = _by_cell([placed(word, at) for word, _, at in words if at], cells)
        boxes += parts if len(parts) > 1 else [placed(text, corners)]
    boxes = [box for box in boxes if box.text]
    for table in tables:
        boxes = with_table(table, boxes)
    return Page(*picture.size, boxes)


def _by_cell(words: list[Box], cells: list[Area]) -> list[Box]:
    """The recogniser reads across a rule when the words on either side are close."""
    parts = []
    for _, group in groupby(words, lambda word: next(filter(word.is_inside, cells), None)):
        first, *_ = some = list(group)
        text = Unwrapper().join(word.text for word in some)
        parts.append(Box(first.left, first.top, some[-1].right, first.bottom, text, first.size))
    return parts


def _ruled_tables(grey: Any, line_height: int) -> Iterator[list[Area]]:
    """The cells of each: holes in the net of strokes that are longer than any letter's."""
    ink = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 15
    )
    shapes = ((1, 2 * line_height), (line_height, 1))
    across, down = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(at, np.uint8)) for at in shapes)
    net = cv2.dilate(across | down, np.ones((3, 3), np.uint8))
    contours, family = cv2.findContours(net, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    tables: dict[int, list[Area]] = {}
    for contour, (*_, parent) in zip(contours, family[0] if contours else (), strict=True):
        left, top, width, height = cv2.boundingRect(contour)
        if parent >= 0 and min(width, height) > line_height / 2:
            tables.setdefault(parent, []).append((left, top, left + width, top + height))
    for cells in tables.values():
        xs, ys = (
            _snapped([at for c in cells for at in c[side::2]], line_height) for side in (0, 1)
        )
        yield [(xs[left], ys[top], xs[right], ys[bottom]) for left, top, right, bottom in cells]


def _snapped(edges: list[float], line_height: int) -> dict[float, float]:
    """Both sides of a rule, all along it, are one edge."""
    snapped, first = {}, min(edges)
    for edge in sorted(edges):
        first = snapped[edge] = first if edge - first < line_height / 2 else edge
    return snapped


@cache
def _engine() -> Any:
    return RapidOCR(params={"Global.log_level": "error"})
