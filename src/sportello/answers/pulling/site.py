"""Chooses how a site is read, and replaces its copy."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import aiohttp
from yarl import URL

from sportello.answers.codes import PARTLY_READ, PULL_FAILED
from sportello.answers.pulling import wordpress
from sportello.answers.pulling.crawl import Crawl
from sportello.answers.pulling.sitemaps import is_sitemap, listed_pages
from sportello.answers.pulling.visitor import AGENT, SkippedError, UnreachableError, Visitor
from sportello.answers.reading.outline import Omission
from sportello.core.errors import Problems
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.outbound import session_for
from sportello.text.files import whole_file
from sportello.version import __version__

Way = Literal["auto", "wordpress", "sitemap", "links"]


@dataclass(frozen=True)
class Pull:
    address: str
    way: Way = "auto"
    timeout: float = 30
    max_pages: int = 500
    max_megabytes: int = 200
    language: str = "en"


@dataclass(frozen=True)
class Copy:
    path: Path
    pages: int
    changed: int
    """New ones too."""
    removed: int


async def pull_site(
    pull: Pull, folder: Path, problems: Problems, progress: Callable[[str], None]
) -> Copy:
    """The file is replaced only once the whole site has been read."""
    given = _address(pull.address)
    start = given.with_user(None).with_fragment(None)
    is_page = is_sitemap(start) or start.suffix in (".html", ".htm", ".php", ".aspx")
    root = (start.parent if is_page else start).path.partition("/wp-json")[0].rstrip("/")
    site = start.with_path(f"{root}/")
    name = re.sub(r"[^\w.-]+", "-", f"{site.host}{site.path}").strip("-")
    earlier = _earlier_copy(path := folder / f"{name}.jsonl")
    headers = {"User-Agent": f"{AGENT}/{__version__}"}
    if given.user:
        headers["Authorization"] = aiohttp.encode_basic_auth(given.user, given.password or "")
    timeout = aiohttp.ClientTimeout(total=pull.timeout)
    async with session_for(str(site), timeout=timeout, headers=headers) as session:
        visitor = Visitor(session, site, pull.max_megabytes * 1_000_000)
        crawl = Crawl(visitor, earlier, pull.language, problems, progress)
        try:
            records = await _records(pull, start, name, crawl)
        except (UnreachableError, SkippedError) as error:
            fix = "Check the address, raise --timeout, or choose another way with --from."
            raise PULL_FAILED.error(f"{site.host} {error}.", fix=fix) from None
    if not records:
        raise PULL_FAILED.error("The site has no public page with any text.")
    _warn_of_omissions(records, problems)
    try:
        folder.mkdir(exist_ok=True)
        with whole_file(path) as file:
            file.writelines(dumps(record) + b"\n" for record in records)
    except OSError as error:
        raise PULL_FAILED.error(f"{path} cannot be written: {error.strerror}.") from None
    before = {id_: (each.get("title"), each.get("text")) for id_, each in earlier.items()}
    changed = sum(before.pop(each["id"], None) != (each["title"], each["text"]) for each in records)
    return Copy(path, len(records), changed, len(before))


async def _records(pull: Pull, start: URL, name: str, crawl: Crawl) -> list[JsonObject]:
    visitor, way = crawl.visitor, pull.way
    origins = {each.get("origin") for each in crawl.earlier.values()}
    if way == "auto" and is_sitemap(start):
        way = "sitemap"
    elif way == "auto" and wordpress.ORIGIN in origins:
        way = "wordpress"
    if way != "wordpress":
        await visitor.read_robots()
    if way == "wordpress" or (way == "auto" and not origins):
        records = await wordpress.pull_wordpress(visitor, name, crawl.problems, crawl.progress)
        if records is not None:
            return records
    if way == "wordpress":
        fix = "Open its REST API to visitors, or use --from sitemap or --from links."
        raise PULL_FAILED.error("The site shows no WordPress pages or posts.", fix=fix)
    listed = [] if way == "links" else await listed_pages(visitor, start)
    listed = [url for url in listed if crawl.is_page(url) and visitor.may_fetch(url)]
    if way == "sitemap" and not listed:
        raise PULL_FAILED.error("No sitemap lists a page of the site.", fix="Use --from links.")
    return await crawl.run(listed or [start], pull.max_pages, follow=not listed)


def _address(address: str) -> URL:
    with suppress(ValueError):
        url = URL(address if "://" in address else f"https://{address}")
        if url.scheme in ("http", "https") and url.host:
            return url if url.raw_path != "/" or url.query else url.with_path("/")
    fix = "Give the site's home page, such as https://it.example.edu."
    raise PULL_FAILED.error("That is not a web address.", fix=fix)


def _earlier_copy(path: Path) -> dict[str, JsonObject]:
    """A damaged one costs only the requests that it would have saved."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return {record["id"]: record for record in map(loads, path.read_bytes().splitlines())}
    return {}


def _warn_of_omissions(records: list[JsonObject], problems: Problems) -> None:
    for omission in Omission:
        if urls := [each["url"] for each in records if omission.name in each.get("omissions", ())]:
            more = f" and {len(urls) - 1} more" if len(urls) > 1 else ""
            problems.warn(PARTLY_READ, f"{urls[0]}{more}: {omission.message}", fix=omission.fix)
