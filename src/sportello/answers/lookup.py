"""What a message asks of the pages, given the conversation: a question, a follow-up or a button."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from sportello.answers.courtesy import says_only
from sportello.answers.documents import Passage
from sportello.answers.follow_up import (
    has_pronoun,
    is_follow_up,
    recent_topic,
    recent_values,
    with_subject,
)
from sportello.answers.terms import words_of
from sportello.core.tracker import Tracker
from sportello.languages import pattern

if TYPE_CHECKING:
    from sportello.answers.index import Index, Result

_ASKING = re.compile(pattern("answers", "asking"), re.I)
_OWN_CASE = re.compile(pattern("answers", "own_case"), re.I)
"""No page knows "where is my order?", however well it fits."""
_SURE = 0.8
"""The chance of being right from which an answer comes before any task."""
_WHOLLY = 0.99
_VALUES_TRIED = 2


class Search(NamedTuple):
    result: "Result"
    text: str
    earlier: str = ""

    @property
    def question(self) -> str:
        return f"{self.earlier} {self.text}".strip()


def key_of(passage: Passage) -> list[str | int]:
    """Names a passage in a conversation's events, where it may outlive the model."""
    content = f"{passage.label}\n{passage.text}".encode(errors="replace")
    return [passage.document.id, crc32(content)]


class Lookup:
    def __init__(self, index: "Index") -> None:
        self.index = index
        # The turn asks whether there is an answer just before it asks for it.
        self._search = lru_cache(maxsize=32)(index.search)

    def pressed(self, text: str, tracker: Tracker) -> Passage | None:
        """The passage behind one of the last reply's buttons. A yes takes a single offer."""
        topic = recent_topic(tracker)
        choices = {(*words_of(said),): key for said, key in topic.get("choices", {}).items()}
        key = choices.get((*words_of(text),))
        # If a task has asked something since, the yes is meant for that.
        is_open = topic.get("is_offer") and recent_topic(tracker, replies=1)
        if is_open and len(choices) == 1 and says_only("yes", text):
            [key] = choices.values()
        page = self.index.pages.get(key[0], ()) if key else ()
        return next((each for each in page if key_of(each) == key), None)

    async def search(self, text: str, tracker: Tracker) -> Search:
        """In a thread, since the models take a tenth of a second or more."""
        topic = recent_topic(tracker) if is_follow_up(text) else {}
        values = filter(self.index.mentions, recent_values(tracker) if has_pronoun(text) else ())
        subjects = list(islice(values, _VALUES_TRIED))
        earlier, last = str(topic.get("question", "")), topic.get("passage")
        return await asyncio.to_thread(self._in_context, text, earlier, last, subjects)

    async def is_sure(self, text: str, tracker: Tracker, requests: Sequence[str]) -> bool:
        """Whether it asks what the pages surely answer. Most messages cost no search."""
        if _OWN_CASE.search(text):
            return False
        goes_on = is_follow_up(text) and text.endswith(("?", "？"))
        asks = _ASKING.search(text) or (goes_on and "question" in recent_topic(tracker))
        shared, new = (set(), set()) if asks else self._beside(text, requests)
        if not (asks or new):
            return False
        search = await self.search(text, tracker)
        if not search.result.answerable:
            return False
        is_clear = search.question != text or search.result.hits[0].score >= _SURE
        if asks or not is_clear:
            return is_clear
        best = search.result.candidates[0]
        # A request may well name a row of a price list, but not a column too.
        columns = self.index.keywords(" ".join(each.header for each in best.statements))
        is_beside = bool(new & columns) if best.has_table else len(shared) <= 1
        return is_beside and best.question.coverage(best.terms) > _WHOLLY

    def _beside(self, text: str, requests: Sequence[str]) -> tuple[set[str], set[str]]:
        """The words that it shares with a task's examples, and the rest, if the pages have all."""
        if not (requests and self.index.mentions(text)):
            return set(), set()
        own, taught = self.index.keywords(text), self.index.keywords(" ".join(requests))
        return own & taught, own - taught

    def _in_context(
        self, text: str, earlier: str, last: list[str | int] | None, subjects: list[str]
    ) -> Search:
        alone = self._search(text)
        keywords = len(alone.candidates[0].question.keywords) if alone.candidates else 0
        leans_back = has_pronoun(text) and keywords <= 1
        if earlier:
            result = self._search(text, earlier, str(last[0]) if last else "")
            # "How much is it?" adds no word to search by, and must not just repeat the answer.
            is_repeat = result.answerable and key_of(result.hits[0].passage) == last
            if result.answerable and (keywords or not is_repeat):
                return Search(result, text, earlier)
            # After the VPN, "and on an iPhone?" is not about the Wi-Fi's section on iPhones.
            is_fragment = keywords <= 1 + has_pronoun(text)
            is_lost = leans_back or (is_fragment and not _names_its_page(alone))
            alone = result if is_lost and result.outcome != "refuse" else alone
        for question in (with_subject(text, each) for each in subjects if leans_back):
            if (result := self._search(question)).answerable:
                return Search(result, question)
        # "How much does it cost?" is about what came before, not about the only page with a price.
        is_guess = alone.answerable and earlier and (leans_back or not keywords)
        return Search(replace(alone, outcome="offer") if is_guess else alone, text)


def _names_its_page(result: "Result") -> bool:
    if not result.answerable:
        return False
    best = result.candidates[0]
    return best.question.coverage(best.analyzer.terms_in(best.passage.document.title)) > 0
