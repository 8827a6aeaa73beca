"""`action_answer`: search, write or quote, check, and say where the answer came from."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sportello.answers import phrases
from sportello.answers.documents import Passage
from sportello.answers.follow_up import is_follow_up, recent_topic
from sportello.answers.settings import AnswerSettings
from sportello.core.action import Context
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.phrases import Phrase
from sportello.core.tool import Tool
from sportello.core.tracker import Tracker
from sportello.core.turn import Source, Turn

if TYPE_CHECKING:
    from sportello.answers.generation import Generator
    from sportello.answers.index import Index, Result

_CONTEXT_SHARE = 0.6
"""A passage goes to the model if it scores at least this share of the best one."""
_EXPLAINED = 3


class Checked(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def refusal(self) -> Phrase | None: ...


class OutputGuards(Protocol):
    async def __call__(self, text: str, turn: Turn, sources: Sequence[str]) -> Checked: ...


class Search(NamedTuple):
    result: "Result"
    text: str
    earlier: str = ""

    @property
    def question(self) -> str:
        return f"{self.earlier} {self.text}".strip()


@dataclass(frozen=True)
class Answer:
    text: str
    cited: Sequence[Passage]
    grounds: Sequence[str] = field(default_factory=list)
    """Everything that the answer may draw links and numbers from."""


class Answerer:
    def __init__(
        self, index: "Index | None", settings: AnswerSettings, generator: "Generator | None"
    ) -> None:
        self._settings = settings
        self._generator = generator
        # The turn asks whether there is an answer just before it asks for it.
        self._search = lru_cache(maxsize=32)(index.search) if index else None

    def search(self, text: str, tracker: Tracker) -> Search | None:
        if self._search is None:
            return None
        earlier = str(recent_topic(tracker).get("question", "")) if is_follow_up(text) else ""
        if earlier and (result := self._search(text, earlier)).answerable:
            return Search(result, text, earlier)
        return Search(self._search(text, ""), text)

    async def answer(
        self, context: Context, tools: Mapping[str, Tool], check: OutputGuards
    ) -> None:
        turn, text = context.turn, _understood_text(context)
        with turn.step("search", "documents") as step:
            search = self.search(text, context.tracker)
        question = search.question if search else text
        passages = self._support(search.result) if search else []
        step.detail |= {"query": question, "answerable": bool(passages)}
        if search and search.result.hits:
            step.detail["score"] = search.result.hits[0].score
            step.detail["threshold"] = self._settings.threshold

        answer = await self._compose(context, question, passages, tools)
        turn.outcome = "generated"
        turn.sources = _sources(search.result, answer) if search and passages else []
        if search:
            step.detail["passed_over"] = _passed_over(search.result, len(turn.sources))
        if answer is None:
            turn.fell_back = True
            self._decline(context)
            return
        turn.generated = answer.text
        checked = await check(answer.text, turn, answer.grounds)
        if checked.refusal:
            checked.refusal.say(context)
        else:
            topic = (search and search.earlier) or text
            others = search.result.variants[1:] if search and not self._generator else ()
            context.say(checked.text, topic={"question": topic}, buttons=[*map(_button, others)])

    def _support(self, result: "Result") -> list[Passage]:
        if not result.answerable:
            return []
        if result.variants and not self._generator:
            return [result.variants[0]]
        hits = result.hits[: self._generator.settings.passages if self._generator else 1]
        return [hit.passage for hit in hits if hit.score >= _CONTEXT_SHARE * hits[0].score]

    async def _compose(
        self, context: Context, question: str, passages: list[Passage], tools: Mapping[str, Tool]
    ) -> Answer | None:
        if self._generator and (passages or tools):
            with context.turn.step("generate", self._generator.settings.model) as step:
                try:
                    draft = await self._generator.write(context, question, passages, tools, step)
                except SportelloError as error:
                    step.error = str(error)
                else:
                    notes = [f"[{number}] {_cite(each)}" for number, each in draft.cited.items()]
                    text = "\n".join([draft.text, "", *notes]).strip()
                    grounds = [*map(_whole, passages), *draft.tool_results]
                    return Answer(text, list(draft.cited.values()), grounds) if text else None
        if not passages:
            return None
        best = passages[0]
        return Answer(f"{best.text}\n\n{_source_line(context, best)}", [best], [_whole(best)])

    def _decline(self, context: Context) -> None:
        contact = self._settings.contact
        is_reworded = phrases.NO_ANSWER.response in context.domain.responses
        phrase = phrases.NO_ANSWER_CONTACT if contact and not is_reworded else phrases.NO_ANSWER
        phrase.say(context, contact=contact or "")
        context.turn.generated = context.messages[-1].get("text")


def _understood_text(context: Context) -> str:
    """What a guard masked stays away from the model, even where the owner stores it unmasked."""
    message = context.tracker.latest_message
    return str((message and message.parse_data.get("text")) or context.text)


def _button(passage: Passage) -> JsonObject:
    title = passage.heading.rpartition(" › ")[2]
    return {"title": title, "payload": passage.label.replace(" › ", ": ").lstrip("/")}


def _cite(passage: Passage) -> str:
    document = passage.document
    return f"{passage.label or document.id} ({document.url or document.source})"


def _whole(passage: Passage) -> str:
    return f"{_cite(passage)}\n{passage.text}"


def _source_line(context: Context, passage: Passage) -> str:
    """It is part of the answer's own message, so a project's wording is looked up here."""
    for variation in context.domain.responses.get(phrases.SOURCE.response, ()):
        return str(variation.content.get("text", "")).replace("{source}", _cite(passage))
    return phrases.SOURCE.text(context.language, source=_cite(passage))


def _sources(result: "Result", answer: Answer | None) -> list[Source]:
    cited = {each.document.id for each in answer.cited} if answer else set()
    return [
        Source(**asdict(document), score=hit.score, cited=document.id in cited)
        for hit in result.documents
        for document in [hit.passage.document]
        if hit.score >= _CONTEXT_SHARE * result.hits[0].score
    ]


def _passed_over(result: "Result", used: int) -> list[JsonObject]:
    """The runners-up, so that the owner can see why an answer was wrong or missing."""
    return [
        {"title": hit.passage.label, "source": hit.passage.document.source, "score": hit.score}
        for hit in result.documents[used:_EXPLAINED]
        if hit.score
    ]
