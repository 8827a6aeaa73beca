"""Reads a question together with a passage: slow, but it sees what vectors and words cannot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sportello.answers.weights import verifier_for
from sportello.text.parallel import in_parallel
from sportello.text.transformer import Score, Transformer

_PIECES = 192


class Gap(NamedTuple):
    """A piece of the question, with the log-odds that it names something that the passage lacks."""

    start: int
    end: int
    log_odds: float


class Reranker:
    def __init__(self, transformer: Transformer) -> None:
        self.name = transformer.name
        self._transformer = transformer

    def read(self, question: str, text: str) -> Score:
        return self._transformer.score((question, text), _PIECES)

    def read_all(self, question: str, texts: Sequence[str]) -> list[Score]:
        return in_parallel(lambda text: self.read(question, text), texts)

    def gaps(self, score: Score) -> list[Gap]:
        """The verifier: a linear model on the reranker's inner state of each piece.

        A reranker says how related two texts are, and a near miss is related. Inside, it still
        knows that "iPhone" found nothing to match. Only the default rerankers have a verifier.
        """
        verifier = verifier_for(self.name)
        if verifier is None or score.inner is None:
            return []
        asked = score.pieces.texts == 0
        odds = score.inner[asked] @ np.array(verifier[1:]) + verifier[0]
        spans = score.pieces.offsets[asked].tolist()
        return [Gap(start, end, float(x)) for (start, end), x in zip(spans, odds, strict=True)]
