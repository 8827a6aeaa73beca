"""A frozen sentence encoder: an ONNX transformer and its tokenizer, with mean pooling."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sportello.text.arrays import Floats, unit_rows
from sportello.text.codes import BAD_ENCODER
from sportello.text.encoder_files import MODEL, TOKENIZER, EncoderFiles, checksum
from sportello.text.parallel import in_parallel
from sportello.text.tokens import tokenize
from sportello.text.vector_cache import VectorCache
from sportello.version import __version__

MAX_PIECES = 256
"""Word pieces read from a text. Small encoders were not trained on more."""

_MAX_CHARACTERS = 10 * MAX_PIECES
_SENTENCE = "sentence"
_ROWS = "tokens"


class Encoding(NamedTuple):
    sentence: Floats
    """A unit vector for the whole text."""
    tokens: Floats
    """A unit row for each of `tokenize(text)`, as far as the encoder read."""


class Encoder:
    """Texts go through the network one at a time, never in padded batches.

    An int8 model scales its activations by the range of the whole input, so in a batch a
    text's vector would depend on its neighbours.
    """

    def __init__(self, name: str, files: EncoderFiles, cache: Path | None = None) -> None:
        self.name = name
        self.file = files
        self._cache = VectorCache(cache / "vectors.db") if cache else None
        try:
            self._tokenizer = _load_tokenizer(files(TOKENIZER))
            self._session = load_session(files(MODEL))
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.dimensions = len(self.read("a").sentence)
        except Exception as error:  # Neither library has a common base for its errors.
            fix = "It needs an ONNX sentence encoder and a tokenizer.json, or set `encoder: none`."
            message = f'The encoder "{name}" cannot be loaded: {error}'
            raise BAD_ENCODER.error(message, fix=fix) from error

    def read(self, text: str) -> Encoding:
        """Encodes one message. Nothing is cached, so nothing about it reaches the disk."""
        rows = self._rows(text)
        return Encoding(rows[0], rows[1:])

    def encode(self, texts: Sequence[str]) -> Floats:
        """A float32 unit row for each text."""
        found = self._recall(_SENTENCE, texts)
        fresh = _compute_all(self._sentence, (text for text in texts if text not in found))
        self._remember(_SENTENCE, fresh)
        found |= fresh
        vectors = np.array([found[text] for text in texts], dtype=np.float32)
        return vectors.reshape(len(texts), self.dimensions)

    def encode_tokens(self, texts: Sequence[str]) -> list[Encoding]:
        """What `read` gives, for many texts."""
        found = self._recall(_ROWS, texts)
        fresh = _compute_all(self._rows, (text for text in texts if text not in found))
        self._remember(_ROWS, fresh)
        self._remember(_SENTENCE, {text: rows[0] for text, rows in fresh.items()})
        found |= fresh
        blocks = (found[text].reshape(-1, self.dimensions) for text in texts)
        return [Encoding(rows[0], rows[1:]) for rows in blocks]

    def _sentence(self, text: str) -> Floats:
        pieces, _ = self._run(text)
        return unit_rows(pieces.mean(axis=0))

    def _rows(self, text: str) -> Floats:
        """The sentence's vector, then each token's: the mean of the pieces that overlap it."""
        pieces, offsets = self._run(text)
        starts, ends = np.array(offsets).T
        spans = np.array([token[1:] for token in tokenize(text[: ends.max()])]).reshape(-1, 2)
        overlaps = (starts < spans[:, 1:]) & (ends > spans[:, :1])
        return unit_rows(np.vstack([pieces.mean(axis=0), overlaps.astype(np.float32) @ pieces]))

    def _run(self, text: str) -> tuple[Floats, list[tuple[int, int]]]:
        # The tokenizer refuses lone surrogates, which JSON and terminals can deliver.
        pieces = self._tokenizer.encode(text[:_MAX_CHARACTERS].encode(errors="replace").decode())
        ids = np.array([pieces.ids], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        outputs = self._session.run(None, {name: known[name] for name in self._inputs})
        return outputs[0][0], pieces.offsets

    def _recall(self, kind: str, texts: Sequence[str]) -> dict[str, Floats]:
        return self._cache.read(f"{self._fingerprint} {kind}", texts) if self._cache else {}

    def _remember(self, kind: str, vectors: Mapping[str, Floats]) -> None:
        if self._cache and vectors:
            self._cache.write(f"{self._fingerprint} {kind}", vectors)

    @cached_property
    def _fingerprint(self) -> str:
        return f"{__version__} {checksum(self.file)}"


def _compute_all(compute: Callable[[str], Floats], texts: Iterable[str]) -> dict[str, Floats]:
    unique = list(dict.fromkeys(texts))
    return dict(zip(unique, in_parallel(compute, unique), strict=True))


def _load_tokenizer(content: bytes) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_buffer(content)
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PIECES)
    return tokenizer


def load_session(content: bytes) -> Any:
    """Runs an ONNX network on one message at a time."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A short message gains little from threads, and an arena never gives its memory back.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
    # The session keeps the bytes only to fall back on another provider, and there is none.
    session.disable_fallback()
    session._model_bytes = None
    return session
