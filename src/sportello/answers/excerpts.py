"""Chooses what to quote: the sentences, steps or rows that answer, and what qualifies them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from sportello.answers.confidence import named_rows
from sportello.answers.documents import Passage
from sportello.answers.ranking import Candidate
from sportello.answers.statements import Statement, quoted, statements_of
from sportello.languages import pattern

if TYPE_CHECKING:
    from sportello.answers.reranker import Reranker

_SHORT_BYTES = 260
"""A paragraph up to this size is never cut: its sentences lean on each other."""
_OPENING_BYTES = 600
_HEADING_COVERS = 0.8
_READ_AGAIN = 4
_RELEVANCE_WEIGHT = 0.25
_NEARLY_AS_GOOD, _NEARLY_AS_GOOD_IN_WORDS = 2.0, 0.3
"""A runner-up within this of the best score is quoted too, if under half the passage is."""
_AS_GOOD_SHARE = 0.1
"""Within this share of that margin, it is quoted whatever its length."""

_WARNING = re.compile(rf">|⚠|\W{{0,4}}(?:{pattern('answers', 'warning')})\W{{0,2}}[:：!！]", re.I)
_PROHIBITION, _EXCEPTION, _REFERRING_BACK = (
    re.compile(rf"\W{{0,4}}(?:{pattern('answers', name)})", re.I)
    for name in ("prohibition", "exception", "referring_back")
)


def excerpt(best: Candidate, section: Sequence[Passage], reranker: "Reranker | None") -> str:
    """`section` is all the passages under the same heading, whose warnings hold for this one."""
    passage, statements = best.passage, best.statements
    if passage.document.is_written_answer:
        return "\n\n".join(each.text for each in section)
    own = quoted(passage.text, statements, _with_context(_answering(best, reranker), statements))
    warnings = (each for other in section if other is not passage for each in _warnings_in(other))
    return "\n\n".join([own, *(each for each in dict.fromkeys(warnings) if each not in own)])


def _answering(best: Candidate, reranker: "Reranker | None") -> set[int]:
    statements, question = best.statements, best.question
    coverages = [question.coverage(terms) for terms in best.statement_terms]
    top = max(range(len(statements)), key=coverages.__getitem__)
    rows = [at for at, each in enumerate(statements) if each.kind == "row"]
    if rows and (named := named_rows(best)):
        # A follow-up names the earlier question's row too, and its own row scores higher.
        is_follow_up = question.new_coverage(best.terms) is not None
        return _most(rows, coverages) if is_follow_up else set(named) | _most(rows, coverages)
    if rows and max(coverages[at] for at in rows) == coverages[top]:
        return _most(rows, coverages) | ({top} if top not in rows else set())
    in_heading = question.coverage(best.heading_terms)
    adds_to_heading = coverages[top] > in_heading
    if best.is_faq or in_heading >= _HEADING_COVERS:
        return _opening(statements) | ({top} if adds_to_heading else set())
    if _size(statements) <= _SHORT_BYTES or not (adds_to_heading or reranker):
        return _opening(statements)
    return _best_statements(best, coverages, reranker)


def _most(rows: list[int], coverages: list[float]) -> set[int]:
    highest = max(coverages[at] for at in rows)
    return {at for at in rows if coverages[at] == highest}


def _opening(statements: list[Statement]) -> set[int]:
    """What a heading promises begins right under it. Steps are never left out."""
    fitting = (at for at in range(len(statements)) if _size(statements[:at]) < _OPENING_BYTES)
    steps = (at for at, each in enumerate(statements) if each.kind == "list")
    return {*fitting, *(at for at in steps if statements[at].text.lstrip()[0].isdigit())}


def _best_statements(
    best: Candidate, coverages: list[float], reranker: "Reranker | None"
) -> set[int]:
    statements = best.statements
    scores = {at: (x + best.overlaps[at]) / 2 for at, x in enumerate(coverages)}
    if reranker and len(statements) > 1:
        likely = sorted(scores, key=lambda at: -scores[at])[:_READ_AGAIN]
        texts = [best.under_label(statements[at].text) for at in likely]
        readings = zip(likely, reranker.read_all(best.question.text, texts), strict=True)
        scores = {at: scores[at] + _RELEVANCE_WEIGHT * each.log_odds for at, each in readings}
    first, *others = sorted(scores, key=lambda at: -scores[at])
    chosen, nearly = {first}, _NEARLY_AS_GOOD if reranker else _NEARLY_AS_GOOD_IN_WORDS
    for at in others[:2]:
        with_it = [statements[each] for each in _with_context({*chosen, at}, statements)]
        is_brief = 2 * _size(with_it) < _size(statements)
        if scores[first] - scores[at] < nearly * (1 if is_brief else _AS_GOOD_SHARE):
            chosen.add(at)
    return chosen


def _with_context(chosen: set[int], statements: list[Statement]) -> set[int]:
    blocks: dict[int, list[int]] = {}
    for at, each in enumerate(statements):
        blocks.setdefault(each.block, []).append(at)
    found = {at for at, each in enumerate(statements) if _PROHIBITION.match(each.text)}
    for block in blocks.values():
        found.update(block if _WARNING.match(statements[block[0]].text) else ())
        found.update(at for at in block if _WARNING.match(statements[at].text))
    for at in chosen:
        own, block = statements[at], blocks[statements[at].block]
        is_short = _size([statements[each] for each in block]) <= _SHORT_BYTES
        found.update(block if is_short and own.kind == "sentence" else [at])
        if own.kind == "sentence":
            if at != block[0] and _REFERRING_BACK.match(own.text):
                found.add(at - 1)
        elif block[0] and statements[block[0] - 1].text.endswith((":", "：")):
            found.add(block[0] - 1)
    for at, (before, each) in enumerate(pairwise(statements), 1):
        is_announced = before.text.endswith((":", "：")) and found.isdisjoint(blocks[each.block])
        if at - 1 in found and (is_announced or each.kind == "code"):
            found.update(blocks[each.block])
        elif at - 1 in chosen and _EXCEPTION.match(each.text):
            found.add(at)
    return found


def _warnings_in(passage: Passage) -> list[str]:
    statements = statements_of(passage.text)
    blocks = {each.block for each in statements if _WARNING.match(each.text)}
    chosen = [at for at, each in enumerate(statements) if each.block in blocks]
    return [quoted(passage.text, statements, chosen)] if chosen else []


def _size(statements: Sequence[Statement]) -> int:
    return sum(len(each.text.encode()) for each in statements)
