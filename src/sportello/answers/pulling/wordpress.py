"""A WordPress site's pages and posts of every type, through its REST API."""

from collections.abc import Callable
from itertools import count

from pydantic import BaseModel, TypeAdapter, ValidationError
from yarl import URL

from sportello.answers.codes import NO_TEXT, PULL_FAILED
from sportello.answers.pulling.visitor import Reply, SkippedError, Visitor
from sportello.answers.reading.html import read_html
from sportello.core.errors import Problems
from sportello.core.jsontext import JsonObject
from sportello.version import __version__

ORIGIN = "wordpress"

_EMPTY_PAGES = 3
"""In a row, before a site that does not tell its number of pages is taken to have no more."""


class _Rendered(BaseModel):
    rendered: str = ""


class _Item(BaseModel):
    id: int
    link: str = ""
    type: str = ""
    title: _Rendered = _Rendered()
    content: _Rendered | None = None


class _Type(BaseModel):
    rest_base: str
    rest_namespace: str = "wp/v2"


_ITEMS = TypeAdapter(list[_Item])
_TYPES = TypeAdapter(dict[str, _Type])
_USUAL = {"page": _Type(rest_base="pages"), "post": _Type(rest_base="posts")}

_Api = Callable[[str], URL]


async def pull_wordpress(
    visitor: Visitor, name: str, problems: Problems, progress: Callable[[str], None]
) -> list[JsonObject] | None:
    """`None` for a site that has no such API, or keeps it closed."""
    site = visitor.site
    # A site without pretty permalinks serves its API only under a parameter.
    apis: list[_Api] = [
        lambda route: site / "wp-json" / route,
        lambda route: site.with_query(rest_route=f"/{route}"),
    ]
    for api in apis:
        types = await _types(visitor, api)
        found = {kind: await _items(visitor, api, each, progress) for kind, each in types.items()}
        if all(items is None for items in found.values()):
            continue
        records = []
        for kind, items in found.items():
            if items is None and types is _USUAL:
                continue
            if items is None or any(item.content is None for item in items):
                message = f'The API does not show the text of the type "{kind}", so it is left out.'
                problems.warn(NO_TEXT, message, fix="To copy its pages too, use --from sitemap.")
            else:
                records += [each for item in items if (each := _record(item, name, problems))]
        return records
    return None


async def _types(visitor: Visitor, api: _Api) -> dict[str, _Type]:
    """Without WordPress's own: media, menus, templates and the like."""
    try:
        types = _TYPES.validate_json(_json(await visitor.get(api("wp/v2/types"))))
    except (ValidationError, SkippedError):
        return _USUAL
    own = ("wp_", "attachment", "nav_menu_item")
    return {name: each for name, each in types.items() if not name.startswith(own)} or _USUAL


async def _items(
    visitor: Visitor, api: _Api, kind: _Type, progress: Callable[[str], None]
) -> list[_Item] | None:
    """In order of id, so that a post published meanwhile shifts no page.

    A page may be empty and not the last: posts that a visitor may not read are counted too.
    """
    url, empty_pages = api(f"{kind.rest_namespace}/{kind.rest_base}".lstrip("/")), 0
    found: dict[int, _Item] = {}
    for page in count(1):
        try:
            query = url.update_query(per_page=100, page=page, orderby="id", order="asc")
            reply = await visitor.get(query)
            if page > 1 and reply.status == 400 and b"invalid_page_number" in reply.body:
                break
            items = _ITEMS.validate_json(_json(reply))
        except (ValidationError, SkippedError):
            if page == 1:
                return None
            message = f"Page {page} of the site's {kind.rest_base} is not a list of them."
            raise PULL_FAILED.error(message, fix="Try again later.") from None
        if page == 1:
            progress(f"Reading the {kind.rest_base} of {url.host}")
        is_repeat = items and all(item.id in found for item in items)
        found |= {item.id: item for item in items}
        empty_pages = 0 if items else empty_pages + 1
        total = reply.headers.get("X-WP-TotalPages", "")
        if is_repeat or (page >= int(total) if total.isdecimal() else empty_pages == _EMPTY_PAGES):
            break
    return list(found.values())


def _json(reply: Reply) -> str:
    return reply.body.decode("utf-8-sig", errors="replace") if reply.status == 200 else ""


def _record(item: _Item, site: str, problems: Problems) -> JsonObject | None:
    title = read_html(item.title.rendered).markdown
    outline = read_html(item.content.rendered if item.content else "", item.link, title)
    if not (text := outline.markdown):
        message = f'"{title}" ({item.link}) is empty or has a password, and is left out.'
        problems.warn(NO_TEXT, message)
        return None
    return {
        "id": f"{site}-{item.id}",
        "title": outline.title,
        "url": item.link,
        "type": item.type,
        "origin": ORIGIN,
        "wp_id": str(item.id),
        "text": text,
        "omissions": sorted(each.name for each in outline.omissions),
        "read_by": __version__,
    }
