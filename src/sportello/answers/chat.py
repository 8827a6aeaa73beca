"""A client for OpenAI-compatible chat completions: OpenAI, Ollama, llama.cpp and others."""

import asyncio
from typing import Any

import aiohttp
from pydantic import BaseModel, Field, ValidationError

from sportello.answers.codes import MODEL_FAILED
from sportello.answers.settings import LlmSettings
from sportello.core.jsontext import JsonObject, dumps
from sportello.outbound import KeptSession

_ATTEMPTS = 3
_PASSING_FAULTS = {408, 409, 429, 500, 502, 503, 504}
_LONGEST_WAIT = 3.0
"""Somebody is waiting, and the passage is already at hand."""
_HINTS = {401: "Check `api_key`.", 403: "Check `api_key`.", 404: "Check `url` and `model`."}


class Function(BaseModel):
    name: str
    arguments: Any = None


class RequestedCall(BaseModel):
    id: str = ""
    type: str = "function"
    function: Function


class Message(BaseModel):
    content: str | None = None
    tool_calls: list[RequestedCall] | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: JsonObject | None = None


class ChatClient:
    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        base = str(settings.url).rstrip("/").removesuffix("/chat/completions")
        self._url = f"{base}/chat/completions"
        self._session = KeptSession(aiohttp.ClientSession)
        self._options: JsonObject = {
            "model": settings.model,
            "temperature": settings.temperature,
            "max_tokens": settings.max_tokens,
        }
        self._takes_tools = True

    async def complete(self, messages: list[JsonObject], tools: list[JsonObject]) -> Completion:
        for attempt in range(_ATTEMPTS):
            offered = {"tools": tools} if tools and self._takes_tools else {}
            response, body = await self._post({"messages": messages} | self._options | offered)
            if response.status == 200:
                return _completion(body)
            if response.status in (400, 500) and self._adapt(body, has_tools=bool(offered)):
                continue
            wait = _retry_wait(response, body, attempt)
            if wait is None:
                break
            await asyncio.sleep(wait)
        # The body is left out: servers quote the key or the prompt in it.
        fix = _HINTS.get(response.status, "")
        if b"context" in body:
            fix = "The prompt may be too long for the model: lower `passages`."
        raise MODEL_FAILED.error(f"The model's server answered {response.status}.", fix=fix)

    async def _post(self, request: JsonObject) -> tuple[aiohttp.ClientResponse, bytes]:
        headers = {"Content-Type": "application/json"}
        if key := self._settings.api_key:
            headers["Authorization"] = f"Bearer {key.get_secret_value().strip()}"
        try:
            async with self._session.opened().post(
                self._url, data=dumps(request), headers=headers, allow_redirects=False
            ) as response:
                return response, await response.read()
        except (aiohttp.ClientError, ValueError) as error:
            message = f"The model's server cannot be reached ({type(error).__name__})."
            raise MODEL_FAILED.error(message, fix="Check `llm` in endpoints.yml.") from error

    def _adapt(self, refusal: bytes, *, has_tools: bool) -> bool:
        """Stops sending, from now on, an option that this server or model refuses."""
        if b"max_completion_tokens" in refusal and "max_tokens" in self._options:
            self._options["max_completion_tokens"] = self._options.pop("max_tokens")
        elif b"temperature" in refusal and "temperature" in self._options:
            del self._options["temperature"]
        elif has_tools and (b"support tools" in refusal or b"--jinja" in refusal):
            self._takes_tools = False
        else:
            return False
        return True

    async def close(self) -> None:
        await self._session.close()


def _completion(body: bytes) -> Completion:
    try:
        return Completion.model_validate_json(body)
    except ValidationError:
        message = "The server's reply is not a chat completion."
        raise MODEL_FAILED.error(message, fix="Check that `url` ends in /v1.") from None


def _retry_wait(response: aiohttp.ClientResponse, body: bytes, attempt: int) -> float | None:
    is_hopeless = b"insufficient_quota" in body or response.headers.get("x-should-retry") == "false"
    if response.status not in _PASSING_FAULTS or is_hopeless or attempt == _ATTEMPTS - 1:
        return None
    try:
        wait = float(response.headers.get("Retry-After", 0.25 * 2**attempt))
    except ValueError:
        return None
    return wait if wait <= _LONGEST_WAIT else None
