"""What the network reads: for each token a frozen embedding, and a few facts about its shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.neural.vectors import WordVectors, words_of
from sportello.text.arrays import Floats, unit_rows
from sportello.text.encoder import Encoder
from sportello.text.hub import MODEL, TOKENIZER
from sportello.text.tokens import Token

MAX_TOKENS = 256
SHAPES = (str.istitle, str.isupper, str.isdigit, str.isalnum)


@dataclass(frozen=True)
class Embedder:
    source: WordVectors | Encoder

    def embed(self, text: str, tokens: Sequence[Token]) -> Floats:
        """A row for each of the first `MAX_TOKENS` tokens."""
        tokens = tokens[:MAX_TOKENS]
        if isinstance(self.source, WordVectors):
            rows = unit_rows(np.array([self.source.vector(word) for word in words_of(tokens)]))
        else:
            read = self.source.read(text).tokens[: len(tokens)]
            rows = np.pad(read, ((0, len(tokens) - len(read)), (0, 0)))
        shapes = [[test(token.text) for test in SHAPES] for token in tokens]
        return np.hstack([rows, shapes], dtype=np.float32)

    def to_files(self) -> Files:
        if isinstance(self.source, WordVectors):
            return with_folder("vectors", self.source.to_files())
        files = {name: self.source.file(name) for name in (MODEL, TOKENIZER)}
        return with_folder("encoder", files | {"name.json": dumps(self.source.name)})

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Self:
        if encoder := subfolder(files, "encoder"):
            return cls(Encoder(loads(encoder["name.json"]), encoder.__getitem__))
        return cls(WordVectors.from_files(subfolder(files, "vectors")))
