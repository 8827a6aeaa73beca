"""Reads the README and the pages under docs/."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


class Block(NamedTuple):
    page: Path
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page.name}:{self.line}"

    @property
    def file(self):
        """The file that a comment on the first line says the block belongs in."""
        named = re.match(r"(?:#|<!--) ([\w/-]+\.(?:yml|py|md))\b", self.text)
        return named and named[1]


def tokens(page):
    """Block tokens and inline ones, in reading order."""
    for token in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")):
        yield token
        yield from token.children or ()


def blocks(*languages, pages=PAGES):
    return [
        Block(page, token.map[0] + 1, token.info, token.content)
        for page in pages
        for token in tokens(page)
        if token.type == "fence" and token.info in languages
    ]
