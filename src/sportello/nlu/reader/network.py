"""The reader's trained layers: where they ship, and how an input is scored with them."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sportello.nlu.reader.layout import Input
from sportello.text.arrays import Floats
from sportello.text.hub import ENGLISH_BASE, ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from sportello.text.pieces import Pieces
from sportello.text.transformer import Transformer

WEIGHTS = Path(__file__).with_name("weights")
HEAD = ("scorer.", "calibration.")
"""The arrays of a weights file that are applied here, and not by the transformer."""


class Edition(NamedTuple):
    name: str
    base: str
    """The hub model whose word embeddings the shipped layers stand on."""
    encoder: str
    """The same model, untouched, which shortlists tasks."""


ENGLISH = Edition("english", ENGLISH_BASE, ENGLISH_ENCODER)
MULTILINGUAL = Edition("multilingual", MULTILINGUAL_ENCODER, MULTILINGUAL_ENCODER)


class Network:
    def __init__(self, transformer: Transformer, head: Mapping[str, Floats]) -> None:
        self._transformer = transformer
        self._head = head

    def score(self, laid: Input) -> Floats:
        """Queries × targets × outputs."""
        ids, types = np.array(laid.ids, np.int64), np.array(laid.types, np.int64)
        states = self._transformer.run(Pieces(ids, types, ids[:0], ids[:0])).vectors
        queries = _normed(laid.pooling(laid.queries) @ states)
        targets = _normed(laid.pooling(laid.targets) @ states)
        inner = self._linear("query", queries)[:, None] + self._linear("target", targets)
        inner += self._linear("both", queries[:, None] * targets)
        return self._linear("out", np.maximum(inner, 0))

    def calibrated(self, kind: str, probability: float) -> float:
        """How often a command of this kind was right, on bots that training had not seen."""
        factor, shift = self._head[f"calibration.{kind}"]
        return float(sigmoid(factor * log_odds(probability) + shift))

    def _linear(self, name: str, rows: Floats) -> Floats:
        # Not `@`: at this size BLAS wakes its threads, which costs more than it gains.
        product = np.einsum("...i,oi->...o", rows, self._head[f"scorer.{name}.weight"])
        return np.asarray(product + self._head.get(f"scorer.{name}.bias", 0))


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return float(np.log(bounded / (1 - bounded)))


def sigmoid(scores: Floats | float) -> Floats:
    return np.asarray((1 + np.tanh(np.divide(scores, 2))) / 2)


def softmax(scores: Floats) -> Floats:
    shares = np.exp(scores - scores.max())
    return np.asarray(shares / shares.sum())


def _normed(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5))
