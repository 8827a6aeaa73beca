"""`action_service_status`, and the same check as a tool for a language model."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from sportello.answers.follow_up import is_follow_up, recent_topic
from sportello.answers.settings import StatusSettings
from sportello.answers.status import phrases
from sportello.answers.status.services import (
    Monitor,
    Service,
    asks_for_status,
    match,
    names_nothing,
    services_of,
    words_besides,
)
from sportello.core.action import Context
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import DEFAULT_INTENTS
from sportello.core.phrases import Phrase
from sportello.core.tool import Tool
from sportello.core.tracker import Tracker
from sportello.core.turn import Step, ToolCall

TOOL = "service_status"
_MOST_LISTED = 10
_PARAMETERS = {
    "type": "object",
    "properties": {"service": {"type": "string", "description": "Its name; empty for all."}},
    "required": ["service"],
}


class Line(NamedTuple):
    phrase: Phrase
    values: dict[str, str] = {}
    choices: tuple[str, ...] = ()


class StatusDesk:
    def __init__(
        self,
        settings: StatusSettings,
        monitors: Callable[[], Awaitable[list[Monitor]]] | None,
        language: str,
    ) -> None:
        """Without `monitors`, the samples of the settings are shown."""
        self._settings = settings
        self._monitors = monitors
        self._language = language
        samples = [] if monitors else [Monitor(*each) for each in settings.samples.items()]
        self._services = services_of(samples, settings.aliases)
        description = "Tells whether an IT service is up or down right now."
        self.tool = Tool(TOOL, description, _PARAMETERS, self._as_tool)

    def is_asked_for(self, text: str) -> bool:
        return asks_for_status(text) or bool(match(text, self._services))

    def continues(self, text: str, tracker: Tracker) -> bool:
        """True for "and the VPN?" after a status, and for the reply to "which one?"."""
        topic = recent_topic(tracker)
        if "services" not in topic or not (topic["services"] or is_follow_up(text)):
            return False
        named = [each for group in match(text, self._services) for each in group]
        return bool(named) and not words_besides(text, named)

    async def report(self, context: Context) -> None:
        named = [str(each.get("value")) for each in context.entities if each["entity"] == "service"]
        text = " ".join(named) or context.text
        offered = recent_topic(context.tracker).get("services", ())
        with context.turn.step("call", TOOL) as step:
            lines = await self._lines("" if text.startswith("/") else text, step, offered)
        context.turn.tools.append(ToolCall(TOOL, text, self._as_text(lines)))
        for line in lines:
            line.phrase.say(context, _buttons(context, line.choices), **line.values)
        choices = [name for line in lines for name in line.choices]
        context.messages[-1]["topic"] = {"services": choices}

    async def _as_tool(self, context: Context, arguments: JsonObject) -> str:
        step = Step("call", TOOL)
        lines = await self._lines(str(arguments.get("service") or ""), step)
        if step.error:
            context.turn.steps.append(step)
        if self._monitors is None:
            # The model might leave the label out of its answer.
            phrases.SAMPLE.say(context)
        return self._as_text(lines)

    def _as_text(self, lines: list[Line]) -> str:
        return " ".join(line.phrase.text(self._language, **line.values) for line in lines)

    async def _lines(self, text: str, step: Step, offered: Sequence[str] = ()) -> list[Line]:
        if self._monitors is None:
            lines = _describe(text, self._services, offered)
            is_status = any(not line.choices for line in lines)
            return [*lines, Line(phrases.SAMPLE)] if is_status else lines
        try:
            self._services = services_of(await self._monitors(), self._settings.aliases)
        except SportelloError as error:
            step.error = str(error)
            return [Line(phrases.CANNOT_CHECK)]
        return _describe(text, self._services, offered)


def _describe(text: str, services: list[Service], offered: Sequence[str]) -> list[Line]:
    if groups := match(text, services):
        narrowed = ([each for each in group if each.name in offered] or group for group in groups)
        return [
            _status(group[0]) if len(group) == 1 else _ask(phrases.WHICH, group)
            for group in narrowed
        ]
    if not names_nothing(text):
        return [_ask(phrases.NOT_MONITORED, services)]
    troubled = [_status(each) for each in services if each.status != "up"]
    return troubled or [Line(phrases.ALL_UP)]


def _status(service: Service) -> Line:
    return Line(phrases.STATUSES[service.status], {"service": service.name})


def _ask(phrase: Phrase, services: list[Service]) -> Line:
    names = tuple(each.name for each in services[:_MOST_LISTED])
    more = ", …" if len(services) > _MOST_LISTED else ""
    return Line(phrase, {"services": ", ".join(names) + more}, names)


def _buttons(context: Context, names: Sequence[str]) -> list[JsonObject] | None:
    """Each repeats the intent that led here, with the service as an entity."""

    def payload(name: str) -> str:
        if context.intent in (None, *DEFAULT_INTENTS) or "service" not in context.domain.entities:
            return name
        return f"/{context.intent}{dumps({'service': name}).decode()}"

    return [{"title": name, "payload": payload(name)} for name in names] or None
