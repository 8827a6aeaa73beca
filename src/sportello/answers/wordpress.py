"""Copies a WordPress site's pages and posts into one JSON Lines file."""

import asyncio
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

import aiohttp
from pydantic import BaseModel, TypeAdapter, ValidationError
from yarl import URL

from sportello.answers.codes import NO_TEXT, PULL_FAILED
from sportello.answers.reading.html import read_html
from sportello.core.errors import Problems, SportelloError
from sportello.core.jsontext import JsonObject, dumps
from sportello.version import __version__

_BUSY = (429, 502, 503, 504)
_ATTEMPTS = 3
_FIX = "Check that it is a WordPress site whose REST API is public."


class _Rendered(BaseModel):
    rendered: str = ""


class _Item(BaseModel):
    id: int
    link: str = ""
    type: str = ""
    title: _Rendered = _Rendered()
    content: _Rendered = _Rendered()


_ITEMS = TypeAdapter(list[_Item])


async def pull_site(
    address: str, folder: Path, timeout: float, problems: Problems, progress: Callable[[str], None]
) -> tuple[Path, int]:
    """The file is replaced only once the whole site has been read."""
    site = _site(address)
    name = re.sub(r"[^\w.-]+", "-", f"{site.host}{site.path}").strip("-")
    async with aiohttp.ClientSession(
        timeout=aiohttp.ClientTimeout(total=timeout),
        headers={"User-Agent": f"Sportello/{__version__}"},
        trust_env=True,
    ) as session:
        items = []
        for kind in ("pages", "posts"):
            progress(f"Reading the {kind} of {site.host}")
            items += await _all_items(session, site, kind)
    records = [record for item in items if (record := _record(item, name, problems))]
    if not records:
        raise PULL_FAILED.error("The site has no public page or post with any text.")
    path = folder / f"{name}.jsonl"
    try:
        folder.mkdir(exist_ok=True)
        unfinished = path.with_name(f".{path.name}")
        unfinished.write_bytes(b"".join(dumps(record) + b"\n" for record in records))
        unfinished.replace(path)
    except OSError as error:
        raise PULL_FAILED.error(f"{path} cannot be written: {error.strerror}.") from None
    return path, len(records)


def _site(address: str) -> URL:
    try:
        url = URL(address if "://" in address else f"https://{address}")
        if url.scheme in ("http", "https") and url.host:
            return url.with_path(url.path.partition("/wp-json")[0].rstrip("/") + "/")
    except ValueError:
        pass
    fix = "Give the site's home page, such as https://it.example.edu."
    raise PULL_FAILED.error("That is not a web address.", fix=fix)


async def _all_items(session: aiohttp.ClientSession, site: URL, kind: str) -> list[_Item]:
    try:
        return await _paged(session, site / "wp-json/wp/v2" / kind)
    except SportelloError as error:
        try:  # A site without pretty permalinks serves its API only under this parameter.
            return await _paged(session, site.with_query(rest_route=f"/wp/v2/{kind}"))
        except SportelloError:
            raise error from None


async def _paged(session: aiohttp.ClientSession, url: URL) -> list[_Item]:
    """In order of id, so that a post published meanwhile shifts no page."""
    found: dict[int, _Item] = {}
    for page in count(1):
        query = url.update_query(per_page=100, page=page, orderby="id", order="asc")
        response, body = await _get(session, query)
        if page > 1 and b"rest_post_invalid_page_number" in body and response.status == 400:
            break
        if response.status != 200:
            raise PULL_FAILED.error(f"{url.path} answered {response.status}.", fix=_FIX)
        try:
            items = _ITEMS.validate_json(body.decode("utf-8-sig", errors="replace"))
        except ValidationError:
            raise PULL_FAILED.error(f"{url.path} is not a list of posts.", fix=_FIX) from None
        new = {item.id: item for item in items if item.id not in found}
        found |= new
        if not new or response.headers.get("X-WP-TotalPages") == str(page):
            break
    return list(found.values())


async def _get(session: aiohttp.ClientSession, url: URL) -> tuple[aiohttp.ClientResponse, bytes]:
    for attempt in range(_ATTEMPTS):
        await asyncio.sleep(attempt / 2)
        try:
            async with session.get(url) as response:
                body = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            message = f"{url.host} cannot be reached ({type(error).__name__})."
            raise PULL_FAILED.error(message, fix="Check the address, or raise --timeout.") from None
        if response.status not in _BUSY:
            break
    return response, body


def _record(item: _Item, site: str, problems: Problems) -> JsonObject | None:
    title = read_html(item.title.rendered).markdown
    outline = read_html(f"<div>{item.content.rendered}</div>", item.link, title)
    parts = [f"## {head}\n{text}" if head else text for head, text in outline.parts if text]
    if not parts:
        message = f'"{title}" ({item.link}) is empty or has a password, and is left out.'
        problems.warn(NO_TEXT, message)
        return None
    return {
        "id": f"{site}-{item.id}",
        "title": outline.title,
        "url": item.link,
        "type": item.type,
        "origin": "wordpress",
        "wp_id": str(item.id),
        "text": "\n\n".join(parts),
    }
