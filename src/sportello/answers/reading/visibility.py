"""Which parts of a web page are its content: not its menus, and not what it hides."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

_FURNITURE = (
    "script, style, template, noscript, nav, select, textarea, datalist, rp, annotation, "
    "[role=navigation], [role=contentinfo], [role=search], dialog:not([open]), "
    "footer:not(main *, article *, section *, blockquote *, figure *), .katex-html, "
    "div#footer, div#menu, ul.menu, .breadcrumb, .breadcrumbs, a.headerlink, "
    "div[id*=cookie-banner], div[id*=cookie-notice], div[id*=cookie-law], div[class*=cookiebar]"
)
_BANNERS = "body > header:has(a), [role=banner], div#header"
_NOTICE = re.compile(r"\d|\w[.!](\s|$)|[。！]")
_ASIDES = "aside, div#sidebar, [role=complementary]"
_MAIN = "main, [role=main]"
_CONTENT = f"{_MAIN}, {_ASIDES}, [role=alert], [role=note]"
_HIDDEN = (
    "[hidden], .hidden:not([class*=':']), .d-none:not([class*=-block], [class*=-flex], "
    "[class*=-inline], [class*=-table])"
)
"""With the classes of common style sheets, which a saved page comes without."""
_SPOKEN = ".sr-only, .visually-hidden, .screen-reader-text"
_CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]"
_ICONS = (
    "svg, img[alt=''], [role=img], i[class], :is(i, span):is([aria-label], [title]), "
    "[class*=icon], [class^=fa-], [class*=' fa-'], .bi"
)
_MARK = re.compile(r"check|\btick|times|cross|xmark|close|\b(yes|no|x)\b")
_HIDES = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)"
    r"|(font-size|opacity)\s*:\s*0(px|pt|em|%)?\s*(!|;|$)|(left|text-indent)\s*:\s*-\d{4})",
    re.I,
)
_TAKES_NO_PLACE = re.compile(r"display\s*:\s*none", re.I)
_IS_BLOCK = re.compile(r"display\s*:\s*(block|flex|grid|list-item|table(?!-cell))", re.I)
_IS_CELL = re.compile(r"display\s*:\s*table-cell", re.I)
_LAYS_OUT = re.compile(r"display\s*:\s*(inline-)?(flex|grid)", re.I)
_SHOWS = re.compile(r"display\s*:\s*(?!none|\s)|visibility\s*:\s*visible", re.I)
_STRIKES = re.compile(r"line-through", re.I)
_FOLDED = re.compile(r"accordion|collaps|toggle|tab-?(pane|content)|faq|answer|until-found", re.I)
_OPENERS = ("aria-controls", "data-target", "data-bs-target", "href")
_CSS_COMMENT = re.compile(r"/\*.*?(\*/|\Z)", re.S)


class Looks(NamedTuple):
    """What styles make of elements, by `mem_id`."""

    struck: set[int]
    blocks: set[int]
    boxes: set[int]
    """Set side by side, so that their words do not run together."""


def content_of(page: LexborHTMLParser) -> list[LexborNode]:
    """Takes the rest out of the page. Notices beside its main part are content too."""
    _remove_hidden(page)
    _remove(page.css(_FURNITURE))
    for cell in page.css(f":is({_CELLS}):has({_ICONS}):not(:has({_CELLS}))"):
        _picture_icons(page, cell)
    _remove([*page.css("svg"), *_unless_folded(page, page.css(f":is({_SPOKEN}):not({_CELLS})"))])
    for banner in page.css(_BANNERS):
        _keep_notice(banner)
    _remove([aside for aside in page.css(_ASIDES) if _is_mostly_links(aside)])
    if not page.css_first(_MAIN):
        return [page.body] if page.body else []
    inner = {node.mem_id for node in page.css(f":is({_CONTENT}) *")}
    return [node for node in page.css(f":is({_CONTENT})") if node.mem_id not in inner]


def looks_of(page: LexborHTMLParser) -> Looks:
    rows = (*_styled(page, _LAYS_OUT), *page.css(".d-flex, .d-grid, .flex, .grid"))
    boxes = (*(each for row in rows for each in row.iter()), *_styled(page, _IS_CELL))
    return Looks(
        struck=_ids([*page.css("del, s, strike"), *_styled(page, _STRIKES)]),
        blocks=_ids([*_styled(page, _IS_BLOCK), *page.css(".d-block, .d-flex, [role=row]")]),
        boxes=_ids([*boxes, *page.css(_CELLS)]),
    )


def hidden(page: LexborHTMLParser) -> list[LexborNode]:
    return _unless_folded(page, [*page.css(f"{_HIDDEN}, {_SPOKEN}"), *_hidden_by(page, _HIDES)])


def spoken(page: LexborHTMLParser) -> set[int]:
    """What is there for screen readers only."""
    return _ids(page.css(_SPOKEN))


def _ids(nodes: list[LexborNode]) -> set[int]:
    return {node.mem_id for node in nodes}


def _remove_hidden(page: LexborHTMLParser) -> None:
    """An invisible cell keeps its place. One that is not displayed gives it to the next."""
    placeless = _ids([*page.css(_HIDDEN), *_hidden_by(page, _TAKES_NO_PLACE)])
    cells, for_later = _ids(page.css(_CELLS)) - placeless, spoken(page) - placeless
    for node in hidden(page):
        if node.mem_id in cells:
            _remove(list(node.iter(include_text=True)))
        elif node.mem_id not in for_later:
            _remove([node])


def _picture_icons(page: LexborHTMLParser, cell: LexborNode) -> None:
    """A tick or a cross becomes a picture, with the words that a screen reader says for it."""
    unseen = [each for each in cell.css(_SPOKEN) if each.mem_id != cell.mem_id]
    said = " ".join(each.text() for each in unseen).strip()
    _remove(unseen)
    for drawing in cell.css("svg"):
        title = drawing.css_first("title")
        drawing.attrs["title"] = title.text() if title else _label(drawing)
        _remove(list(drawing.iter(include_text=True)))
    has_text = bool(cell.text().strip())
    passed = {cell.mem_id} | _ids(cell.css("a *, button *") if has_text else [])
    for icon in cell.css(_ICONS):
        if icon.mem_id in passed or icon.text().strip() or icon.css_first("img:not([alt=''])"):
            continue
        passed |= _ids(icon.css("*"))
        words, said = _label(icon) or said or ("" if has_text else _label(cell)), ""
        if words or not has_text or _MARK.search(icon.attributes.get("class") or ""):
            picture = page.create_node("img")
            if words:
                picture.attrs["alt"] = words
            icon.insert_before(picture)


def _label(node: LexborNode) -> str:
    names = ("aria-label", "title")
    labels = (each.attributes.get(name) for name in names for each in node.css(f"[{name}]"))
    return next(filter(None, labels), "").strip()


def _keep_notice(banner: LexborNode) -> None:
    """The site's name and links go. What is left stays if it holds a sentence or a number."""
    links = banner.css("a:not(p *, [href^='tel:'], [href^='mailto:'])")
    bare = [a for a in links if a.parent and not re.search(r"\w", a.parent.text(deep=False))]
    _remove([*bare, *banner.css("h1, button, form, img")])
    if _NOTICE.search(banner.text(separator=" ")) or banner.css_first("[role=alert]"):
        banner.attrs["role"] = "note"
        for heading in banner.css("h2, h3, h4, h5, h6"):
            heading.attrs["role"] = "none"  # It does not head the page below.
    else:
        _remove([banner])


def _remove(nodes: list[LexborNode]) -> None:
    for node in nodes:
        if node.tag not in ("html", "body"):  # A script shows the page once it has loaded.
            node.decompose(recursive=False)


def _hidden_by(page: LexborHTMLParser, style: re.Pattern[str]) -> list[LexborNode]:
    shown = _ids(_styled(page, _SHOWS))
    return [*_inline(page, style), *(n for n in _ruled(page, style) if n.mem_id not in shown)]


def _unless_folded(page: LexborHTMLParser, nodes: list[LexborNode]) -> list[LexborNode]:
    """What a click unfolds, such as an FAQ's answers or a tab, is not hidden."""
    opened = {
        (node.attributes.get(name) or "").removeprefix("#")
        for name in _OPENERS
        for node in page.css(f"[{name}]")
    }

    def is_folded(node: LexborNode) -> bool:
        about = " ".join(node.attributes.get(name) or "" for name in ("class", "role", "hidden"))
        return bool(_FOLDED.search(about) or (node.id and node.id in opened))

    return [node for node in nodes if not is_folded(node)]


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
