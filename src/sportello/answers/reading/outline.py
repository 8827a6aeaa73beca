"""Collects headings and paragraphs in reading order, whatever format they come from."""

from dataclasses import dataclass, field

from sportello.answers.documents import Part


@dataclass
class Outline:
    title: str = ""
    url: str = ""
    type: str = ""
    _headings: dict[int, str] = field(default_factory=dict)
    _parts: list[tuple[str, list[str]]] = field(default_factory=lambda: [("", [])])

    def heading(self, level: int, text: str) -> None:
        text = " ".join(text.split())
        if not text:
            return
        self._headings = {depth: name for depth, name in self._headings.items() if depth < level}
        is_first = len(self._parts) == 1
        if level == 1 and is_first and not self.title:
            self.title = text
        elif text != self.title:
            self._headings[level] = text
        self._parts.append((" › ".join(self._headings.values()), []))

    def write(self, text: str) -> None:
        self._parts[-1][1].append(text)

    @property
    def parts(self) -> list[Part]:
        return [Part(heading, _tidy("".join(pieces))) for heading, pieces in self._parts]


def _tidy(text: str) -> str:
    """No spaces at line ends, and one blank line at most between paragraphs."""
    lines = [line.rstrip() for line in text.replace("\xa0", " ").splitlines()]
    kept = [line for line, before in zip(lines, ["", *lines], strict=False) if line or before]
    return "\n".join(kept).strip()
