"""Scores intents by kernel ridge regression over the remembered examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.standard.calibration import Evidence, probabilities
from sportello.nlu.standard.memory import Memory
from sportello.nlu.standard.reading import Reading
from sportello.text.arrays import Floats, Integers, dump_array, load_array

_ARRAYS = ("labels", "lengths", "ridge", "calibration")


@dataclass(frozen=True)
class IntentClassifier:
    intents: Sequence[str]
    memory: Memory
    lexical_share: float
    labels: Integers
    """The intent of each remembered example. Made-up noise follows them in the memory."""
    lengths: Floats
    """For each intent, the length of the sum of its examples' vectors."""
    ridge: Floats
    """A row for each remembered example; a column for each intent, and a last one for noise."""
    calibration: Floats

    def likeness(self, readings: Sequence[Reading]) -> Floats:
        """A row for each message, and a column for each remembered example."""
        lexical = self.memory.lexical_likeness(readings)
        return mix(lexical, self.memory.semantic_likeness(readings), self.lexical_share)

    def predict(self, reading: Reading) -> dict[str, float]:
        likeness = self.likeness([reading])[0]
        real = likeness[: len(self.labels)]
        scores = kernel(likeness) @ self.ridge
        typicality = np.bincount(self.labels, real) / self.lengths
        evidence = Evidence.of(scores[None], typicality[None], real.max(keepdims=True))
        found = probabilities(evidence, self.calibration)[0, :-1]
        return dict(zip(self.intents, found.tolist(), strict=True))

    def to_files(self) -> Files:
        state = {"intents": self.intents, "lexical_share": self.lexical_share}
        arrays = {f"{name}.npy": dump_array(getattr(self, name)) for name in _ARRAYS}
        return self.memory.to_files() | arrays | {"classifier.json": dumps(state)}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "IntentClassifier":
        arrays = {name: load_array(files[f"{name}.npy"]) for name in _ARRAYS}
        return cls(memory=Memory.from_files(files), **loads(files["classifier.json"]) | arrays)


def mix(lexical: Floats, semantic: Floats, lexical_share: float) -> Floats:
    return lexical_share * lexical + (1 - lexical_share) * semantic


def kernel(likeness: Floats) -> Floats:
    """A Gaussian kernel, shifted so that a message unlike every example scores zero."""
    values: Floats = np.expm1(likeness) / float(np.expm1(1))
    return values
