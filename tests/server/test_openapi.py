import subprocess
import sys
from pathlib import Path

import jwt

from tests.server.bot import TOKEN
from tests.support.serving import serve

PROMISED = Path(__file__).with_name("promised_routes.txt")


def routes_of(spec):
    """A line for each route, and one for each of its parameters and body fields."""
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield route
            names = [
                each["name"] for each in operation.get("parameters", ()) if each["in"] != "path"
            ]
            for content in operation.get("requestBody", {}).get("content", {}).values():
                shape = content["schema"].get("$ref", "").split("/")[-1]
                names += (
                    spec["components"]["schemas"]
                    .get(shape, content["schema"])
                    .get("properties", ())
                )
            yield from (f"{route} {name}" for name in names)


def test_no_promised_route_or_parameter_is_gone(visitor):
    promised = set(PROMISED.read_text(encoding="utf-8").splitlines())
    assert promised - set(routes_of(visitor.get("/openapi.json").json())) == set()


def test_the_docs_page_lists_every_route_and_needs_no_other_site(visitor):
    page = visitor.get("/docs").text
    assert all(
        f"<code>{path}</code>" in page for path in visitor.get("/openapi.json").json()["paths"]
    )
    assert "http://" not in page and "https://" not in page and "<script" not in page


def test_schemathesis_finds_no_server_error(project):
    with serve(project, "--enable-api", "--jwt-secret", TOKEN) as server:
        admin = jwt.encode({"user": {"role": "admin"}}, TOKEN)
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
            *("--checks", "not_a_server_error", "--phases", "fuzzing", "--seed", "1"),
            *("--max-examples", "10", "--header", f"Authorization: Bearer {admin}"),
            # A long poll would take its 25 seconds.
            *("--exclude-name", "GET /chat/turns"),
        ]
        result = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stdout + server.log()
        assert "Traceback" not in server.log()
