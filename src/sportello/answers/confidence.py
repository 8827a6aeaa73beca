"""What speaks for the best passage, in signs that mean the same in any corpus."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from math import exp, log1p
from typing import TYPE_CHECKING, NamedTuple

from sportello.answers.lexicon import Lexicon
from sportello.answers.question import Keyword
from sportello.answers.ranking import SHORTLIST, Candidate, like_sections
from sportello.answers.statements import cells_of
from sportello.answers.terms import is_unspaced
from sportello.text.tokens import Token, fold, tokenize

if TYPE_CHECKING:
    from sportello.answers.reranker import Gap, Reranker

_LEAD_WITHOUT_RIVAL = 3.0
_USUAL_GAP = -1.0
"""Stands in for the verifier with a reranker that has none."""
LIKELY_GAP = -0.5
_LONGEST_SUBJECT = 40


class Evidence(NamedTuple):
    """Each sign is larger when the passage is likelier to answer."""

    focus: float
    """The share of the question's keywords in the passage's best statement and its headings."""
    heading: float
    """The share that its title and headings hold."""
    amount: float
    """How much was matched, on a logarithmic scale: five rare words prove more than one."""
    known: float
    """The share of the keywords that any page has."""
    lead: float
    """How far ahead of the next document it is."""
    covering_lead: float
    """The same, in so far as it covers the question."""
    section: float
    """Negative if other sections of its page fit as well, and none covers the question."""
    row: float
    """Positive if the question names a row of its table; negative if it may ask for another."""
    similarity: float
    faq_similarity: float
    """To its heading, among pages whose headings are questions."""
    prominence: float
    """How much closer its vectors are than the usual candidate's. Off topic, all are alike."""
    relevance: float = 0.0
    """The reranker's log-odds."""
    no_gap: float = 0.0
    """The verifier's log-odds that no word of the question names something that it lacks."""
    no_stranger: float = 0.0
    """Negative if the verifier suspects a word that no page has."""
    no_hindrance: float = 0.0
    """Negative if the reranker likes it better without the question's unmatched words."""


def evidence_for(candidates: Sequence[Candidate], lexicon: Lexicon, faq: float) -> Evidence:
    best, *others = candidates
    question, document = best.question, best.passage.document
    coverage = question.coverage(best.terms)
    sections = [each for each in others if each.passage.document == document]
    sections = [each for each in sections if each.passage.label != best.passage.label]
    sibling = next(iter(sections), None)
    # Where one file holds everything, its sections on other subjects stand for the other pages.
    alike = {each.passage.heading for each in like_sections(candidates)}
    pages = (each for each in others if each.passage.document != document)
    rivals = chain(pages, (each for each in sections if each.passage.heading not in alike))
    rival = next((each for each in rivals if not each.is_copy_of(best)), None)
    lead = log1p(best.rank - rival.rank if rival else _LEAD_WITHOUT_RIVAL)
    total = sum(each.weight for each in question.keywords) or 1
    usual = sum(each.text + each.label for each in candidates) / max(len(candidates), SHORTLIST)
    return Evidence(
        focus=max(map(question.coverage, best.statement_terms)),
        heading=question.coverage(best.heading_terms),
        amount=log1p(coverage * total),
        known=sum(each.weight for each in question.keywords if _is_known(each, lexicon)) / total,
        lead=lead,
        covering_lead=lead * coverage,
        section=(coverage - 1) * exp((sibling.rank - best.rank) / 2) if sibling else 0.0,
        row=_row(best, coverage),
        similarity=max(best.text, (best.text + best.label) / 2),
        faq_similarity=faq * best.label,
        prominence=best.text + best.label - usual,
    )


def verified(
    evidence: Evidence, best: Candidate, lexicon: Lexicon, reranker: "Reranker"
) -> Evidence:
    assert best.reading is not None
    relevance, question = best.reading.log_odds, best.question
    gaps = reranker.gaps(best.reading)
    strangers = (_gap_at(gaps, each.start, each.end) for each in _unknown_words(best, lexicon))
    unmatched = {each.term for each in question.keywords if each.credit(best.terms) < 0.5}
    rest = question.text
    for word in reversed(list(_words_among(unmatched, best))):
        rest = rest[: word.start] + rest[word.end :].removeprefix(" ")
    gain = reranker.read(rest, best.window).log_odds - relevance if rest != question.text else 0
    return evidence._replace(
        relevance=relevance,
        no_gap=-max((each.log_odds for each in gaps), default=_USUAL_GAP),
        no_stranger=LIKELY_GAP - max([LIKELY_GAP, *strangers]),
        no_hindrance=-min(max(gain, 0), 9),
    )


def missing_subject(best: Candidate, lexicon: Lexicon, gaps: Sequence["Gap"]) -> str:
    """The words of the question that name what no page has, if it is clear which they are."""
    text = best.question.text
    runs: list[tuple[int, int]] = []
    for word in _unknown_words(best, lexicon):
        # Without spaces, only the verifier can tell where the subject begins and ends.
        if is_unspaced(word.text) and _gap_at(gaps, word.start, word.end) < LIKELY_GAP:
            continue
        if runs and re.fullmatch(r"[ -]?", text[runs[-1][1] : word.start]):
            runs[-1] = (runs[-1][0], word.end)
        else:
            runs.append((word.start, word.end))
    if gaps:
        likely = [run for run in runs if _gap_at(gaps, *run) >= LIKELY_GAP]
        runs = sorted(likely, key=lambda run: _gap_at(gaps, *run))[-1:]
    subject = text[slice(*runs[0])] if len(runs) == 1 else ""
    return subject if 1 < len(subject) <= _LONGEST_SUBJECT else ""


def named_rows(candidate: Candidate) -> list[int]:
    """The rows whose first cell stands whole in the question."""
    analyzer, text = candidate.analyzer, candidate.passage.text
    asked = {each.term for each in candidate.question.keywords}

    def is_named(row: str) -> bool:
        words = analyzer.question_words(cells_of(row)[0])
        names = [word for word in words if not analyzer.is_stopword(word)]
        units = [unit for word in names for unit in (word if is_unspaced(word) else [word])]
        return bool(units) and all(analyzer.terms(unit)[0] in asked for unit in units)

    rows = ((at, each) for at, each in enumerate(candidate.statements) if each.kind == "row")
    return [at for at, each in rows if is_named(text[each.start : each.end])]


def _row(best: Candidate, coverage: float) -> float:
    return coverage - (not named_rows(best)) if best.has_table else 0.0


def _is_known(keyword: Keyword, lexicon: Lexicon) -> bool:
    terms = keyword.pieces if is_unspaced(keyword.term) else (keyword.term,)
    return any(term in lexicon for term in terms)


def _unknown_words(best: Candidate, lexicon: Lexicon) -> Iterator[Token]:
    keywords = best.question.keywords
    return _words_among({each.term for each in keywords if not _is_known(each, lexicon)}, best)


def _words_among(terms: set[str], candidate: Candidate) -> Iterator[Token]:
    tokens = (each for each in tokenize(candidate.question.text) if each.text.isalnum())
    return (each for each in tokens if candidate.analyzer.terms(fold(each.text))[0] in terms)


def _gap_at(gaps: Sequence["Gap"], start: int, end: int) -> float:
    inside = (each.log_odds for each in gaps if each.start < end and each.end > start)
    return max(inside, default=float("-inf"))
