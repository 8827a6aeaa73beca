"""Text recognition, for those who have installed the `ocr` extra."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from sportello.answers.reading.outline import Omission, Outline

if TYPE_CHECKING:
    from PIL.Image import Image

    from sportello.answers.reading.page_layout import Box


def is_available() -> bool:
    return find_spec("rapidocr") is not None


def read_scan(path: Path) -> Outline:
    """A picture, or the pages of a TIFF file."""
    from PIL import Image, ImageOps, ImageSequence

    from sportello.answers.reading.page_text import Page, write_pages

    outline = Outline()
    with Image.open(path) as file:
        pictures = map(ImageOps.exif_transpose, ImageSequence.Iterator(file))
        pages = [Page(*each.size, recognise(each, outline)) for each in pictures]
    write_pages(outline, pages, {})
    return outline


def recognise(picture: "Image", outline: Outline, scale: float = 1) -> "list[Box]":
    """Each run of words, placed as if the sheet had lain straight on the glass."""
    from sportello.answers.reading.page_layout import Box

    found = _engine()(picture.convert("RGB"))
    if not found.txts:
        return []
    outline.omissions.add(Omission.RECOGNISED)
    corners = [[complex(x, y) / scale for x, y in each] for each in found.boxes.tolist()]
    slope = sum(b - a for a, b, _, _ in corners)
    corners = [[point * abs(slope) / slope for point in each] for each in corners]
    usual = median(abs(d - a) for a, _, _, d in corners)
    boxes = []
    for (a, b, c, d), text in zip(corners, found.txts, strict=True):
        # A box is taller around "py" than around "on": only a great difference is one of type.
        size = 0.75 * (abs(d - a) if abs(d - a) > 1.35 * usual else usual)
        middle = (a + b + c + d).imag / 4
        left, right = (a + d).real / 2 + size / 6, (b + c).real / 2 - size / 6
        boxes.append(Box(left, middle - size / 2, right, middle + size / 2, text.strip(), size))
    return [box for box in boxes if box.text]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})
