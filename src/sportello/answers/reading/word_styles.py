"""What a Word paragraph takes from its style, and the number that Word shows before it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sportello.answers.reading.lists import numeral

Element = Any

_OFF = (None, "0", "false", "off")
_HEADING = re.compile(r"heading ?([1-9])")
_NUMERALS = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "chineseCounting": "han",
    "chineseCountingThousand": "han",
    "japaneseCounting": "han",
    "taiwaneseCountingThousand": "han",
}


def value(element: Element, path: str, attribute: str = "val") -> str | None:
    """Of the element at `path`, in whichever namespace. One that has no value gives ""."""
    found = element if path == "." else element.find("{*}" + path.replace("/", "/{*}"))
    if found is None:
        return None
    return next((text for name, text in found.items() if name.endswith("}" + attribute)), "")


def is_on(element: Element, path: str) -> bool:
    return value(element, path) not in _OFF


class Styles:
    def __init__(self, part: Element) -> None:
        self.by_id = {value(style, ".", "styleId"): style for style in part.iter("{*}style")}

    def name(self, paragraph: Element) -> str:
        style = self.by_id.get(style_id := value(paragraph, "pPr/pStyle"))
        return ((style_id if style is None else value(style, "name")) or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        """From 0. Word stores the names of its own styles in English, in every language."""
        if (name := self.name(paragraph)) == "title":
            return 0
        if heading := _HEADING.fullmatch(name):
            return int(heading[1]) - 1
        level = self.inherited(paragraph, "pPr/outlineLvl")
        return int(level) if level and level != "9" else None

    def has(self, run: Element, effect: str) -> bool:
        return self.inherited(run, f"rPr/{effect}", "rPr/rStyle") not in _OFF

    def inherited(self, element: Element, path: str, style: str = "pPr/pStyle") -> str | None:
        values = (value(each, path) for each in self._lineage(element, value(element, style)))
        return next((each for each in values if each is not None), None)

    def _lineage(self, element: Element, style: str | None) -> Iterator[Element]:
        yield element
        seen = set()
        while style in self.by_id and style not in seen:
            seen.add(style)
            yield self.by_id[style]
            style = value(self.by_id[style], "basedOn")


class Numbering:
    """Word stores no numbers. It counts the paragraphs of the lists that share a definition."""

    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {value(each, ".", "numId"): each for each in part.iterfind("{*}num")}
        self._definitions = {
            value(each, ".", "abstractNumId"): each for each in part.iterfind("{*}abstractNum")
        }
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[Element, int]] = set()

    def count(self, paragraph: Element) -> tuple[int, str] | None:
        """The level and label of a list's next paragraph. A bullet has no label."""
        used = self._lists.get(self._styles.inherited(paragraph, "pPr/numPr/numId"))
        definition = self._definition(used)
        if used is None or definition is None or is_on(paragraph, "pPr/rPr/del"):
            return None
        overrides = {_level(each): each for each in used.iterfind("{*}lvlOverride")}
        levels = {_level(each): each for each in (*definition.iter("{*}lvl"), *used.iter("{*}lvl"))}
        level = int(self._styles.inherited(paragraph, "pPr/numPr/ilvl") or 0)
        if level not in levels:
            return None
        counts = self._counts[definition]
        restart = value(overrides[level], "startOverride") if level in overrides else None
        if restart and (used, level) not in self._started:
            counts[level] = int(restart) - 1
        self._started.add((used, level))
        counts[level] = counts.get(level, _start(levels[level]) - 1) + 1
        for deeper in [each for each in counts if each > level]:
            if deeper not in levels or value(levels[deeper], "lvlRestart") != "0":
                del counts[deeper]
        return level, _label(levels, level, counts)

    def _definition(self, used: Element | None) -> Element | None:
        definition = None if used is None else self._definitions.get(value(used, "abstractNumId"))
        if definition is not None and (link := value(definition, "numStyleLink")):
            owners = self._definitions.values()
            return next((each for each in owners if value(each, "styleLink") == link), None)
        return definition


def _label(levels: dict[int, Element], level: int, counts: dict[int, int]) -> str:
    """`lvlText` is a pattern, such as "%1.%2" or "Step %1:"."""

    def number(place: re.Match[str]) -> str:
        if (at := int(place[1]) - 1) not in levels:
            return ""
        style = "" if is_on(levels[level], "isLgl") else value(levels[at], "numFmt") or ""
        return numeral(counts.setdefault(at, _start(levels[at])), _NUMERALS.get(style, "1"))

    if value(levels[level], "numFmt") == "bullet":
        return ""
    if value(levels[level], "numFmt") == "none":
        return re.sub(r"%\d", "", value(levels[level], "lvlText") or "")
    return re.sub(r"%([1-9])", number, value(levels[level], "lvlText") or f"%{level + 1}.")


def _level(element: Element) -> int:
    return int(value(element, ".", "ilvl") or 0)


def _start(level: Element) -> int:
    return int(value(level, "start") or 1)
