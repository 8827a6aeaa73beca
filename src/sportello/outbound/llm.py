"""A client for OpenAI-compatible chat completions: OpenAI, Ollama, vLLM, llama.cpp and others."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, Literal

from pydantic import AliasChoices, ConfigDict, Field, HttpUrl, SecretStr, ValidationError

from sportello.core.codes import MODEL_FAILED
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.record import Record
from sportello.outbound import KeptSession, session_for

if TYPE_CHECKING:
    from aiohttp import ClientResponse

logger = logging.getLogger(__name__)

_RETRIES = 2
_PASSING_FAULTS = {408, 409, 429, 500, 502, 503, 504}
_LONGEST_WAIT = 3.0
"""Somebody is waiting, and the turn can go on without the model."""
_HINTS = {401: "Check `api_key`.", 403: "Check `api_key`.", 404: "Check `url` and `model`."}

_NO_THINKING: JsonObject = {
    "reasoning_effort": "none",  # Ollama
    "chat_template_kwargs": {"enable_thinking": False},  # vLLM and llama.cpp
}
_REFUSALS = {
    "max_tokens": (b"max_completion_tokens",),
    "temperature": (b"temperature",),
    "tools": (b"support tools", b"--jinja", b"--enable-auto-tool-choice"),
    "response_format": (b"response_format", b"json_schema"),
} | {name: (name.encode(),) for name in _NO_THINKING}
"""The fields that a request can do without, and the words in which servers refuse each."""

# A chat template may put the opening tag in the prompt, and the token limit may cut the closing.
_THINKING = re.compile(
    r"\A.*(?:</think(?:ing)?>|\[/THINK\])|\A\s*(?:<think(?:ing)?>|\[THINK\]).*", re.S
)


class LlmSettings(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    url: HttpUrl = Field(description="The base of an OpenAI-compatible API, ending in `/v1`.")
    model: str = Field("default", description="The model's name at that server.")
    api_key: SecretStr | None = Field(None, description="Sent as a bearer token.")
    timeout: float = Field(
        20, gt=0, description="Seconds for the whole answer, with retries and tool calls."
    )
    max_tokens: int = Field(400, gt=0, description="The longest answer, in tokens.")
    temperature: float = Field(0, ge=0, le=2, description="Sampling temperature.")
    extra_body: JsonObject = Field(
        {}, description="Further fields of every request, such as `reasoning_effort: low`."
    )
    read: Literal["never", "unsure", "always"] | None = Field(
        None,
        description="When it also reads messages for the dialogue. By default `never`, or "
        "`unsure` where a CALM pipeline names a model.",
    )
    read_timeout: float = Field(6, gt=0, description="Seconds for reading one message.")
    passages: int = Field(4, gt=0, le=20, description="Passages given to the model, at most.")
    max_tool_calls: int = Field(3, ge=0, description="Tool calls for one answer; 0 offers none.")


class _Received(Record):
    model_config = ConfigDict(extra="ignore")


class Function(_Received):
    name: str
    arguments: Any = None


class RequestedCall(_Received):
    id: str = ""
    type: str = "function"
    function: Function


class Message(_Received):
    content: str | None = None
    tool_calls: list[RequestedCall] | None = None
    reasoning: Any = Field(
        None, validation_alias=AliasChoices("reasoning", "reasoning_content"), exclude=True
    )

    @property
    def text(self) -> str:
        """The content, without the model's reasoning."""
        return _THINKING.sub("", self.content or "").strip()


class _Choice(_Received):
    message: Message
    finish_reason: str | None = None


class Completion(_Received):
    choices: list[_Choice] = Field(min_length=1)
    usage: JsonObject | None = None

    @property
    def message(self) -> Message:
        return self.choices[0].message

    @property
    def is_cut_off(self) -> bool:
        return self.choices[0].finish_reason == "length"

    @property
    def has_reasoning(self) -> bool:
        return bool(self.message.reasoning or _THINKING.match(self.message.content or ""))


