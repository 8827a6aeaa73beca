"""Any site's pages, by its sitemap or its links. One that has not changed is not sent again."""

import mimetypes
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from selectolax.lexbor import LexborHTMLParser
from yarl import URL

from sportello.answers.codes import NO_TEXT, PAGE_MISSED, PULL_FAILED
from sportello.answers.pulling.visitor import Reply, SkippedError, UnreachableError, Visitor, link
from sportello.answers.reading.formats import read_file
from sportello.answers.reading.html import decode_page, read_html
from sportello.answers.reading.outline import Outline
from sportello.core.errors import Problems, SportelloError
from sportello.core.jsontext import JsonObject
from sportello.version import __version__

ORIGIN = "site"

_PAGES = ("text/html", "application/xhtml+xml")
_FILES = (".pdf", ".docx", ".xlsx", ".pptx")
_NEVER_PAGES = ("image/", "audio/", "video/", "font/", "text/css", "text/javascript")
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


@dataclass
class Crawl:
    visitor: Visitor
    earlier: dict[str, JsonObject]
    """The last copy's records, by id."""
    language: str
    problems: Problems
    progress: Callable[[str], None]
    _records: dict[str, JsonObject] = field(default_factory=dict)

    async def run(self, first: list[URL], max_pages: int, *, follow: bool) -> list[JsonObject]:
        """Breadth first. Unless told to `follow` links, it follows only those to files."""
        queue = list(dict.fromkeys(first))
        seen = set(queue)
        for number, url in enumerate(queue, 1):
            if number > max_pages:
                message = f"The limit of {max_pages:,} pages was reached, and the rest left out."
                self.problems.warn(PAGE_MISSED, message, fix="Raise --max-pages.")
                break
            if number % 25 == 1:
                self.progress(f"Reading page {number:,} of {min(len(queue), max_pages):,} found")
            for found in map(URL, await self._visit(url, is_only=len(queue) == 1)):
                is_wanted = _is_file(found) or (follow and self.is_page(found))
                if is_wanted and found not in seen and self.visitor.may_fetch(found):
                    seen.add(found)
                    queue.append(found)
        # The same page is often at several addresses, of which the shortest is kept.
        by_length = sorted(self._records.values(), key=lambda each: -len(each["id"]))
        distinct = {(each["title"], each["text"]): each for each in by_length}
        return sorted(distinct.values(), key=lambda each: each["id"])

    def is_page(self, url: URL) -> bool:
        """Of the site, at or below the address that was given."""
        kind = mimetypes.guess_type(url.path)[0] or ""
        is_below = f"{url.path}/".startswith(self.visitor.site.path)
        is_other_file = kind.startswith(_NEVER_PAGES) or url.suffix in (".zip", ".exe", ".xml")
        return self.visitor.is_on_site(url) and is_below and not is_other_file

    async def _visit(self, url: URL, *, is_only: bool) -> list[str]:
        """Keeps the page, and gives its links."""
        earlier = self.earlier.get(str(url), {})
        known = earlier.get("validators", {}) if earlier.get("read_by") == __version__ else {}
        try:
            reply = await self.visitor.get(url, {_VALIDATORS[name]: known[name] for name in known})
            if reply.status not in (200, 304):
                raise SkippedError(f"answered {reply.status}")
            record = earlier if reply.status == 304 else self._read(reply) | {"id": str(url)}
        except (SkippedError, UnreachableError) as error:
            if is_only:
                raise PULL_FAILED.error(f"{url} {error}.") from None
            record = earlier if isinstance(error, UnreachableError) else {}
            outcome = "Its earlier copy is kept." if record else "It is left out."
            self.problems.warn(PAGE_MISSED, f"{url} {error}. {outcome}")
        if record.get("text"):
            self._records[str(url)] = record
        return list(record.get("links", ()))

    def _read(self, reply: Reply) -> JsonObject:
        url, links, kind = reply.url, list[str](), "page"
        rules = reply.headers.get("X-Robots-Tag", "")
        try:
            if reply.media_type in _PAGES:
                text = decode_page(reply.body, str(url), reply.charset)
                outline, page = read_html(text, str(url)), LexborHTMLParser(text)
                metas = page.css("meta[name=robots i], meta[name=sportello i]")
                rules += " ".join(each.attributes.get("content") or "" for each in metas)
                links = [] if "nofollow" in rules.lower() else self._links(page, url)
            elif (suffix := _suffix(reply)) in _FILES:
                outline, kind = self._read_file(reply, suffix), suffix[1:]
            else:
                return {}
        except SportelloError as error:
            self.problems.extend(error.problems, as_warnings=True)
            return {}
        except RecursionError:
            raise SkippedError("has tables nested too deeply") from None
        text = "" if "noindex" in rules.lower() else outline.markdown
        if not text and "noindex" not in rules.lower() and not links:
            fix = "A page that scripts fill in, or a scan without the `ocr` extra, cannot be read."
            self.problems.warn(NO_TEXT, f"{url} has no text, and is left out.", fix=fix)
        return {
            "id": str(url),
            "title": outline.title or url.name or url.host,
            "url": str(url),
            "type": kind,
            "origin": ORIGIN,
            "text": text,
            "omissions": sorted(each.name for each in outline.omissions),
            "links": links,
            "validators": {
                name: reply.headers[name] for name in _VALIDATORS if name in reply.headers
            },
            "read_by": __version__,
        }

    def _links(self, page: LexborHTMLParser, url: URL) -> list[str]:
        if base := page.css_first("base[href]"):
            url = link(url, base.attributes.get("href")) or url
        anchors = page.css("a[href]:not([rel~=nofollow])")
        found = (link(url, each.attributes.get("href")) for each in anchors)
        return list({str(each): None for each in found if each and self.visitor.is_on_site(each)})

    def _read_file(self, reply: Reply, suffix: str) -> Outline:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"file{suffix}")
            path.write_bytes(reply.body)
            records, outline = read_file(path, "", str(reply.url), self.language, self.problems)
        if not outline.parts:  # A sheet of questions and answers.
            for passage in records:
                outline.heading(2, passage.document.title)
                outline.paragraph(passage.text)
        return outline


def _is_file(url: URL) -> bool:
    """Uploads are seldom kept below the page that links to them."""
    return url.suffix.lower() in _FILES


def _suffix(reply: Reply) -> str:
    return ".pdf" if reply.media_type == "application/pdf" else reply.url.suffix.lower()
