"""The OpenAPI description as a page that needs no script and nothing from the internet."""

from collections import defaultdict
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response

from sportello.core.jsontext import JsonObject
from sportello.server.pages import page

router = APIRouter(include_in_schema=False)


class Row(NamedTuple):
    name: str
    where: str
    type: str
    is_required: bool
    description: str


@router.get("/docs")
async def docs(request: Request) -> Response:
    spec = request.app.openapi()
    groups = defaultdict(list)
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            shown = {"method": method.upper(), "path": path, "rows": _rows(operation, spec)}
            groups[operation["tags"][0]].append({"security": []} | operation | shown)
    return page("docs.html", info=spec["info"], groups=groups)


def _rows(operation: JsonObject, spec: JsonObject) -> list[Row]:
    rows = [
        Row(it["name"], it["in"], _type(it["schema"]), bool(it.get("required")), _about(it))
        for it in operation.get("parameters", ())
    ]
    for where, holder in (
        ("body", operation.get("requestBody")),
        ("reply", operation["responses"].get("200")),
    ):
        for media, content in (holder or {}).get("content", {}).items():
            schema = content.get("schema", {})
            schema = spec["components"]["schemas"].get(
                schema.get("$ref", "").split("/")[-1], schema
            )
            place = "form" if "form" in media else where
            required = schema.get("required", ()) if where == "body" else ()
            rows += [
                Row(name, place, _type(field), name in required, _about(field))
                for name, field in schema.get("properties", {}).items()
            ]
            if where == "body" and "properties" not in schema:
                rows.append(Row("(whole body)", place, _type(schema), True, ""))
    return rows


def _about(part: JsonObject) -> Any:
    return part.get("description", "")


def _type(schema: JsonObject) -> str:
    if "anyOf" in schema:
        return " or ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return " | ".join(schema.get("enum", ())) or str(
        schema.get("const") or schema.get("type", "object")
    )