class ChatClient:
    """Learns from a server's refusals what not to send it. Concurrent calls may share one."""

    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        base = str(settings.url).rstrip("/").removesuffix("/chat/completions")
        self._url = f"{base}/chat/completions"
        self._session = KeptSession(lambda: session_for(self._url))
        self._refused: set[str] = set()
        self._thinks_too_long = False

    async def complete(
        self,
        messages: Sequence[JsonObject],
        tools: Sequence[JsonObject] = (),
        *,
        schema: JsonObject | None = None,
    ) -> Completion:
        """A whole reply, with text or tool calls. Anything else is logged, and `MODEL_FAILED`.

        Not every server enforces `schema`, so ask for it in the prompt too, and check the reply.
        """
        async with self.deadline():
            while True:
                may_think = not self._thinks_too_long
                completion = await self._send(messages, tools, schema)
                if not (may_think and completion.is_cut_off and completion.has_reasoning):
                    return _whole(completion)
                if not self._thinks_too_long:
                    logger.warning("Reasoning uses up `max_tokens`: asking the model for none.")
                self._thinks_too_long = True

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[None]:
        """Holds all the calls made inside it to one `timeout`."""
        try:
            async with asyncio.timeout(self._settings.timeout):
                yield
        except TimeoutError:
            message = f"The model did not answer within {self._settings.timeout:g} s."
            raise _failure(message, "See `timeout`.") from None

    async def close(self) -> None:
        await self._session.close()

    async def _send(
        self, messages: Sequence[JsonObject], tools: Sequence[JsonObject], schema: JsonObject | None
    ) -> Completion:
        retries = 0
        while True:
            fields = self._fields(tools, schema)
            response, body = await self._post({"messages": list(messages)} | fields)
            if response.status == 200:
                return _completion(body)
            if response.status in (400, 422, 500) and self._adapt(fields, body):
                continue
            wait = _retry_wait(response, body, retries)
            if wait is None:
                raise _refusal(response.status, body)
            retries += 1
            await asyncio.sleep(wait)

    def _fields(self, tools: Sequence[JsonObject], schema: JsonObject | None) -> JsonObject:
        settings = self._settings
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        fields: JsonObject = {
            "model": settings.model,
            "temperature": settings.temperature,
            limit: settings.max_tokens,
        }
        if tools:
            fields["tools"] = list(tools)
        if schema:
            described = {"name": "reply", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": described}
        if self._thinks_too_long:
            fields |= _NO_THINKING
        return {name: value for name, value in fields.items() if name not in self._refused}

    def _adapt(self, sent: JsonObject, refusal: bytes) -> bool:
        """Judges by what this request held: another may have met the same refusal meanwhile."""
        for name, words in _REFUSALS.items():
            is_ours = name in sent and name not in self._settings.extra_body
            if is_ours and any(word in refusal for word in words):
                if name not in self._refused:
                    logger.warning("The model's server refuses `%s`: going on without.", name)
                self._refused.add(name)
                return True
        return False

    async def _post(self, request: JsonObject) -> tuple["ClientResponse", bytes]:
        import aiohttp

        headers = {"Content-Type": "application/json"}
        if key := self._settings.api_key:
            headers["Authorization"] = f"Bearer {key.get_secret_value().strip()}"
        body = dumps(request | self._settings.extra_body)
        try:
            async with self._session.opened().post(
                self._url, data=body, headers=headers, allow_redirects=False
            ) as response:
                return response, await response.read()
        except (aiohttp.ClientError, ValueError) as error:
            message = f"The model's server cannot be reached ({type(error).__name__})."
            raise _failure(message, "Check `llm` in endpoints.yml.") from error


def _failure(message: str, fix: str = "") -> SportelloError:
    """The turn goes on without the model, so only the log tells an owner that it is not used."""
    error = MODEL_FAILED.error(message, fix=fix)
    logger.warning("%s", error)
    return error


def _refusal(status: int, body: bytes) -> SportelloError:
    """The body is left out: servers quote the key or the prompt in it."""
    fix = _HINTS.get(status, "Its own log has the cause.")
    if b"context" in body:
        fix = "The prompt may be too long for the model: lower `passages`."
    return _failure(f"The model's server answered {status}.", fix)


def _completion(body: bytes) -> Completion:
    try:
        return Completion.model_validate_json(body)
    except ValidationError:
        message = "The server's reply is not a chat completion."
        raise _failure(message, "Check that `url` ends in /v1.") from None


def _whole(completion: Completion) -> Completion:
    if completion.is_cut_off:
        raise _failure("The answer was cut off.", "Raise `max_tokens`.")
    is_filtered = completion.choices[0].finish_reason == "content_filter"
    if is_filtered or not (completion.message.text or completion.message.tool_calls):
        raise _failure("The model gave no answer.")
    return completion


def _retry_wait(response: "ClientResponse", body: bytes, retries: int) -> float | None:
    is_hopeless = b"insufficient_quota" in body or response.headers.get("x-should-retry") == "false"
    if response.status not in _PASSING_FAULTS or is_hopeless or retries == _RETRIES:
        return None
    try:
        wait = float(response.headers.get("Retry-After", 0.25 * 2**retries))
    except ValueError:
        return None
    return wait if wait <= _LONGEST_WAIT else None
