"""Search: find by words and vectors, rank, and decide whether to answer, to offer or to refuse."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from itertools import islice
from math import exp
from typing import Literal, NamedTuple

import numpy as np

from sportello.answers.confidence import (
    LIKELY_GAP,
    Evidence,
    evidence_for,
    missing_subject,
    verified,
)
from sportello.answers.courtesy import courteous_reply
from sportello.answers.documents import Document, Passage
from sportello.answers.excerpts import excerpt
from sportello.answers.lexicon import Lexicon
from sportello.answers.question import Question, read_question
from sportello.answers.ranking import (
    SHORTLIST,
    Candidate,
    faq_share,
    like_sections,
    ranked,
    reranked,
)
from sportello.answers.reranker import Reranker
from sportello.answers.terms import LITTLE_CHARACTERS, Analyzer, units_of, words_of
from sportello.answers.vectors import Vectors
from sportello.answers.weights import chance
from sportello.core.jsontext import Files, dumps, loads
from sportello.languages import base_language
from sportello.text.arrays import Floats, Integers
from sportello.text.encoders import Encoders
from sportello.text.hub import MULTILINGUAL_ENCODER

Outcome = Literal["answer", "offer", "refuse"]

DOCUMENTS = 5
OFFERS = 3
_LONGLIST = 100
_SURELY_OFF_TOPIC, _SURELY_RIGHT = 0.04, 0.95
"""Outside these chances a question is not doubtful, and the reranker is spared."""
_TIE = 2.0
"""In log-odds: like sections that are ranked this close were not told apart."""
_PLAIN_STRANGER = -2.0
"""The verifier is this sure that the subject is in no page: no lead makes up for that."""
_NAMED = -1.0
"""From here on, an offer says which word found nothing."""
_ARBITRARY = 0.25
"""The highest chance of a passage that was picked without regard to what was asked."""
_NARROWING = 0.8
"""The share of a follow-up's own words that a passage must have to take it up."""


class Thresholds(NamedTuple):
    answer: float = 0.67
    offer: float = 0.5

    def outcome(self, right: float, on_topic: float) -> Outcome:
        return "answer" if right >= self.answer else "offer" if on_topic > self.offer else "refuse"


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float
    """From 0 to 1. For the best hit, the estimated chance that it answers the question."""


@dataclass(frozen=True, slots=True)
class Result:
    hits: tuple[Hit, ...] = ()
    outcome: Outcome = "refuse"
    on_topic: float = 0.0
    """The estimated chance that the pages cover the question's subject."""
    evidence: Evidence | None = None
    """What both chances rest on."""
    stage: str = ""
    """Which signals there were: the key of their weights."""
    missing: str = ""
    """The question's subject, if no page has it."""
    candidates: Sequence[Candidate] = field(default=(), compare=False, repr=False)

    @property
    def answerable(self) -> bool:
        return self.outcome == "answer"

    @property
    def documents(self) -> list[Hit]:
        """The best passage of each of the five best documents."""
        best: dict[str, Hit] = {}
        for hit in self.hits:
            best.setdefault(hit.passage.document.id, hit)
        return list(best.values())[:DOCUMENTS]

    @property
    def offers(self) -> list[Passage]:
        """The closest sections, without copies."""
        return [each.passage for each in islice(_distinct(self.candidates), OFFERS)]


