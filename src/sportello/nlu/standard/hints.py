"""Guesses each token's tag from its encoder vector, as a feature for the CRF.

CRFsuite is made for sparse features, and is slow on hundreds of dense ones. A ridge regression
boils the vector down to its three likeliest tags.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.bio import OUTSIDE
from sportello.nlu.standard.crf import Features
from sportello.text.arrays import Floats, dump_array, load_array
from sportello.text.parallel import in_parallel

_MAX_LANDMARKS = 1500
_RIDGE = 0.1
_FOLDS = 8
_SCALE = 2.0


@dataclass(frozen=True)
class Hints:
    tags: Sequence[str]
    landmarks: Floats
    """Some of the training tokens. Likeness to them makes the regression non-linear."""
    weights: Floats

    @classmethod
    def train(
        cls, vectors: Floats, truth: Sequence[str], groups: Sequence[int]
    ) -> tuple["Hints", list[Features]]:
        """Also gives each token's hint from a fit without its group (its sentence).

        The CRF must learn from hints that are as fallible as those it will get later.
        """
        tags, labels = np.unique(truth, return_inverse=True)
        targets = np.eye(len(tags), dtype=np.float32)[labels]
        landmarks = _choose_landmarks(vectors, tags[labels] != OUTSIDE)
        folds = [np.array(groups) % _FOLDS == number for number in range(_FOLDS)]

        def equations(fold: NDArray[np.bool_]) -> Floats:
            """The normal equations, with their right sides in the last columns."""
            inputs = _expand(vectors[fold], landmarks)
            return np.hstack([inputs.T @ inputs, inputs.T @ targets[fold]])

        def held_out_scores(number: int) -> Floats:
            return _expand(vectors[folds[number]], landmarks) @ _solve(whole - parts[number])

        parts = in_parallel(equations, folds)
        whole = sum(parts, _RIDGE * np.eye(*parts[0].shape))
        held_out = np.zeros_like(targets)
        for fold, scores in zip(folds, in_parallel(held_out_scores, range(_FOLDS)), strict=True):
            held_out[fold] = scores
        hints = cls(tags.tolist(), landmarks, _solve(whole))
        return hints, hints._as_features(held_out)

    def predict(self, vectors: Floats) -> list[Features]:
        return self._as_features(_expand(vectors, self._by_columns) @ self.weights)

    @cached_property
    def _by_columns(self) -> Floats:
        """The landmarks as BLAS can use them for a few tokens without first copying them all."""
        return np.asfortranarray(self.landmarks)

    def to_files(self) -> Files:
        return {
            "tags.json": dumps(self.tags),
            "landmarks.npy": dump_array(self.landmarks),
            "weights.npy": dump_array(self.weights),
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Hints":
        arrays = load_array(files["landmarks.npy"]), load_array(files["weights.npy"])
        return cls(loads(files["tags.json"]), *arrays)

    def _as_features(self, scores: Floats) -> list[Features]:
        best = np.argsort(-scores, axis=1)[:, :3]
        values = np.take_along_axis(scores, best, axis=1)
        return [
            {f"hint={self.tags[tag]}": _SCALE * x for tag, x in zip(*row, strict=True) if x > 0.05}
            for row in zip(best.tolist(), values.tolist(), strict=True)
        ]


def add_hints(rows: Sequence[Features], hints: Sequence[Features]) -> None:
    """Tokens beyond the encoder's reach get a half-hearted "outside"."""
    for i, row in enumerate(rows):
        row.update(hints[i] if i < len(hints) else {f"hint={OUTSIDE}": _SCALE / 2})


def _choose_landmarks(vectors: Floats, in_entity: NDArray[np.bool_]) -> Floats:
    """Mostly tokens of entities, which vary more than the words around them."""
    count = min(int(1.5 * in_entity.sum()), len(vectors), _MAX_LANDMARKS)
    chance = np.where(in_entity, 1.0, 0.25)
    return vectors[
        np.random.default_rng(0).choice(len(vectors), count, False, chance / chance.sum())
    ]


def _expand(vectors: Floats, landmarks: Floats) -> Floats:
    return np.hstack([vectors, np.expm1(2 * (vectors @ landmarks.T)) / float(np.expm1(2))])


def _solve(equations: Floats) -> Floats:
    left, right = np.hsplit(equations, [len(equations)])
    return np.linalg.solve(left, right).astype(np.float32)
