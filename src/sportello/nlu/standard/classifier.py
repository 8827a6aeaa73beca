"""Scores intents by kernel ridge regression over the remembered examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.standard.calibration import Evidence, probabilities
from sportello.nlu.standard.memory import Memory
from sportello.nlu.standard.reading import Reading
from sportello.text.arrays import Floats, dump_array, load_array

SHARPNESS = 1.0


@dataclass(frozen=True)
class IntentClassifier:
    intents: Sequence[str]
    memory: Memory
    lexical_share: float
    weights: Floats
    """A row for each remembered example; a column for each intent, and a last one for noise."""
    real_examples: int
    """How many of the remembered examples, from the first on, are not made-up noise."""
    calibration: Floats

    def predict(self, reading: Reading) -> dict[str, float]:
        likeness = mix(
            self.memory.lexical_likeness(reading),
            self.memory.vectors @ self.memory.vector(reading),
            self.lexical_share,
        )[None]
        nearest = likeness[:, : self.real_examples].max(axis=1)
        evidence = Evidence(kernel(likeness) @ self.weights, nearest)
        found = probabilities(evidence, self.calibration)[0, :-1]
        return dict(zip(self.intents, found.tolist(), strict=True))

    def to_files(self) -> Files:
        state = {
            "intents": self.intents,
            "lexical_share": self.lexical_share,
            "real_examples": self.real_examples,
        }
        return self.memory.to_files() | {
            "classifier.json": dumps(state),
            "ridge.npy": dump_array(self.weights),
            "calibration.npy": dump_array(self.calibration),
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "IntentClassifier":
        return cls(
            memory=Memory.from_files(files),
            weights=load_array(files["ridge.npy"]),
            calibration=load_array(files["calibration.npy"]),
            **loads(files["classifier.json"]),
        )


def mix(lexical: Floats, semantic: Floats, lexical_share: float) -> Floats:
    return lexical_share * lexical + (1 - lexical_share) * semantic


def kernel(likeness: Floats) -> Floats:
    """A Gaussian kernel, shifted so that a message unlike every example scores zero."""
    values: Floats = np.expm1(SHARPNESS * likeness) / float(np.expm1(SHARPNESS))
    return values
