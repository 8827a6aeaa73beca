import gzip
from email.utils import formatdate
from time import time

import pytest
from aiohttp import web

from sportello.answers.documents import Document
from sportello.answers.pulling import visitor
from sportello.answers.pulling.site import Pull, pull_site
from sportello.answers.reading.folder import read_folder
from sportello.core.errors import Problems, SportelloError
from tests.support.documents import pdf, shown, site
from tests.support.scripted_http import scripted, text_reply


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the puller would have slept."""
    asked = []

    async def sleep(seconds):
        asked.extend([seconds] if seconds else [])

    monkeypatch.setattr(visitor, "sleep", sleep)
    return asked


@pytest.fixture
def pull(tmp_path):
    async def pull(address, **options):
        problems = Problems()
        pull.copy = await pull_site(Pull(address, **options), tmp_path, problems, print)
        return read_folder(tmp_path, problems), [str(problem) for problem in problems]

    return pull


def item(number, kind):
    content = "" if number == 2 else f"<h2>Steps</h2><p>Step {number}.</p>"
    return {
        "id": number,
        "type": kind,
        "link": f"https://example.edu/{number}",
        "title": {"rendered": "Q&#038;A"},
        "content": {"rendered": content},
    }


def wordpress(routes, route_of=lambda request: request.path.removeprefix("/wp-json"), total=True):
    """A route gives a reply, or a list of posts in which `None` is one that is not shown."""

    def reply(request):
        items = routes.get(route_of(request))
        if not isinstance(items, list):
            return items(request) if items else web.Response(status=404)
        size, page = int(request.query["per_page"]), int(request.query["page"])
        if chosen := items[(page - 1) * size : page * size]:
            headers = {"X-WP-TotalPages": str(-(-len(items) // size))} if total else {}
            return web.json_response(list(filter(None, chosen)), headers=headers)
        return web.json_response({"code": "rest_post_invalid_page_number"}, status=400)

    return reply


PAGES = {"/wp/v2/pages": [item(number, "page") for number in range(1, 151)]}
POSTS = {"/wp/v2/posts": [item(500, "post")]}


@pytest.mark.parametrize(
    "route_of",
    [lambda at: at.path.removeprefix("/it/wp-json"), lambda at: at.query.get("rest_route")],
    ids=["pretty", "plain"],
)
async def test_every_page_and_post_is_copied(pull, route_of):
    async with scripted(wordpress(PAGES | POSTS, route_of)) as server:
        passages, [warning] = await pull(f"{server.url}/it")
    assert pull.copy.pages == len(passages) == 150
    assert (passages[-1].heading, passages[-1].text) == ("Steps", "Step 500.")
    assert passages[-1].document == Document(
        "127.0.0.1-it-500",
        "127.0.0.1-it.jsonl",
        "Q&A",
        "https://example.edu/500",
        "post",
        "wordpress",
        "500",
    )
    assert "https://example.edu/2" in warning


@pytest.mark.parametrize("total", [True, False])
async def test_an_empty_page_is_not_the_last_and_posts_may_be_missing(pull, total):
    pages = [item(1, "page"), *[None] * 199, item(3, "page")]
    async with scripted(wordpress({"/wp/v2/pages": pages}, total=total)) as server:
        passages, problems = await pull(server.url)
    assert ([each.text for each in passages], problems) == (["Step 1.", "Step 3."], [])


async def test_custom_types_are_copied_or_named(pull):
    types = {
        "post": {"rest_base": "posts"},
        "attachment": {"rest_base": "media"},
        "wp_block": {"rest_base": "blocks"},
        "faq": {"rest_base": "faqs", "rest_namespace": "desk/v1"},
        "staff": {"rest_base": "staff"},
    }
    routes = POSTS | {
        "/wp/v2/types": lambda _: web.json_response(types),
        "/desk/v1/faqs": [item(7, "faq")],
        "/wp/v2/staff": text_reply("", 401),
    }
    async with scripted(wordpress(routes)) as server:
        passages, [warning] = await pull(server.url)
    assert [each.document.type for each in passages] == ["post", "faq"]
    assert 'the type "staff"' in warning


@pytest.mark.parametrize("is_date", [False, True])
async def test_a_busy_site_is_given_the_time_that_it_asks_for(pull, waits, is_date):
    busy = text_reply("", 429, **{"Retry-After": formatdate(time() + 90) if is_date else "90"})
    async with scripted(busy, wordpress(POSTS)) as server:
        assert len((await pull(server.url))[0]) == 1
    assert len(waits) == 1 and 30 < waits[0] <= 90


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (text_reply("oops", 500), "answered 500"),
        (text_reply("", 503, **{"Retry-After": "3600"}), "wait of 3,600 s"),
    ],
)
async def test_a_failure_half_way_keeps_the_previous_copy(pull, tmp_path, reply, cause):
    previous = tmp_path / "127.0.0.1.jsonl"
    previous.write_bytes(b"kept")
    async with scripted(wordpress(PAGES | {"/wp/v2/posts": reply})) as server:
        with pytest.raises(SportelloError, match=cause):
            await pull(server.url)
    assert previous.read_bytes() == b"kept"


def page(title, *links, head=""):
    menu = "".join(f"<a href='{each}'>x</a>" for each in links)
    return f"{head}<nav>{menu}</nav><h1>{title}</h1><p>About {title}."


def fetched(server):
    return [each.path_qs for each in server.requests if "wp" not in each.path_qs]


async def test_links_are_followed_within_the_site_and_its_robots_rules(pull, waits):
    async with scripted(text_reply("elsewhere")) as other:
        links = ["vpn#top", "vpn?utm_source=a", "index.html", "private", "away", "moved", "gone"]
        links += ["/news", "/files/fees.pdf", "a.png", other.url, "mailto:a@b.c", "draft", "sly"]
        pages = {
            "/robots.txt": "User-agent: *\nDisallow: /help/private\nCrawl-delay: 2",
            "/help/": page("Help", *links),
            "/help/index.html": page("Help"),
            "/help/vpn": page("VPN", "/help/"),
            "/help/away": text_reply("", 302, Location=other.url),
            "/help/sly": text_reply("", 302, Location="private"),
            "/help/moved": text_reply("", 301, Location="mail"),
            "/help/mail": page("Mail"),
            "/help/draft": page("Draft", head="<meta name=ROBOTS content=noindex>"),
            "/files/fees.pdf": pdf("It is free."),
        }
        async with scripted(site(pages)) as server:
            passages, problems = await pull(f"{server.url}/help/")
    assert shown(passages) == [
        ("fees.pdf", "It is free."),
        ("Help", "About Help."),
        ("Mail", "About Mail."),
        ("VPN", "About VPN."),
    ]
    assert passages[2].document.url == f"{server.url}/help/mail"
    assert other.requests == [] and set(waits) == {2}
    assert {"/help/private", "/news", "/help/a.png"}.isdisjoint(fetched(server))
    assert fetched(server).count("/help/vpn") == 1
    causes = ("another site", "answered 404", "robots.txt")
    assert all(cause in problem for cause, problem in zip(causes, problems, strict=True))


async def test_a_sitemap_names_the_pages(pull):
    def listing(tag, *addresses):
        entries = "".join(f"<{tag}><loc> {each} </loc></{tag}>" for each in addresses)
        return f"<set xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{entries}</set>".encode()

    pages = {"/a": page("A", "/unlisted"), "/b": page("B")}
    async with scripted(site(pages)) as server, scripted(text_reply("")) as other:
        pages["/robots.txt"] = f"Sitemap: {server.url}/index.xml"
        pages["/index.xml"] = listing("sitemap", "/index.xml", "/1.xml.gz", f"{other.url}/2.xml")
        pages["/1.xml.gz"] = gzip.compress(listing("url", f"{server.url}/a", "/b", other.url))
        passages, problems = await pull(server.url)
    assert ([each.label for each in passages], problems, other.requests) == (["A", "B"], [], [])
    assert "/unlisted" not in fetched(server)


async def test_a_second_pull_takes_only_what_changed_and_outlasts_a_failing_page(pull):
    pages = {"/": page("Home", "a", "b", "c", "d")} | {f"/{at}": page(at) for at in "abcd"}
    async with scripted(serving := site(pages)) as server:
        await pull(server.url)
        pages |= {"/a": page("new a"), "/b": text_reply("", 500), "/c": text_reply("", 410)}
        serving.sent.clear()
        passages, problems = await pull(server.url)
    assert [each.label for each in passages] == ["Home", "new a", "b", "d"]
    assert (serving.sent, pull.copy.changed, pull.copy.removed) == (["/a"], 1, 1)
    assert "earlier copy is kept" in problems[0] and "left out" in problems[1]


async def test_an_endless_site_is_bounded(pull):
    def calendar(request):
        day = int(request.query.get("day", 0))
        text = page(f"Day {day}", f"/?day={day + 1}") + " " * 300_000
        return web.Response(text=text, content_type="text/html")

    async with scripted(calendar) as server:
        passages, [problem] = await pull(server.url, way="links", max_pages=3)
        with pytest.raises(SportelloError, match="--max-megabytes"):
            await pull(server.url, way="links", max_megabytes=1)
    assert len(passages) == 3 and "--max-pages" in problem


@pytest.mark.parametrize("robots", ["User-agent: Sportello\nDisallow: /", text_reply("", 500)])
async def test_a_site_that_is_closed_to_robots_is_not_read(pull, robots):
    async with scripted(site({"/robots.txt": robots, "/": page("Home")})) as server:
        with pytest.raises(SportelloError, match=r"robots\.txt|answered 500"):
            await pull(server.url)
    assert [each.path for each in server.requests] == ["/robots.txt"]


async def test_a_page_is_stored_word_for_word_and_without_the_password(pull):
    text = "<p>Type &lt;b&gt; and &lt;!-- this.<ol><li>A<li>B</ol><ol><li>C</ol><pre>## x</pre>"
    async with scripted(site({"/": f"<h2>Tags</h2>{text}"})) as server:
        [passage], _ = await pull(server.url.replace("//", "//ada:secret@"))
    assert passage.text == "Type <b> and <!-- this.\n\n1. A\n2. B\n\n1. C\n\n```\n## x\n```"
    assert all("Authorization" in each.headers for each in server.requests)
    assert "secret" not in pull.copy.path.read_text(encoding="utf-8")
