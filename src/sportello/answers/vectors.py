"""The passages as a sentence encoder sees them."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from sportello.answers.documents import Passage
from sportello.answers.statements import statements_of
from sportello.core.jsontext import Files, dumps, loads
from sportello.text.arrays import Floats, Integers, dump_array, load_array
from sportello.text.encoder import Encoder
from sportello.text.encoders import Encoders

_UNRELATED = ("The soup needs more salt.", "Who painted that blue horse?", "Snow fell at dawn.")
"""Encoders differ in the cosine that they give unrelated texts; these measure it."""
_STEPS, _LEAST_STEP = 20, 200


@dataclass(frozen=True)
class Vectors:
    encoder: Encoder
    texts: Floats
    labels: Floats
    """Of each passage's title and headings. Only a few rows are read, so they stay 16-bit."""
    floor: float

    @classmethod
    def build(
        cls, passages: Sequence[Passage], encoder: Encoder, progress: Callable[[str], None]
    ) -> "Vectors":
        texts = np.empty((len(passages), encoder.dimensions), np.float16)
        labels = np.empty_like(texts)
        step, started = max(_LEAST_STEP, ceil(len(passages) / _STEPS)), time.monotonic()
        for start in range(0, len(passages), step):
            part, rows = passages[start : start + step], slice(start, start + step)
            texts[rows] = encoder.encode([*map(_as_read, part)], as_passages=True)
            labels[rows] = encoder.encode([each.label for each in part])
            if len(passages) > step:
                progress(_bar(start + len(part), len(passages), time.monotonic() - started))
        floor = float((texts @ encoder.encode(_UNRELATED).T).mean())
        return cls(encoder, texts.astype(np.float32), labels, round(floor, 4))

    def encode(self, question: str) -> Floats:
        return self.encoder.read(question).sentence

    def similarities(self, question: Floats) -> Floats:
        """To every passage: about 0 for an unrelated text, and 1 for the same."""
        return (self.texts @ question - self.floor) / (1 - self.floor)

    def label_similarities(self, question: Floats, passages: Integers) -> Floats:
        return (self.labels[passages].astype(np.float32) @ question - self.floor) / (1 - self.floor)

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


def _as_read(passage: Passage) -> str:
    return " ".join([f"{passage.label}.", *(each.text for each in statements_of(passage.text))])


def _bar(done: int, total: int, seconds: float) -> str:
    """A line for each step, which reads as well in a log."""
    bar = ("#" * (_STEPS * done // total)).ljust(_STEPS, "-")
    minutes, rest = divmod(round(seconds * (total - done) / done), 60)
    return f"Encoding [{bar}] {done:,} of {total:,} passages, {minutes}:{rest:02} left"
