"""Puts other passages into an index that has been built and tuned."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sportello.answers.documents import Passage
from sportello.answers.index import Index
from sportello.answers.lexicon import build_lexicon
from sportello.answers.terms import Analyzer
from sportello.answers.vectors import Vectors
from sportello.text.arrays import Floats
from sportello.text.conversion import checksum


class Changes(NamedTuple):
    """The ids of documents."""

    added: list[str]
    changed: list[str]
    removed: list[str]


def reindexed(
    earlier: Index,
    passages: Sequence[Passage],
    others: Sequence[Index],
    progress: Callable[[str], None],
) -> Index:
    """With the same models and thresholds. What `earlier` or `others` encoded is not again."""
    vectors = earlier.vectors and _vectors(earlier.vectors, passages, [*others, earlier], progress)
    lexicon = build_lexicon(passages, Analyzer(earlier.language))
    index = Index(passages, earlier.language, lexicon, vectors, earlier.reranker)
    index.thresholds = earlier.thresholds
    return index


def _vectors(
    own: Vectors,
    passages: Sequence[Passage],
    indexes: Sequence[Index],
    progress: Callable[[str], None],
) -> Vectors:
    rows: dict[tuple[str, str], tuple[Floats, Floats]] = {}

    def note(encoded: Sequence[Passage], vectors: Vectors) -> None:
        pairs = zip(vectors.texts, vectors.labels, strict=True)
        rows.update(zip(((each.label, each.text) for each in encoded), pairs, strict=True))

    for index in indexes:
        if index.vectors and checksum(index.vectors.encoder.file) == checksum(own.encoder.file):
            note(index.passages, index.vectors)
    if fresh := [each for each in passages if (each.label, each.text) not in rows]:
        progress(f"Encoding {len(fresh):,} of {len(passages):,} passages")
        note(fresh, Vectors.build(fresh, own.encoder, progress))
    texts, labels = zip(*(rows[each.label, each.text] for each in passages), strict=True)
    return replace(own, texts=np.array(texts), labels=np.array(labels))


def changes(before: Sequence[Passage], after: Sequence[Passage]) -> Changes:
    old, new = _by_document(before), _by_document(after)
    return Changes(
        [each for each in new if each not in old],
        [each for each in new if each in old and new[each] != old[each]],
        [each for each in old if each not in new],
    )


def _by_document(passages: Sequence[Passage]) -> dict[str, list[Passage]]:
    documents: dict[str, list[Passage]] = {}
    for passage in passages:
        documents.setdefault(passage.document.id, []).append(passage)
    return documents