class Index:
    def __init__(
        self,
        passages: Sequence[Passage],
        language: str,
        lexicon: Lexicon,
        vectors: Vectors | None = None,
        reranker: Reranker | None = None,
    ) -> None:
        self.passages = passages
        self.language = language
        self.lexicon = lexicon
        self.vectors = vectors
        self.reranker = reranker
        self.thresholds = Thresholds()
        self._analyzer = Analyzer(language)
        numbers: dict[str, int] = {}
        ids = (numbers.setdefault(each.document.id, len(numbers)) for each in passages)
        self._document_of = np.fromiter(ids, dtype=np.int32)

    def search(self, text: str, earlier: str = "", last_page: str = "") -> Result:
        """`text` may follow up the question `earlier`, which the document `last_page` answered."""
        is_word = self.vectors.encoder.knows if self.vectors else None
        question = read_question(text, earlier, self._analyzer, self.lexicon, is_word)
        if not words_of(question.text):
            return Result()
        found = self._find(question)
        faq = faq_share(found)
        candidates = ranked(found, self._stage(question, is_reranked=False), faq)
        result = self._decide(candidates, faq)
        if courteous_reply(text):
            return replace(result, outcome="refuse")
        if written := self._written_answers.get(" ".join(words_of(text))):
            return _settled(result, Candidate(written, question, self._analyzer, 1.0), 1.0)
        best = candidates[0]
        if best.passage.document.id == last_page and _new_coverage(best) >= _NARROWING:
            return _settled(result, best, max(result.hits[0].score, self.thresholds.answer))
        if self.reranker and _is_doubtful(result):
            stage = self._stage(question, is_reranked=True)
            result = self._decide(reranked(candidates, self.reranker, stage, faq), faq)
        return result

    def excerpt(self, result: Result) -> str:
        """What to quote of the best hit."""
        best = result.candidates[0]
        return excerpt(best, self.section(best.passage), self.reranker)

    def section(self, passage: Passage) -> list[Passage]:
        """The passages that one heading's text was cut into."""
        return [each for each in self.page(passage.document) if each.heading == passage.heading]

    def page(self, document: Document) -> list[Passage]:
        return [each for each in self.pages[document.id] if each.document == document]

    def variants(self, result: Result) -> list[Passage]:
        """The section to quote and its like, if the question does not choose among them.

        Such as "Set up the VPN on Windows" and "… on a Mac". If it fits all their headings
        wholly, they are in the page's order.
        """
        best = result.candidates[0]
        keywords = best.question.keywords
        fitting = {
            each.passage
            for each in (best, *like_sections(result.candidates))
            if all(keyword.credit(each.heading_terms) for keyword in keywords)
        }
        if best.passage in fitting:
            return [each for each in self.page(best.passage.document) if each in fitting]
        return [each.passage for each in (best, *like_sections(result.candidates, _TIE))]

    def mentions(self, text: str) -> bool:
        """Whether the pages have all the text's keywords, as they are spelt."""
        terms = self.keywords(text)
        return any(map(str.isalpha, terms)) and all(term in self.lexicon for term in terms)

    def keywords(self, text: str) -> set[str]:
        """Their stems, or the characters of unspaced script."""
        units = units_of(" ".join(self._analyzer.question_words(text)))
        words = (e for e in units if not (self._analyzer.is_stopword(e) or e in LITTLE_CHARACTERS))
        return {self._analyzer.terms(word)[0] for word in words}

    @cached_property
    def pages(self) -> dict[str, list[Passage]]:
        """By their documents' ids."""
        pages: dict[str, list[Passage]] = {}
        for passage in self.passages:
            pages.setdefault(passage.document.id, []).append(passage)
        return pages

    @cached_property
    def _written_answers(self) -> dict[str, Passage]:
        written = (each for each in reversed(self.passages) if each.document.is_written_answer)
        return {" ".join(words_of(each.document.title)): each for each in written}

    def _stage(self, question: Question, *, is_reranked: bool) -> str:
        if not self.vectors:
            return "words"
        is_english = base_language(self.language) == "en"
        if is_english and self.vectors.encoder.name != MULTILINGUAL_ENCODER:
            models = "english"
        else:
            models = "translating" if question.is_foreign else "multilingual"
        return f"{models} {'reranked' if is_reranked else 'vectors'}"

    def _find(self, question: Question) -> list[Candidate]:
        words = self.lexicon.scores(question.weights)
        texts, labels = np.zeros_like(words), np.zeros_like(words)
        scores = words
        if self.vectors:
            vector = self.vectors.encode(question.text)
            texts = self.vectors.similarities(vector)
            scores = words + texts
            close = _highest(scores, _LONGLIST)
            labels[close] = self.vectors.label_similarities(vector, close)
            scores = scores + labels.clip(0) / 2
        return [
            Candidate(
                self.passages[at],
                question,
                self._analyzer,
                float(words[at]),
                float(texts[at]),
                float(labels[at]),
            )
            for at in self._shortlist(scores)
        ]

    def _shortlist(self, scores: Floats) -> list[int]:
        """The best passages, and more if one long document supplied them all."""
        chosen: list[int] = sorted(_highest(scores, SHORTLIST).tolist())
        while len(seen := np.unique(self._document_of[chosen])) < DOCUMENTS:
            others = np.flatnonzero(~np.isin(self._document_of, seen))
            if not len(others):
                break
            chosen.append(int(others[scores[others].argmax()]))
        return chosen

    def _decide(self, candidates: list[Candidate], faq: float) -> Result:
        best, question = candidates[0], candidates[0].question
        evidence, gaps = evidence_for(candidates, self.lexicon, faq), []
        if self.reranker and best.reading:
            evidence = verified(evidence, best, self.lexicon, self.reranker)
            gaps = self.reranker.gaps(best.reading)
        stage = self._stage(question, is_reranked=best.reading is not None)
        right, on_topic = (chance(model, stage, evidence) for model in ("right", "on_topic"))
        has_gap = any(each.log_odds >= LIKELY_GAP for each in gaps)
        # Neither may "and pizza?" repeat the last answer, nor an iPhone get the steps for Windows.
        is_ignored = 0 <= _new_coverage(best) < 0.5 and (has_gap or not gaps)
        is_ignored |= _adds_only_absent_words(best) and (has_gap or best.has_table)
        is_vetoed = is_ignored or evidence.no_stranger <= _PLAIN_STRANGER
        if is_vetoed or (has_gap and like_sections(candidates, _TIE)):
            right = min(right, _ARBITRARY)
        if not question.keywords or not (best.words or self.vectors):
            right = on_topic = 0.0
        outcome = self.thresholds.outcome(right, on_topic) if right else "refuse"
        hits = (
            Hit(each.passage, round(right * exp(each.rank - best.rank), 6)) for each in candidates
        )
        # An unknown word in a question that the pages may answer is often just a synonym.
        may_name = outcome == "refuse" or (outcome == "offer" and evidence.no_stranger <= _NAMED)
        may_name = may_name and not question.is_foreign
        missing = missing_subject(best, self.lexicon, gaps) if may_name else ""
        return Result(tuple(hits), outcome, on_topic, evidence, stage, missing, candidates)

    def to_files(self) -> Files:
        numbers: dict[Document, int] = {}
        passages = [
            (numbers.setdefault(each.document, len(numbers)), each.heading, each.text)
            for each in self.passages
        ]
        content = {
            "language": self.language,
            "threshold": self.thresholds.answer,
            "offer_threshold": self.thresholds.offer,
            "reranker": self.reranker and self.reranker.name,
            "documents": list(map(astuple, numbers)),
            "passages": passages,
        }
        vectors = self.vectors.to_files() if self.vectors else {}
        return {"index.json": dumps(content)} | self.lexicon.to_files() | vectors

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> "Index":
        content = loads(files["index.json"])
        documents = [Document(*fields) for fields in content["documents"]]
        passages = [Passage(documents[at], *rest) for at, *rest in content["passages"]]
        lexicon, vectors = Lexicon.from_files(files), Vectors.from_files(files, encoders)
        name = content.get("reranker")  # Format 1 has neither this nor the second threshold.
        reranker = Reranker(encoders.transformer(name)) if name else None
        index = cls(passages, content["language"], lexicon, vectors, reranker)
        offer = content.get("offer_threshold", index.thresholds.offer)
        index.thresholds = Thresholds(content["threshold"], offer)
        return index


