"""JSON in and out. Whatever is let in can be stored and read back."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from starlette.responses import JSONResponse

from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.server.codes import BAD_REQUEST


class Body(BaseModel):
    # Clients send ids as numbers, and sometimes an answer too.
    model_config = ConfigDict(coerce_numbers_to_str=True)


Metadata = Annotated[
    JsonObject | None,
    # PHP writes an empty object as an empty list.
    BeforeValidator(
        lambda given: None if given == [] else given,
        json_schema_input_type=JsonObject | Annotated[list[Any], Field(max_length=0)] | None,
    ),
]
Shape = TypeVar("Shape", bound=BaseModel)


class JsonResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        return dumps(content)


def parse_json(raw: bytes, max_depth: int) -> Any:
    try:
        value = loads(raw.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise BAD_REQUEST.error(f"The body is not valid UTF-8 JSON: {error}.") from None
    if raw.count(b"[") + raw.count(b"{") > max_depth and _is_deeper(value, max_depth):
        message = f"The body is nested more deeply than the limit of {max_depth} levels."
        raise BAD_REQUEST.error(message, fix="The setting is SPORTELLO_MAX_JSON_DEPTH.")
    return value


def validated(shape: type[Shape], value: Any) -> Shape:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        raise wrong_fields(error.errors()) from None


def wrong_fields(faults: Sequence[Mapping[str, Any]]) -> SportelloError:
    def describe(fault: Mapping[str, Any]) -> str:
        cause = "Input should be an object" if fault["type"] == "model_type" else fault["msg"]
        return f"{'.'.join(map(str, fault['loc'])) or 'body'}: {cause}."

    return BAD_REQUEST.error(" ".join(map(describe, faults[:5])))


def _is_deeper(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(child, depth - 1) for child in children)
