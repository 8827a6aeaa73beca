"""The passages as a sentence encoder sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sportello.answers.documents import Passage
from sportello.core.jsontext import Files, dumps, loads
from sportello.text.arrays import Floats, dump_array, load_array
from sportello.text.encoder import Encoder
from sportello.text.encoders import Encoders

_UNRELATED = ("The soup needs more salt.", "Who painted that blue horse?", "Snow fell at dawn.")
"""Encoders differ in the cosine that they give unrelated texts; these measure it."""


@dataclass(frozen=True)
class Vectors:
    encoder: Encoder
    texts: Floats
    labels: Floats
    """Of each passage's title and headings. Only a few rows are read, so they stay 16-bit."""
    floor: float

    @classmethod
    def build(cls, passages: Sequence[Passage], encoder: Encoder) -> "Vectors":
        texts = encoder.encode([f"{each.label}. {each.text}" for each in passages])
        labels = encoder.encode([each.label for each in passages]).astype(np.float16)
        floor = float((texts @ encoder.encode(_UNRELATED).T).mean())
        # Rounded as in the model file, so that a loaded index gives the same scores.
        return cls(encoder, texts.astype(np.float16).astype(np.float32), labels, round(floor, 4))

    def encode(self, question: str) -> Floats:
        return self.encoder.read(question).sentence

    def similarities(self, question: Floats) -> Floats:
        return (self.texts @ question - self.floor) / (1 - self.floor)

    def similarity(self, question: Floats, passage: int) -> float:
        """A heading that is close to the question helps; a vague one does no harm."""
        text, label = float(self.texts[passage] @ question), float(self.labels[passage] @ question)
        return (max(text, (text + label) / 2) - self.floor) / (1 - self.floor)

    def to_files(self) -> Files:
        return {
            "vectors.json": dumps({"encoder": self.encoder.name, "floor": self.floor}),
            "texts.npy": dump_array(self.texts.astype(np.float16)),
            "labels.npy": dump_array(self.labels),
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> "Vectors | None":
        if "vectors.json" not in files:
            return None
        about = loads(files["vectors.json"])
        texts = load_array(files["texts.npy"]).astype(np.float32)
        labels = load_array(files["labels.npy"])
        return cls(encoders.get(about["encoder"]), texts, labels, about["floor"])