def _highest(scores: Floats, count: int) -> Integers:
    count = min(count, len(scores))
    return np.argpartition(-scores, count - 1)[:count]


def _new_coverage(candidate: Candidate) -> float:
    """Negative for a question that follows up none."""
    share = candidate.question.new_coverage(candidate.terms)
    return -1.0 if share is None else share


def _adds_only_absent_words(candidate: Candidate) -> bool:
    """However like "dermatology" "and neurology?" is spelt, or "iPhone" like "phone"."""
    new = (each for each in candidate.question.keywords if each.is_new)
    is_absent = all(each.credit(candidate.terms) < _NARROWING for each in new)
    return _new_coverage(candidate) >= 0 and is_absent


def _is_doubtful(result: Result) -> bool:
    """A near miss can look sure to words and vectors, but it leaves a word unmatched."""
    is_covered = result.evidence is not None and result.evidence.focus > 0.99
    is_sure = is_covered and result.hits[0].score >= _SURELY_RIGHT
    return not is_sure and result.on_topic >= _SURELY_OFF_TOPIC


def _settled(result: Result, best: Candidate, score: float) -> Result:
    others = [each for each in result.candidates if each.passage is not best.passage]
    hits = [each for each in result.hits if each.passage is not best.passage]
    return replace(
        result,
        hits=(Hit(best.passage, score), *hits),
        outcome="answer",
        missing="",
        candidates=[best, *others],
    )


def _distinct(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    seen: list[Candidate] = []
    for each in candidates:
        section = (each.passage.document, each.passage.heading)
        if not any(
            each.is_copy_of(other) or section == (other.passage.document, other.passage.heading)
            for other in seen
        ):
            seen.append(each)
            yield each
