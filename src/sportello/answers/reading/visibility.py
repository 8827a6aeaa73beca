"""Which parts of a web page are its content: not its menus, and not what it hides."""

import re
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

_FURNITURE = (
    "script, style, template, noscript, svg, nav, select, textarea, datalist, rp, annotation, "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], dialog:not([open]), "
    "footer:not(main *, article *, section *, blockquote *, figure *), body > header:has(a), "
    "div#header, div#footer, div#menu, ul.menu, .breadcrumb, .breadcrumbs, a.headerlink, "
    "div[id*=cookie-banner], div[id*=cookie-notice], div[id*=cookie-law], div[class*=cookiebar]"
)
_ASIDES = "aside, div#sidebar, [role=complementary]"
_MAIN = "main, [role=main]"
_CONTENT = f"{_MAIN}, {_ASIDES}, [role=alert], [role=note]"
_HIDDEN = (
    "[hidden], .hidden:not([class*=':']), .d-none:not([class*=-block], [class*=-flex], "
    "[class*=-inline], [class*=-table]), .sr-only, .visually-hidden, .screen-reader-text"
)
"""With the classes of common style sheets, which a saved page comes without."""
_HIDES = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)"
    r"|(font-size|opacity)\s*:\s*0(px|pt|em|%)?\s*(!|;|$)|(left|text-indent)\s*:\s*-\d{4})",
    re.I,
)
_SHOWS = re.compile(r"display\s*:\s*(?!none|\s)|visibility\s*:\s*visible", re.I)
_STRIKES = re.compile(r"line-through", re.I)
_FOLDED = re.compile(r"accordion|collaps|toggle|tab-?(pane|content)|faq|answer|until-found", re.I)
_OPENERS = ("aria-controls", "data-target", "data-bs-target", "href")
_CSS_COMMENT = re.compile(r"/\*.*?(\*/|\Z)", re.S)


def content_of(page: LexborHTMLParser) -> list[LexborNode]:
    """Takes the rest out of the page. Notices beside its main part are content too."""
    _remove(list(_hidden(page)))
    _remove(page.css(_FURNITURE))
    _remove([aside for aside in page.css(_ASIDES) if _is_mostly_links(aside)])
    if not page.css_first(_MAIN):
        return [page.body] if page.body else []
    inner = {node.mem_id for node in page.css(f":is({_CONTENT}) *")}
    return [node for node in page.css(f":is({_CONTENT})") if node.mem_id not in inner]


def struck_out(page: LexborHTMLParser) -> set[int]:
    """By `mem_id`."""
    return {node.mem_id for node in (*page.css("del, s, strike"), *_styled(page, _STRIKES))}


def _remove(nodes: list[LexborNode]) -> None:
    for node in nodes:
        if node.tag in ("td", "th"):
            _remove(list(node.iter(include_text=True)))  # Or the next cells would change column.
        elif node.tag not in ("html", "body"):  # A script shows the page once it has loaded.
            node.decompose(recursive=False)


def _hidden(page: LexborHTMLParser) -> Iterator[LexborNode]:
    """What a click unfolds, such as an FAQ's answers or a tab, is not hidden."""
    opened = {
        (node.attributes.get(name) or "").removeprefix("#")
        for name in _OPENERS
        for node in page.css(f"[{name}]")
    }
    shown = {node.mem_id for node in _styled(page, _SHOWS)}
    by_sheet = (node for node in _ruled(page, _HIDES) if node.mem_id not in shown)
    for node in (*page.css(_HIDDEN), *_inline(page, _HIDES), *by_sheet):
        about = " ".join(node.attributes.get(name) or "" for name in ("class", "role", "hidden"))
        if not (_FOLDED.search(about) or (node.id and node.id in opened)):
            yield node


def _styled(page: LexborHTMLParser, style: re.Pattern[str]) -> list[LexborNode]:
    return [*_inline(page, style), *_ruled(page, style)]


def _inline(page: LexborHTMLParser, style: re.Pattern[str]) -> list[LexborNode]:
    return [
        node for node in page.css("[style]") if style.search(node.attributes.get("style") or "")
    ]


def _ruled(page: LexborHTMLParser, style: re.Pattern[str]) -> Iterator[LexborNode]:
    for sheet in page.css("style:not([media=print], noscript *)"):
        for selector, declarations in _rules(sheet.text()):
            if style.search(declarations) and "::" not in selector:
                with suppress(SelectolaxError):
                    yield from page.css(selector)


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Those that always hold: not the ones inside `@media`."""
    depth, selector = 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", _CSS_COMMENT.sub("", sheet)):
        if brace == "{" and depth == 0:
            selector = text.rpartition(";")[2].strip()
        elif brace == "}" and depth == 1 and not selector.startswith("@"):
            yield selector, text.strip()
        depth = max(depth + (1 if brace == "{" else -1), 0)


def _is_mostly_links(node: LexborNode) -> bool:
    linked = sum(len(link.text(strip=True)) for link in node.css("a"))
    return len(node.css("a")) > 1 and 2 * linked > len(node.text(strip=True))
