"""Collects headings and paragraphs in reading order, whatever format they come from."""

from dataclasses import dataclass, field
from enum import Enum

from sportello.answers.documents import Part


class Omission(Enum):
    """What a reader of the file sees and the assistant does not: the warning, and its fix."""

    message: str
    fix: str

    def __new__(cls, message: str, fix: str) -> "Omission":
        omission = object.__new__(cls)
        omission._value_ = omission.message = message
        omission.fix = fix
        return omission

    PICTURES = ("Pictures are not read.", "If one holds an answer, say it in words too.")
    OBJECTS = (
        "Embedded objects, such as charts, equations and frames, are not read.",
        "If one holds an answer, say it in words too.",
    )
    STRUCK = ("Text that is struck out is left out.", "Delete it, or take the line off.")
    COMMENT = ('A comment is opened with "<!--" and never closed, so it is read.', "Close it.")
    NOTES = ("Speaker's notes are left out.", "Put what people may be told on the slide.")
    FORMULAS = (
        "Formulas that were saved without their results are left empty.",
        "Open the file in a spreadsheet program, and save it.",
    )
    TABS = (
        "Columns that are lined up with tabs have gaps, so a value may be under the wrong header.",
        "Make them a table, or check them with `sportello documents show`.",
    )
    GLYPHS = (
        "Some characters are in a font that does not say which they are.",
        "Export the PDF again, or use the file that it was made from.",
    )
    RECOGNISED = (
        "The text was recognised from a scan, and may hold mistakes.",
        "Check its numbers with `sportello documents show`.",
    )


@dataclass
class Section:
    headings: dict[int, str]
    pieces: list[str] = field(default_factory=list)


@dataclass
class Outline:
    title: str = ""
    url: str = ""
    type: str = ""
    omissions: set[Omission] = field(default_factory=set)
    pictures: set[str] = field(default_factory=set)
    """The addresses of the pictures that the page shows."""
    blank_pages: list[int] = field(default_factory=list)
    sections: list[Section] = field(default_factory=lambda: [Section({})])

    def heading(self, level: int, text: str) -> None:
        text = " ".join(text.split())
        if not text:
            return
        if level == 1 and len(self.sections) == 1 and not self.title:
            self.title = text
        self.close(level)
        if text != self.title:
            self.sections[-1].headings[level] = text

    def close(self, level: int) -> None:
        """What follows is under no heading of this level or a deeper one."""
        last = self.sections[-1]
        kept = {depth: name for depth, name in last.headings.items() if depth < level}
        if kept != last.headings and not any(map(str.strip, last.pieces)):
            # A heading over nothing, such as "Closed on Monday", is itself what there is to say.
            last.pieces.append(last.headings.popitem()[1])
        self.sections.append(Section(kept))

    def write(self, text: str) -> None:
        self.sections[-1].pieces.append(text)

    def paragraph(self, text: str) -> None:
        self.write(f"\n\n{text}\n\n")

    def write_sections(self, markdown: str) -> None:
        """What `markdown` gave."""
        is_code = False
        for line in markdown.split("\n"):
            is_code ^= line == "```"
            if line.startswith("## ") and not is_code:
                self.heading(2, line.removeprefix("## "))
            else:
                self.write(f"{line}\n")

    @property
    def parts(self) -> list[Part]:
        self.close(0)
        parts: list[Part] = []
        for section in self.sections:
            heading, text = " › ".join(section.headings.values()), "".join(section.pieces)
            if parts and parts[-1].heading == heading:
                text = f"{parts.pop().text}\n\n{text}"
            if text := _tidy(text):
                parts.append(Part(heading, text))
        return parts

    @property
    def markdown(self) -> str:
        return "\n\n".join(f"## {head}\n{text}" if head else text for head, text in self.parts)


_UNSEEN = str.maketrans(
    {"\xa0": " ", "\u2011": "-"} | dict.fromkeys("\0\xad\u200b\u2060\ufeff", "")
)


def _tidy(text: str) -> str:
    """No spaces at line ends, and one blank line at most between paragraphs."""
    lines = [line.rstrip() for line in text.translate(_UNSEEN).splitlines()]
    kept = [line for line, before in zip(lines, ["", *lines], strict=False) if line or before]
    return "\n".join(kept).strip()
