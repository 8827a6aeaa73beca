"""`action_answer`: search, then answer, offer or refuse, and say where an answer came from."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from sportello.answers import phrases
from sportello.answers.documents import Passage
from sportello.answers.follow_up import recent_topic
from sportello.answers.lookup import Lookup, Search, key_of
from sportello.answers.settings import AnswerSettings
from sportello.core.action import Context
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.phrases import Phrase
from sportello.core.tool import Tool
from sportello.core.turn import Source, Turn

if TYPE_CHECKING:
    from sportello.answers.generation import Generator
    from sportello.answers.index import Index, Result

_CONTEXT_SHARE = 0.05
"""A passage goes to the model if it scores at least this share of the best one."""
_EXPLAINED = 3
_MOST_VARIANTS = 5
_LONGEST_TITLE = 80


class Checked(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def refusal(self) -> Phrase | None: ...


class OutputGuards(Protocol):
    async def __call__(self, text: str, turn: Turn, sources: Sequence[str]) -> Checked: ...


@dataclass(frozen=True)
class Answer:
    text: str
    cited: Sequence[Passage]
    grounds: Sequence[str] = field(default_factory=list)
    """Everything that the answer may draw links and numbers from."""
    choices: Mapping[str, Passage] = field(default_factory=dict)
    """By their buttons' titles."""
    is_verbatim: bool = False


class Answerer:
    def __init__(
        self, lookup: Lookup | None, settings: AnswerSettings, generator: "Generator | None"
    ) -> None:
        self._lookup, self._settings, self._generator = lookup, settings, generator

    async def show(self, context: Context, passage: Passage, check: OutputGuards) -> None:
        """The whole passage that a button stands for."""
        assert self._lookup is not None
        passage = _public(self._lookup.index, passage)
        detail = {"query": context.text, "answerable": True, "outcome": "answer"}
        context.turn.note("search", "documents").detail |= detail
        context.turn.sources = [Source(**asdict(passage.document), score=1.0, cited=True)]
        answer = _quotation(context, self._lookup.index, passage, passage.text)
        question = recent_topic(context.tracker).get("question") or passage.label
        await _deliver(context, answer, question, check)

    async def answer(
        self, context: Context, tools: Mapping[str, Tool], check: OutputGuards
    ) -> None:
        turn, text = context.turn, _understood_text(context)
        with turn.step("search", "documents") as step:
            search = await self._lookup.search(text, context.tracker) if self._lookup else None
        if self._lookup and search:
            search = search._replace(result=_with_public_hits(self._lookup.index, search.result))
        result = search.result if search else None
        is_found = result is not None and result.answerable
        step.detail |= {
            "query": search.question if search else text,
            "answerable": is_found,
            "outcome": result.outcome if result else "refuse",
        }
        answer = await self._compose(context, search, tools)
        turn.sources = _sources(result, answer) if result and is_found else []
        if self._lookup and result:
            step.detail |= _explained(self._lookup.index, result, len(turn.sources))
        if answer:
            await _deliver(
                context, answer, (search.earlier or search.text) if search else text, check
            )
            return
        turn.outcome, turn.fell_back = "generated", True
        if self._lookup and result and result.outcome == "offer":
            offers = (_public(self._lookup.index, each) for each in result.offers)
            await self._offer(context, offers, result.missing, check)
        else:
            self._decline(context, result.missing if result else "")
        turn.generated = context.messages[-1].get("text")

    async def _compose(
        self, context: Context, search: Search | None, tools: Mapping[str, Tool]
    ) -> Answer | None:
        hits = search.result.hits if search and search.result.answerable else ()
        is_written = bool(hits) and hits[0].passage.document.is_written_answer
        if self._generator and (hits or tools) and not is_written:
            question = search.question if search else _understood_text(context)
            close = (hit.passage for hit in hits if hit.score >= _CONTEXT_SHARE * hits[0].score)
            passages = list(dict.fromkeys(close))[: self._generator.settings.passages]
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
        if not (self._lookup and search and hits):
            return None
        index = self._lookup.index
        first, *others = index.variants(search.result)
        is_best = first is hits[0].passage
        text = await asyncio.to_thread(index.excerpt, search.result) if is_best else first.text
        return _quotation(context, index, first, text, others[:_MOST_VARIANTS])

    async def _offer(
        self, context: Context, offers: Iterable[Passage], missing: str, check: OutputGuards
    ) -> None:
        choices = _titled(list(dict.fromkeys(offers)))
        titles = "\n".join(choices)
        if (await check(titles, context.turn, [titles])).text != titles:
            self._decline(context, missing)
            return
        phrase = phrases.NOT_SURE_ABOUT if missing else phrases.NOT_SURE
        phrase.say(context, _buttons(choices), subject=missing)
        context.messages[-1]["topic"] = {"choices": _keys(choices), "is_offer": True}

    def _decline(self, context: Context, subject: str) -> None:
        contact = self._settings.contact
        wordings = [
            (phrases.NOTHING_ABOUT_CONTACT, subject and contact),
            (phrases.NOTHING_ABOUT, subject),
            (phrases.NO_ANSWER_CONTACT, contact),
            (phrases.NO_ANSWER, True),
        ]
        fitting = [phrase for phrase, fits in wordings if fits]
        own = (each for each in fitting if each.response in context.domain.responses)
        next(own, fitting[0]).say(context, contact=contact or "", subject=subject)


