"""The passages that were found for a question, and their order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from sportello.answers.documents import FAQ, Passage
from sportello.answers.question import Question
from sportello.answers.statements import Statement, statements_of
from sportello.answers.terms import Analyzer, units_of
from sportello.answers.weights import weighed

if TYPE_CHECKING:
    from sportello.answers.reranker import Reranker
    from sportello.text.transformer import Score

SHORTLIST = 20
_WINDOW_BYTES = 520
"""Of a passage, the reranker reads the statements that match best, up to this size."""
_RERANKED = range(3, 11)
_HOPELESS = 4.0
"""A candidate this far behind the first, in log-odds, is not worth the reranker's time."""
_COPY_SHARE = 0.7


class Signals(NamedTuple):
    words: float
    """BM25, as a share of the highest possible."""
    statement: float
    """The share of the question's terms in the best statement and its headings."""
    text: float
    """The similarity of the vectors of the question and the passage."""
    label: float
    """The same for its title and headings."""
    relevance: float
    """The reranker's log-odds, in tens."""


@dataclass(eq=False)
class Candidate:
    passage: Passage
    question: Question
    analyzer: Analyzer
    words: float
    text: float = 0.0
    label: float = 0.0
    reading: "Score | None" = None
    rank: float = 0.0
    """Differences between candidates are log-odds."""

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.passage.text)

    @cached_property
    def heading_terms(self) -> set[str]:
        return self.analyzer.terms_in(self.passage.label)

    @cached_property
    def statement_terms(self) -> list[set[str]]:
        """Each statement is read with its headings."""
        own = (self.analyzer.terms_in(each.text) for each in self.statements)
        return [terms | self.heading_terms for terms in own]

    @cached_property
    def terms(self) -> set[str]:
        return self.heading_terms.union(*self.statement_terms)

    @cached_property
    def overlaps(self) -> list[float]:
        return [self.question.overlap(terms) for terms in self.statement_terms]

    @cached_property
    def window(self) -> str:
        chosen: list[int] = []
        room = _WINDOW_BYTES
        for number in sorted(range(len(self.statements)), key=lambda at: -self.overlaps[at]):
            if (size := len(self.statements[number].text.encode())) <= room or not chosen:
                chosen.append(number)
                room -= size
        return self.under_label(*(self.statements[at].text for at in sorted(chosen)))

    @property
    def is_faq(self) -> bool:
        """Its heading is itself a question."""
        return self.passage.document.type == FAQ or self.passage.label.endswith(("?", "？"))

    @property
    def has_table(self) -> bool:
        return any(each.kind == "row" for each in self.statements)

    @property
    def signals(self) -> Signals:
        relevance = self.reading.log_odds / 10 if self.reading else 0.0
        return Signals(self.words, max(self.overlaps), self.text, self.label, relevance)

    def under_label(self, *texts: str) -> str:
        return " ".join([f"{self.passage.label}.", *texts])

    def is_copy_of(self, other: "Candidate") -> bool:
        """As when a page is also kept as a PDF, or an answer stands under several questions."""
        is_alike = len(self.terms & other.terms) > _COPY_SHARE * len(self.terms | other.terms)
        is_same_answer = self.passage.document.is_written_answer and (
            self.passage.text == other.passage.text
        )
        return is_alike or is_same_answer


def faq_share(candidates: Sequence[Candidate]) -> float:
    return sum(each.is_faq for each in candidates) / len(candidates)


def like_sections(candidates: Sequence[Candidate], within: float = inf) -> list[Candidate]:
    """The other sections of the first's page whose headings share most of their words with its."""
    best, found = candidates[0], dict[str, Candidate]()
    own = set(units_of(best.passage.heading))
    for each in candidates:
        theirs = set(units_of(each.passage.heading))
        is_alike = 2 * len(own & theirs) >= len(own | theirs)
        is_other = each.passage.heading != best.passage.heading
        if is_alike and is_other and each.passage.document == best.passage.document:
            found.setdefault(each.passage.heading, each)
    return [each for each in found.values() if best.rank - each.rank < within]


def ranked(candidates: Sequence[Candidate], stage: str, faq: float) -> list[Candidate]:
    """An FAQ has its own weights: its headings count for more, and the reranker for less."""
    for each in candidates:
        as_faq, as_page = (weighed(model, stage, each.signals) for model in ("faq", "page"))
        each.rank = faq * as_faq + (1 - faq) * as_page
    return sorted(candidates, key=lambda each: -each.rank)


def reranked(
    candidates: list[Candidate], reranker: "Reranker", stage: str, faq: float
) -> list[Candidate]:
    """The closer the race, the more candidates are read. The others follow in their old order."""
    hopeful = sum(each.rank > candidates[0].rank - _HOPELESS for each in candidates)
    count = min(max(hopeful, _RERANKED[0]), _RERANKED[-1])
    read, others = candidates[:count], candidates[count:]
    readings = reranker.read_all(read[0].question.text, [each.window for each in read])
    for each, reading in zip(read, readings, strict=True):
        each.reading = reading
    last_before = read[-1].rank
    read = ranked(read, stage, faq)
    for each in others:
        each.rank += read[-1].rank - last_before
    return read + others
