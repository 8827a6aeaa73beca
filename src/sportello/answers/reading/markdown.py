"""Markdown.

The body stays Markdown, which chat clients show. What only a site generator can show is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from selectolax.lexbor import LexborHTMLParser

from sportello.answers.reading.html import read_cell, superscript, write_html
from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.tables import markdown_row
from sportello.answers.reading.visibility import hidden, looks_of, spoken

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---|\+\+\+)[ \t]*\n\s*(?=[\w-]+ *[:=]|#)(.*?)\n(?:---|\+\+\+|\.\.\.)[ \t]*$",
    re.S | re.M,
)
_FIELD = re.compile(r"^(title|url|link|type)[ \t]*[:=](.*)$", re.M | re.I)
_LONGEST_HEADING = 80
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "reference", "code"])
_CODE = r"(?P<code>^ *(?P<fence>```|~~~).*?^ *(?P=fence)|`[^`\n]{1,500}`)"
_COMMENT_OR_TABLE = re.compile(
    rf"{_CODE}|<!--(?:(?!<!--).)*?-->|(?P<unclosed><!--) ?|(?P<table><table\b.*?</table>)"
    r"|(?P<math><math\b.*?</math>)",
    re.S | re.M | re.I,
)
_NEEDS_A_BROWSER = re.compile(
    r"<(table|[uod]l|h[1-6]|script|style|pre|iframe)\b|<[^<>]+(\shidden|display: ?none)", re.I
)
_NUMBER = re.compile(r"\d+")

_TAGS = (
    "div|span|p|i|b|u|em|strong|ins|kbd|mark|center|small|sup|sub|a|img|"
    "figure|figcaption|details|summary|aside"
)
_TAG = re.compile(
    rf"{_CODE}|<table\b.*?</table>|(?P<sheet><style\b.*?</style>)|(?<!\\)<(?P<closes>/?)"
    rf"(?P<name>{_TAGS}|del|s|strike|section|article|blockquote|button|font|code|label|[uo]l|h\d)"
    r"(?P<attributes>(?:\s[^<>]{0,1000})?)>",
    re.S | re.M | re.I,
)
_MAY_HOLD_AN_ICON = re.compile(r"<(svg\b|(i|img|span)\s)", re.I)
_CODE_OR_AUTOLINK = re.compile(r"`|<[\w.+-]+[:@]")
_SITE_MARKUP = re.compile(
    r"(?P<code>`[^`]{1,500}`)"
    r"|(?P<line_break><br ?/?>)"
    r"|<a [^<>]{0,200}href=\"(?P<href>https?://[^\"]{1,2000})\"[^<>]{0,200}>(?P<text>[^<]{1,300})"
    r"|!\[(?P<alt>[^\[\]]{0,300})\]\((?P<picture>[^()]{1,2000})\)"
    r"|<img [^<>]{0,300}src=\"(?P<source>[^\"]{1,2000})\"[^<>]{0,300}>"
    r"|(?P<struck>~~[^~]{1,1000}~~|<(?P<tag>del|s|strike)>.{0,1000}?</(?P=tag)>) ?"
    r"|<sup>(?P<raised>[^<]{1,20})</sup>"
    r"|(?P<entity>&#?\w{2,8};)"
    r"|\[(?P<label>[^\[\]]{1,300})\]\((?!https?:|mailto:|tel:)[^()]{0,2000}\)"
    r"|\{\{[<%].{0,500}?[>%]\}\}|\{%.{0,500}?%\}|\{[#:][^{}]{1,100}\}"
    rf"|</?(?:{_TAGS})(?: [^<>]{{0,1000}})?/?>",
    re.I,
)
"""Pictures, links inside the site, HTML and the shortcodes of Hugo, Jekyll and GitBook."""


def read_markdown(text: str) -> Outline:
    outline = Outline()
    if front := _FRONT_MATTER.match(text):
        fields = {key.lower(): value.strip(" \t\"'") for key, value in _FIELD.findall(front[1])}
        url = fields.get("url") or fields.get("link", "")
        outline = Outline(fields.get("title", ""), url, fields.get("type", ""))
        text = text[front.end() :]
    write_markdown(outline, text)
    return outline


def write_markdown(outline: Outline, text: str) -> None:
    text = _COMMENT_OR_TABLE.sub(lambda found: _tidied(found, outline), text)
    text = _without_unread(text, outline)
    tokens, lines, done = _PARSER.parse(text), text.split("\n"), 0
    _number_items(tokens, lines)
    for at, token in enumerate(tokens):
        if not (token.map and _is_special(token, tokens[at : at + 2])):
            continue
        start, end = token.map
        outline.write("".join(f"{_readable(line, outline)}\n" for line in lines[done:start]))
        done = end
        if token.type == "heading_open":
            outline.heading(
                int(token.tag[1]), _readable(tokens[at + 1].content, outline).strip("* ")
            )
        elif token.type == "table_open":
            outline.paragraph("\n".join(_table(lines[start:end], outline)))
        elif token.type == "html_block":
            write_html(outline, LexborHTMLParser(token.content))
        else:
            outline.write("\n".join(lines[start:end]) + "\n")
    outline.write("\n".join(_readable(line, outline) for line in lines[done:]))


def _tidied(found: re.Match[str], outline: Outline) -> str:
    """A comment that is never closed hides nothing. An HTML table may hold empty lines."""
    if found["unclosed"]:
        outline.omissions.add(Omission.COMMENT)
    if found["table"]:
        return "\n\n" + " ".join(found["table"].split()) + "\n\n"
    return read_cell(outline, found["math"]) if found["math"] else found["code"] or ""


def _without_unread(text: str, outline: Outline) -> str:
    """HTML that is hidden or struck out may lie within a sentence, or around whole sections."""
    tags = [each for each in _TAG.finditer(text) if each["name"] or each["sheet"]]
    page = LexborHTMLParser(
        "text".join(
            tag["sheet"] or f"<{tag['closes']}{tag['name']} data-at={at} {tag['attributes']}>"
            for at, tag in enumerate(tags)
        )
    )
    unseen, said = {node.mem_id for node in hidden(page)}, spoken(page)
    unread, ends = unseen | looks_of(page).struck, _ends(tags)
    nodes = {int(n.attributes["data-at"] or 0): n.mem_id for n in page.css("[data-at]")}
    kept, done = "", 0
    for at, node in sorted(nodes.items()):
        if node not in unread or at not in ends or (start := tags[at].start()) < done:
            continue
        if node in said and text.startswith("|", text.rfind("\n", 0, start) + 1):
            continue  # It may be the words for an icon in a cell.
        if node not in unseen:
            outline.omissions.add(Omission.STRUCK)
        kept, done = kept + text[done:start], ends[at]
        if kept[-1:] in " \n" and text.startswith(" ", done):
            done += 1
    return kept + text[done:]


def _ends(tags: list[re.Match[str]]) -> dict[int, int]:
    """Where in the text each tag that is closed ends, by its place in the list."""
    ends: dict[int, int] = {}
    opened: dict[str, list[int]] = {}
    for at, tag in enumerate(tags):
        alike = opened.setdefault((tag["name"] or "").lower(), [])
        if not tag["closes"]:
            alike.append(at)
        elif alike:
            ends[alike.pop()] = tag.end()
    return ends


def _is_special(token: Token, pair: Sequence[Token]) -> bool:
    """Whether it is not copied line by line. A rule under a paragraph makes no heading of it."""
    if token.type == "heading_open":
        is_short = len(pair[1].content) <= _LONGEST_HEADING and "\n" not in pair[1].content
        return token.level == 0 and (token.markup[0] == "#" or is_short)
    if token.type == "html_block":
        return bool(_NEEDS_A_BROWSER.search(token.content))
    return token.type in ("fence", "table_open")


def _number_items(tokens: Sequence[Token], lines: list[str]) -> None:
    """As they are shown: "1." three times is 1, 2 and 3."""
    numbers: dict[int, int] = {}
    for token in tokens:
        if token.type == "ordered_list_open":
            numbers[token.level + 1] = int(token.attrs.get("start", 1))
        elif token.type == "list_item_open" and token.info and token.map:
            at = token.map[0]
            lines[at] = _NUMBER.sub(str(numbers[token.level]), lines[at], count=1)
            numbers[token.level] += 1


def _table(lines: list[str], outline: Outline) -> Iterator[str]:
    """Every row with outer pipes, and as many cells as the longest."""
    header, _, *body = (
        re.split(r"(?<!\\)\|", re.sub(r"^[\s>]*\|?|(?<!\\)\|\s*$", "", line)) for line in lines
    )
    width = max(map(len, (header, *body)))
    for row in (header, ["---"] * width, *body):
        cells = (_cell(each.replace(r"\|", "|"), outline) for each in row)
        yield markdown_row(
            [*(" ".join(each.split()) for each in cells), *[""] * (width - len(row))]
        )


def _cell(text: str, outline: Outline) -> str:
    if _MAY_HOLD_AN_ICON.search(text) and not _CODE_OR_AUTOLINK.search(text):
        text = read_cell(outline, text).replace("\n", "<br>")
    return _readable(text, outline, is_in_cell=True)


def _readable(line: str, outline: Outline, *, is_in_cell: bool = False) -> str:
    def shown(markup: re.Match[str]) -> str:
        if picture := markup["picture"] or markup["source"]:
            outline.pictures.add(picture.partition(' "')[0])
            if is_in_cell and markup["alt"]:
                return markup["alt"]
            outline.omissions.add(Omission.PICTURES)
        elif markup["struck"]:
            outline.omissions.add(Omission.STRUCK)
        elif markup["href"]:
            return f"[{markup['text']}]({markup['href']})"
        elif markup["line_break"]:
            return "; " if is_in_cell else "\n"
        elif markup["entity"]:
            return unescape(markup[0])
        return markup["code"] or markup["label"] or superscript(markup["raised"] or "")

    return _SITE_MARKUP.sub(shown, line)
