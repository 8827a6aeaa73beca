"""Web pages: their main content, without menus, and with the addresses of their links."""

import re
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from sportello.answers.reading.outline import Outline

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


def read_html(content: str | bytes, url: str = "", title: str = "") -> Outline:
    """Bytes are decoded as the page declares."""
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
            text, closing = _around(node, outline.url)
            pending += [closing, *reversed(node.contents)]
        if text:
            outline.write(text)
            at_line_start = text[-1].isspace()


def _around(tag: Tag, base: str) -> tuple[str, str]:
    """What stands for the tag before and after its content."""
    if tag.name == "li":
        is_numbered = tag.parent is not None and tag.parent.name == "ol"
        return f"\n{len(tag.find_previous_siblings('li')) + 1}. " if is_numbered else "\n- ", ""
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
