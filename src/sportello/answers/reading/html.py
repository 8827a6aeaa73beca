"""Web pages: their main content, without menus, and with the addresses of their links."""

import re
from collections.abc import Iterator
from itertools import count
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, Tag

from sportello.answers.reading.outline import Outline
from sportello.text.files import decode

_FURNITURE = (
    "script, style, template, noscript, svg, head, title, nav, aside, footer, select, "
    "body > header, [role=navigation], [role=banner], [role=contentinfo], "
    "div#header, div#footer, div#sidebar, div#menu, ul.menu, .breadcrumb, .breadcrumbs, "
    "div[id*=cookie-banner], div[id*=cookie-notice], div[id*=cookie-law], div[class*=cookiebar]"
)
_BLOCKS = {"p", "div", "section", "article", "blockquote", "table", "ul", "ol", "dl", "details"}
_LINES = {"br", "tr", "dd"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7, "dt": 7}
_SPACE = re.compile(r"\s+")


def read_html_file(content: bytes, name: str) -> Outline:
    declared = EncodingDetector.find_declared_encoding(content, is_html=True)
    return read_html(decode(content, name, declared))


def read_html(content: str, url: str = "", title: str = "") -> Outline:
    page = BeautifulSoup(content, "html.parser")
    tab_title = page.title.get_text() if page.title else ""
    if canonical := page.select_one("link[rel=canonical][href]"):
        url = url or str(canonical["href"])
    outline = Outline(title, url)
    for tag in page.select(_FURNITURE):
        # A page may leave out `</head>`, and then its body is parsed as part of the head.
        if not (tag.name == "head" and tag.body):
            tag.extract()
    _write(outline, page.select_one("main, [role=main]") or page)
    outline.title = outline.title or " ".join(tab_title.split())
    return outline


def _write(outline: Outline, root: Tag) -> None:
    """Walks with a stack: unclosed tags nest deeper than Python recurses."""
    pending: list[object] = [root]
    numbers = dict(_item_numbers(root))
    at_line_start = True
    while pending:
        node = pending.pop()
        text = node if type(node) is str else ""
        if type(node) is NavigableString:
            text = _SPACE.sub(" ", node)
            text = text.lstrip() if at_line_start else text
        elif isinstance(node, Tag) and node.name in _HEADINGS:
            outline.heading(_HEADINGS[node.name], node.get_text())
        elif isinstance(node, Tag) and node.name == "pre":
            text = f"\n\n{node.get_text()}\n\n"
        elif isinstance(node, Tag):
            text, closing = _around(node, outline.url, numbers)
            pending += [closing, *reversed(node.contents)]
        if text:
            outline.write(text)
            at_line_start = text[-1].isspace()


def _item_numbers(root: Tag) -> Iterator[tuple[int, int]]:
    """By each item's `id`. A list that a picture interrupts goes on from its `start`."""
    for steps in root.find_all("ol"):
        start = str(steps.get("start", ""))[:9]
        items = steps.find_all("li", recursive=False)
        yield from zip(map(id, items), count(int(start) if start.isdecimal() else 1))


def _around(tag: Tag, base: str, numbers: dict[int, int]) -> tuple[str, str]:
    """What stands for the tag before and after its content."""
    if tag.name == "li":
        return f"\n{numbers[id(tag)]}. " if id(tag) in numbers else "\n- ", ""
    if tag.name in _BLOCKS and not (tag.parent and tag.parent.name in ("li", "td", "th")):
        return "\n\n", "\n\n"
    if tag.name in _BLOCKS:
        return "", " "
    if tag.name in _LINES:
        return "\n", ""
    if tag.name in ("td", "th") and tag.find_previous_sibling(("td", "th")):
        return " | ", ""
    if tag.name == "a" and (address := _address(tag, base)) and address not in tag.get_text():
        return "", f" ({address})"
    return "", ""


def _address(link: Tag, base: str) -> str:
    target = str(link.get("href", "")).strip()
    if target.startswith("mailto:"):
        return target.removeprefix("mailto:").partition("?")[0]
    try:
        address = urljoin(base, target) if target[:1] not in ("", "#") else ""
    except ValueError:
        return ""
    return address if address.startswith(("http://", "https://")) else ""
