"""The addresses that a site lists in its sitemaps."""

import zlib
from contextlib import suppress

from lxml import etree
from yarl import URL

from sportello.answers.pulling.visitor import SkippedError, Visitor, link
from sportello.core.limits import limits

_MOST_SITEMAPS = 100
_GZIP = b"\x1f\x8b"
_PARSER = etree.XMLParser(resolve_entities=False, recover=True)


def is_sitemap(url: URL) -> bool:
    return url.name.endswith((".xml", ".xml.gz"))


async def listed_pages(visitor: Visitor, start: URL) -> list[URL]:
    """From the sitemap at `start`, those that robots.txt names, or one in a usual place."""
    named = [url for each in visitor.robots.sitemaps if (url := link(start, each))]
    usual = [visitor.site / "sitemap.xml", start.with_path("/sitemap.xml")]
    sitemaps = [start] if is_sitemap(start) else list(dict.fromkeys([*named, *usual]))
    pages: list[URL] = []
    for sitemap in sitemaps:  # An index adds to them.
        with suppress(SkippedError, etree.XMLSyntaxError, zlib.error):
            reply = await visitor.get(sitemap)
            root = etree.fromstring(_unpacked(reply.body), _PARSER) if reply.status == 200 else None
            for entry in [] if root is None else root.iterchildren("{*}url", "{*}sitemap"):
                if not (url := link(reply.url, entry.findtext("{*}loc"))):
                    continue
                if entry.tag.endswith("url"):
                    pages.append(url)
                elif url not in sitemaps and len(sitemaps) < _MOST_SITEMAPS:
                    sitemaps.append(url)
    return pages


def _unpacked(body: bytes) -> bytes:
    if body.startswith(_GZIP):
        body = zlib.decompressobj(wbits=31).decompress(body, limits().max_file_bytes)
    return body.strip()
