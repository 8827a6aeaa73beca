"""The help desk's actions. What a project does not set up is never imported."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sportello.answers.answering import Answerer, OutputGuards
from sportello.answers.courtesy import courteous_reply
from sportello.answers.lookup import Lookup
from sportello.answers.settings import AnswerSettings, KumaSettings, StatusSettings
from sportello.answers.status.phrases import CANNOT_CHECK
from sportello.core.action import Action, Context
from sportello.core.errors import Problems
from sportello.core.names import ACTION_ANSWER, ACTION_SERVICE_STATUS
from sportello.core.section import Section
from sportello.core.tool import Tool
from sportello.core.tracker import Tracker
from sportello.outbound.llm import LlmSettings

if TYPE_CHECKING:
    from sportello.answers.generation import Generator
    from sportello.answers.index import Index
    from sportello.answers.status.report import StatusDesk


class HelpDesk:
    def __init__(
        self,
        index: "Index | None",
        settings: Section,
        endpoints: Section,
        language: str,
        problems: Problems,
    ) -> None:
        self._generator = _generator(endpoints, problems)
        self._status = _status_desk(settings, endpoints, language, problems)
        answers = settings.child("answers").read(AnswerSettings, problems)
        self._lookup = Lookup(index) if index else None
        self._answerer = Answerer(self._lookup, answers, self._generator)

    async def can_answer(self, text: str, tracker: Tracker) -> bool:
        """`action_answer` reuses this search."""
        if self._status and self._status.continues(text, tracker):
            return True
        if self._lookup is None or self.is_button(text, tracker):
            return self._lookup is not None
        return (await self._lookup.search(text, tracker)).result.answerable

    def is_button(self, text: str, tracker: Tracker) -> bool:
        """Such as "Show more", or a heading that was offered."""
        return self._lookup is not None and self._lookup.pressed(text, tracker) is not None

    async def answers_for_sure(self, text: str, tracker: Tracker, requests: Sequence[str]) -> bool:
        return self._lookup is not None and await self._lookup.is_sure(text, tracker, requests)

    def actions(self, tools: Sequence[Tool], check_output: OutputGuards) -> dict[str, Action]:
        async def answer(context: Context) -> None:
            if self._status and self._status.continues(context.text, context.tracker):
                await self._status.report(context)
            elif self._lookup and (passage := self._lookup.pressed(context.text, context.tracker)):
                await self._answerer.show(context, passage, check_output)
            elif reply := courteous_reply(context.text):
                reply.say(context)
            else:
                offered = await self._offered(tools, context)
                await self._answerer.answer(context, offered, check_output)

        return {ACTION_ANSWER: answer, ACTION_SERVICE_STATUS: self._report_status}

    async def _offered(self, tools: Sequence[Tool], context: Context) -> dict[str, Tool]:
        """The status tool alone is no reason to send an off-topic message to the model."""
        if not self._generator or not self._generator.settings.max_tool_calls:
            return {}
        offered = {tool.name: tool for tool in tools}
        if self._status and (
            offered
            or self._status.is_asked_for(context.text)
            or await self.can_answer(context.text, context.tracker)
        ):
            offered.setdefault(self._status.tool.name, self._status.tool)
        return offered

    async def _report_status(self, context: Context) -> None:
        if self._status:
            await self._status.report(context)
            return
        step = context.turn.note("call", "service_status")
        step.error = "No status source is set up. Add `uptime_kuma` to endpoints.yml."
        CANNOT_CHECK.say(context)

    async def close(self) -> None:
        if self._generator:
            await self._generator.close()


def _generator(endpoints: Section, problems: Problems) -> "Generator | None":
    if not endpoints.get("llm"):
        return None
    from sportello.answers.generation import Generator

    return Generator(endpoints.child("llm").read(LlmSettings, problems))


def _status_desk(
    config: Section, endpoints: Section, language: str, problems: Problems
) -> "StatusDesk | None":
    settings = config.child("service_status").read(StatusSettings, problems)
    if not endpoints.get("uptime_kuma") and not settings.samples:
        return None
    from sportello.answers.status.report import StatusDesk

    if not endpoints.get("uptime_kuma"):
        return StatusDesk(settings, None, language)
    from sportello.answers.status.kuma import Kuma

    kuma = Kuma(endpoints.child("uptime_kuma").read(KumaSettings, problems))
    return StatusDesk(settings, kuma.monitors, language)
