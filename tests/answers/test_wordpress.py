import pytest
from aiohttp import web

from sportello.answers.documents import Document
from sportello.answers.reading.folder import read_folder
from sportello.answers.wordpress import pull_site
from sportello.core.errors import Problems, SportelloError
from tests.support.scripted_http import scripted, text_reply


def item(number, kind):
    content = "" if number == 2 else f"<h2>Steps</h2><p>Step {number}.</p>"
    return {
        "id": number,
        "type": kind,
        "link": f"https://example.edu/{number}",
        "title": {"rendered": "Q&#038;A"},
        "content": {"rendered": content},
    }


def wordpress(route_of):
    def reply(request):
        items = {
            "/wp/v2/pages": [item(number, "page") for number in range(1, 151)],
            "/wp/v2/posts": [item(500, "post")],
        }.get(route_of(request))
        if items is None:
            return web.Response(status=404)
        size, page = int(request.query["per_page"]), int(request.query["page"])
        if chosen := items[(page - 1) * size : page * size]:
            return web.json_response(chosen)
        return web.json_response({"code": "rest_post_invalid_page_number"}, status=400)

    return reply


PRETTY = wordpress(lambda request: request.path.removeprefix("/it/wp-json"))
PLAIN = wordpress(lambda request: request.query.get("rest_route"))


@pytest.mark.parametrize("site", [PRETTY, PLAIN])
async def test_every_page_and_post_is_copied(tmp_path, site):
    problems = Problems()
    async with scripted(site) as server:
        path, count = await pull_site(f"{server.url}/it", tmp_path, 5, problems, print)
    passages = read_folder(tmp_path, problems)
    assert count == len(passages) == 150
    assert (passages[-1].heading, passages[-1].text) == ("Steps", "Step 500.")
    assert passages[-1].document == Document(
        "127.0.0.1-it-500", path.name, "Q&A", "https://example.edu/500", "post", "wordpress", "500"
    )
    (warning,) = problems
    assert "https://example.edu/2" in warning.message


async def test_a_failure_half_way_keeps_the_previous_copy(tmp_path):
    previous = tmp_path / "127.0.0.1-it.jsonl"
    previous.write_bytes(b"kept")
    async with scripted(PRETTY, text_reply("oops", 500)) as server:
        with pytest.raises(SportelloError, match="answered 500"):
            await pull_site(f"{server.url}/it", tmp_path, 5, Problems(), print)
    assert previous.read_bytes() == b"kept"