async def _deliver(context: Context, answer: Answer, question: str, check: OutputGuards) -> None:
    context.turn.outcome, context.turn.generated = "generated", answer.text
    checked = await check(answer.text, context.turn, answer.grounds)
    if checked.refusal:
        checked.refusal.say(context)
        return
    topic: JsonObject = {"question": question, "choices": _keys(answer.choices)}
    topic |= {"passage": key_of(answer.cited[0])} if answer.cited else {}
    style = {"verbatim": True} if answer.is_verbatim else {}
    context.say(checked.text, topic=topic, buttons=_buttons(answer.choices), **style)


def _public(index: "Index", passage: Passage) -> Passage:
    """A written answer's first row has the editor's question. The others have visitors' own
    words, which lead to the answer but are for nobody else to read."""
    if not passage.document.is_verbatim:
        return passage
    return next(each for each in index.pages[passage.document.id] if each.text == passage.text)


def _with_public_hits(index: "Index", result: "Result") -> "Result":
    hits = (replace(hit, passage=_public(index, hit.passage)) for hit in result.hits)
    return replace(result, hits=tuple(hits))


def _quotation(
    context: Context, index: "Index", passage: Passage, text: str, others: Sequence[Passage] = ()
) -> Answer:
    """Under its heading and above its source, with a button if the section says more."""
    section = index.section(passage)
    if passage.document.is_written_answer:
        text = "\n\n".join(each.text for each in section)
        cited = [_public(index, passage)]
        return Answer(text, cited, [text], is_verbatim=passage.document.is_verbatim)
    rest = section[section.index(passage) :]
    unsaid = [each for each in rest if "".join(each.text.split()) not in "".join(text.split())]
    label = phrases.SHOW_MORE.worded(context)
    choices = _titled(others) | ({label: unsaid[0]} if unsaid else {})
    heading = passage.heading.rpartition(" › ")[2] or passage.document.title
    source = phrases.SOURCE.worded(context, source=_cite(passage))
    parts = (heading and f"**{heading}**", text, source)
    grounds = [f"{_cite(passage)}\n{text}"]
    return Answer("\n\n".join(filter(None, parts)), [passage], grounds, choices)


def _understood_text(context: Context) -> str:
    """What a guard masked stays away from the model, even where the owner stores it unmasked."""
    message = context.tracker.latest_message
    return str((message and message.parse_data.get("text")) or context.text)


def _titled(passages: Sequence[Passage]) -> dict[str, Passage]:
    """By their headings; or, where those are alike, with their pages or their first words."""
    ways = (
        [each.heading.rpartition(" › ")[2] or each.document.title for each in passages],
        [each.label.replace(" › ", ": ") for each in passages],
        [f"{each.label}: {each.text}" for each in passages],
    )
    short = [[_clipped(title) for title in way] for way in ways]
    titles = next((each for each in short if len({*each} - {""}) == len(passages)), short[-1])
    return dict(zip(titles, passages, strict=True))


def _clipped(title: str) -> str:
    """A payload that began with a slash would be taken for an intent."""
    title = " ".join(title.split()).lstrip("/")
    return title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…"


def _buttons(choices: Mapping[str, Passage]) -> list[JsonObject]:
    return [{"title": title, "payload": title} for title in choices]


def _keys(choices: Mapping[str, Passage]) -> JsonObject:
    return {title: key_of(passage) for title, passage in choices.items()}


def _cite(passage: Passage) -> str:
    document = passage.document
    if document.is_written_answer:
        return document.title
    return f"{passage.label or document.id} ({document.url or document.source})"


def _whole(passage: Passage) -> str:
    return f"{_cite(passage)}\n{passage.text}"


def _sources(result: "Result", answer: Answer | None) -> list[Source]:
    cited = {each.document.id for each in answer.cited} if answer else set()
    return [
        Source(**asdict(document), score=hit.score, cited=document.id in cited)
        for hit in result.documents
        for document in [hit.passage.document]
        if hit.score >= _CONTEXT_SHARE * result.hits[0].score
    ]


def _explained(index: "Index", result: "Result", used: int) -> JsonObject:
    """With the runners-up, so that the owner can see why an answer was wrong or missing."""
    passed_over = [
        {"title": hit.passage.label, "source": hit.passage.document.source, "score": hit.score}
        for hit in result.documents[used:_EXPLAINED]
        if hit.score
    ]
    detail: JsonObject = {"passed_over": passed_over}
    if result.hits:
        detail |= {"score": result.hits[0].score, "threshold": index.thresholds.answer}
    return detail | ({"missing": result.missing} if result.missing else {})
