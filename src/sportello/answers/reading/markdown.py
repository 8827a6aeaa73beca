"""Markdown and plain text.

The body stays Markdown, which chat clients show. What only a site generator can show is dropped.
"""

import re

from sportello.answers.reading.outline import Outline

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---|\+\+\+)[ \t]*\n\s*(?=[\w-]+ *[:=]|#)(.*?)\n(?:---|\+\+\+|\.\.\.)[ \t]*$",
    re.S | re.M,
)
_FIELD = re.compile(r"^(title|url|link|type)[ \t]*[:=](.*)$", re.M | re.I)
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_CLOSING = re.compile(r" #{1,6}$")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})\s*")
_FENCE = re.compile(r"\s*(```|~~~)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_LONGEST_TITLE = 80

_TAGS = "div|span|p|i|b|u|em|strong|center|small|sup|sub|a|img|figure|figcaption|details|summary"
_SITE_MARKUP = re.compile(
    r"(?P<code>`[^`]{1,500}`)"
    r"|(?P<line_break><br ?/?>)"
    r"|<a [^<>]{0,200}href=\"(?P<href>https?://[^\"]{1,2000})\"[^<>]{0,200}>(?P<text>[^<]{1,300})"
    r"|!\[[^\[\]]{0,300}\]\([^()]{1,2000}\)"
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
    write_markdown(outline, _COMMENT.sub("", text))
    return outline


def read_plain(text: str) -> Outline:
    """A short first line that stands alone is the title."""
    first, _, rest = text.strip().partition("\n")
    stands_alone = rest.strip() and not rest.partition("\n")[0].strip()
    is_title = stands_alone and len(first) <= _LONGEST_TITLE and first.strip()[-1] not in ".。"
    outline = Outline(first.strip("# ") if is_title else "")
    write_markdown(outline, rest if is_title else text)
    return outline


def write_markdown(outline: Outline, text: str) -> None:
    lines = text.split("\n")
    fence, is_underline = None, False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if is_underline:
            is_underline = False
        elif (mark := _FENCE.match(line)) or fence:
            if mark and fence in (None, mark[1]):
                fence = None if fence else mark[1]
            outline.write(line + "\n")
        elif heading := _HEADING.fullmatch(line):
            name = _CLOSING.sub("", _SITE_MARKUP.sub(_readable, heading[2]).rstrip())
            outline.heading(len(heading[1]), name.strip("* "))
        elif line[:1].isalpha() and len(line) <= _LONGEST_TITLE and _UNDERLINE.fullmatch(following):
            outline.heading(1 if "=" in following else 2, line)
            is_underline = True
        else:
            outline.write(_SITE_MARKUP.sub(_readable, line) + "\n")


def _readable(markup: re.Match[str]) -> str:
    if markup["href"]:
        return f"[{markup['text']}]({markup['href']})"
    return "\n" if markup["line_break"] else markup["code"] or markup["label"] or ""
