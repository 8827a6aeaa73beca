"""Search: BM25 and vectors shortlist passages, which are then read sentence by sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from math import log1p

import numpy as np

from sportello.answers.confidence import Evidence, confidence
from sportello.answers.documents import SENTENCE_END, Document, Passage
from sportello.answers.lexicon import Lexicon
from sportello.answers.question import Question, read_question
from sportello.answers.terms import Analyzer, units_of, words_of
from sportello.answers.vectors import Vectors
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.phrases import base_language
from sportello.text.encoders import Encoders

SHORTLIST = 20
DOCUMENTS = 5
SENTENCE_SHARE = 0.35
VECTOR_SHARE = 0.65
MULTILINGUAL_VECTOR_SHARE = 0.35
"""Small multilingual encoders are weaker than English ones."""
STOPWORD_SHARE = 0.25
"""Without vectors to outvote them, "I want" and "my" would decide: few pages have them."""
_COPY_SHARE = 0.7
_LEAD_WITHOUT_RIVAL = 0.4


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float
    """From 0 to 1. For the best hit, the estimated chance that it answers the question."""


@dataclass(frozen=True, slots=True)
class Result:
    hits: tuple[Hit, ...] = ()
    answerable: bool = False
    evidence: Evidence | None = None
    """What the best hit's score rests on."""
    variants: tuple[Passage, ...] = ()
    """The best hit's section among its like, in the page's order, if the question fits them all."""

    @property
    def documents(self) -> list[Hit]:
        """The best passage of each of the five best documents."""
        best: dict[str, Hit] = {}
        for hit in self.hits:
            best.setdefault(hit.passage.document.id, hit)
        return list(best.values())[:DOCUMENTS]


@dataclass(frozen=True)
class _Candidate:
    passage: Passage
    rank: float
    similarity: float
    heading: set[str]
    sentences: list[set[str]]

    @cached_property
    def terms(self) -> set[str]:
        return self.heading.union(*self.sentences)


