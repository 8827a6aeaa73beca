"""Runs a transformer: for the state of each word piece, or for the score of a pair of texts."""

import ctypes
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sportello.text.arrays import Floats
from sportello.text.codes import BAD_ENCODER
from sportello.text.conversion import ModelFiles
from sportello.text.hub import MODEL, TOKENIZER
from sportello.text.pieces import Cutter, Pieces

MAX_PIECES = 256
"""Word pieces read by default. Small models were not trained on more."""

Text = str | tuple[str, str]


class States(NamedTuple):
    vectors: Floats
    """A row for each piece; or, from a scorer, its logits."""
    pieces: Pieces


class Score(NamedTuple):
    log_odds: float
    """That the texts of the pair belong together."""
    inner: Floats | None
    """A row for each piece, from inside the network. A publisher's own export has none."""
    pieces: Pieces


class Transformer:
    """Texts go through the network one at a time, never in padded batches.

    An int8 model scales its activations by the range of the whole input, so in a batch a
    text's result would depend on its neighbours.
    """

    def __init__(self, name: str, files: ModelFiles) -> None:
        self.name = name
        network, tokenizer = files(MODEL), files(TOKENIZER)
        try:
            self._cutter = Cutter(tokenizer)
            self._session = load_session(network)
            self.usage: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.is_scorer = self.read(["a"])[0].vectors.ndim == 1
        except Exception as error:  # Neither library has a common base for its errors.
            fix = "It needs a transformer and its tokenizer.json, or set `encoder: none`."
            message = f'The model "{name}" cannot be loaded: {error}'
            raise BAD_ENCODER.error(message, fix=fix) from error
        del network, tokenizer
        _return_freed_memory()

    def read(self, texts: Iterable[Text], max_pieces: int = MAX_PIECES) -> list[States]:
        return [self.run(self.cut(text, max_pieces)) for text in texts]

    def cut(self, text: Text, max_pieces: int = MAX_PIECES) -> Pieces:
        limit = min(max_pieces, int(self.usage.get("positions", max_pieces)))
        first, second = (text, None) if isinstance(text, str) else text
        return self._cutter.cut(first, second, limit)

    def score(self, pair: tuple[str, str], max_pieces: int = MAX_PIECES) -> Score:
        pieces = self.cut(pair, max_pieces)
        logits, *inner = self._outputs(pieces)
        odds = logits[-1] - logits[0] if len(logits) > 1 else logits[0]
        return Score(float(odds), inner[0] if inner else None, pieces)

    def run(self, pieces: Pieces) -> States:
        """For a caller that sets its own ids or types."""
        return States(self._outputs(pieces)[0], pieces)

    def _outputs(self, pieces: Pieces) -> list[Floats]:
        ids, types = pieces.ids[None], pieces.types[None]
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": types}
        outputs = self._session.run(None, {name: known[name] for name in self._inputs})
        return [each[0] for each in outputs]


def _return_freed_memory() -> None:
    """Loading copies a network several times, and glibc would keep the freed copies."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def load_session(network: bytes | Path) -> Any:
    """Runs an ONNX network on one message at a time. A file may have its weights beside it."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A short message gains little from threads, and a plan for each length would be kept.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
    # The session keeps the bytes only to fall back on another provider, and there is none.
    session.disable_fallback()
    session._model_bytes = None
    return session