class Index:
    def __init__(
        self,
        passages: Sequence[Passage],
        language: str,
        lexicon: Lexicon,
        vectors: Vectors | None,
        threshold: float,
    ) -> None:
        self.passages = passages
        self.language = language
        self.lexicon = lexicon
        self.vectors = vectors
        self.threshold = threshold
        self._analyzer = Analyzer(language)
        numbers: dict[str, int] = {}
        ids = (numbers.setdefault(each.document.id, len(numbers)) for each in passages)
        self._document_of = np.fromiter(ids, dtype=np.int32)

    def search(self, text: str, earlier: str = "") -> Result:
        """`earlier` is the question that `text` follows up, as "and on a Mac?" does."""
        stopword_share = 1.0 if self.vectors else STOPWORD_SHARE
        question = read_question(text, earlier, self._analyzer, self.lexicon, stopword_share)
        if not words_of(question.text):
            return Result()
        in_page_order = self._candidates(question)
        candidates = sorted(in_page_order, key=lambda each: -each.rank)
        best = candidates[0]
        if best.rank <= 0:
            return Result(tuple(Hit(each.passage, 0.0) for each in candidates))
        evidence = _evidence(question, candidates)
        chance = confidence(evidence, has_vectors=self.vectors is not None)
        hits = tuple(
            Hit(each.passage, round(chance * max(each.rank, 0) / best.rank, 6))
            for each in candidates
        )
        is_about_it = bool(question.keywords) and question.is_followed_up_by(best.terms)
        variants = _variants(question, best.passage, in_page_order)
        return Result(hits, is_about_it and chance >= self.threshold, evidence, variants)

    def _candidates(self, question: Question) -> list[_Candidate]:
        lexical = self.lexicon.scores(question.weights)
        share, scores = 0.0, lexical.copy()
        if self.vectors:
            is_english = base_language(self.language) == "en"
            share = VECTOR_SHARE if is_english else MULTILINGUAL_VECTOR_SHARE
            vector = self.vectors.encode(question.text)
            scores = (1 - share) * lexical + share * self.vectors.similarities(vector)
        candidates = []
        for number in self._shortlist(scores):
            passage = self.passages[number]
            heading = self._terms(passage.label)
            sentences = [self._terms(each) | heading for each in SENTENCE_END.split(passage.text)]
            focus = max(map(question.overlap, sentences))
            words = (1 - SENTENCE_SHARE) * float(lexical[number]) + SENTENCE_SHARE * focus
            similarity = self.vectors.similarity(vector, number) if self.vectors else 0.0
            rank = (1 - share) * words + share * similarity
            candidates.append(_Candidate(passage, rank, similarity, heading, sentences))
        return candidates

    def _shortlist(self, scores: np.ndarray) -> list[int]:
        """The best passages, and more if one long document supplied them all."""
        count = min(SHORTLIST, len(scores))
        chosen = sorted(np.argpartition(-scores, count - 1)[:count].tolist())
        while len(seen := np.unique(self._document_of[chosen])) < DOCUMENTS:
            others = np.flatnonzero(~np.isin(self._document_of, seen))
            if not len(others):
                break
            chosen.append(int(others[scores[others].argmax()]))
        return chosen

    def _terms(self, text: str) -> set[str]:
        return set[str]().union(*map(self._analyzer.terms, words_of(text)))

    def to_files(self) -> Files:
        numbers: dict[Document, int] = {}
        passages = [
            (numbers.setdefault(each.document, len(numbers)), each.heading, each.text)
            for each in self.passages
        ]
        about = {"language": self.language, "threshold": self.threshold}
        content = about | {"documents": list(map(astuple, numbers)), "passages": passages}
        vectors = self.vectors.to_files() if self.vectors else {}
        return {"index.json": dumps(content)} | self.lexicon.to_files() | vectors

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> "Index":
        content = loads(files["index.json"])
        documents = [Document(*fields) for fields in content["documents"]]
        passages = [Passage(documents[at], *rest) for at, *rest in content["passages"]]
        lexicon, vectors = Lexicon.from_files(files), Vectors.from_files(files, encoders)
        return cls(passages, content["language"], lexicon, vectors, content["threshold"])


def _evidence(question: Question, ranked: list[_Candidate]) -> Evidence:
    best = ranked[0]
    terms, coverage = best.terms, question.coverage(best.terms)
    return Evidence(
        focus=max(map(question.coverage, best.sentences)),
        heading=question.coverage(best.heading),
        amount=log1p(sum(each.weight * each.credit(terms) for each in question.keywords)),
        lead=coverage**2 * _lead(best, ranked[1:]),
        similarity=best.similarity,
    )


def _variants(question: Question, best: Passage, others: list[_Candidate]) -> tuple[Passage, ...]:
    """Such as "Set up the VPN on Windows" and "… on a Mac", for a question that names no system."""
    own = set(units_of(best.heading))
    sections: dict[str, Passage] = {}
    for other in others:
        if (passage := other.passage).document != best.document:
            continue
        theirs = set(units_of(passage.heading))
        is_alike = 2 * len(own & theirs) >= len(own | theirs)
        if is_alike and all(keyword.credit(other.heading) for keyword in question.keywords):
            sections.setdefault(passage.heading, passage)
    return tuple(sections.values()) if best.heading in sections and len(sections) > 1 else ()


def _lead(best: _Candidate, others: list[_Candidate]) -> float:
    """A copy of the passage, as in a page that is also kept as a PDF, is no rival."""
    for other in others:
        is_copy = len(best.terms & other.terms) > _COPY_SHARE * len(best.terms | other.terms)
        if other.passage.document != best.passage.document and not is_copy:
            return 1 - max(other.rank, 0) / best.rank
    return _LEAD_WITHOUT_RIVAL
