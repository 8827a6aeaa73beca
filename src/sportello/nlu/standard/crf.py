"""A linear-chain conditional random field, by CRFsuite."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import pycrfsuite

Features = dict[str, float]

_WINDOW = 256
"""Tokens tagged at a time. CRFsuite holds the interpreter's lock while it works."""

_SETTINGS = {"c1": 0, "c2": 0.05, "max_iterations": 50, "feature.possible_transitions": True}


class Crf:
    def __init__(self, content: bytes) -> None:
        self.content = content
        """The tagger reads these bytes in place, so they must live as long as it does."""
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(content)
        self._lock = Lock()

    @classmethod
    def train(
        cls,
        sequences: Iterable[tuple[Sequence[Features], Sequence[str]]],
        *,
        negative_evidence: bool,
    ) -> "Crf":
        """With `negative_evidence`, a feature can count against tags it was never seen with."""
        # L-BFGS is the only one of CRFsuite's methods that gives the same model every time.
        trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
        for features, tags in sequences:
            trainer.append(features, tags)
        trainer.set_params(_SETTINGS | {"feature.possible_states": negative_evidence})
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.crfsuite")
            trainer.train(str(path))
            return cls(path.read_bytes())

    def tag(self, features: Sequence[Features]) -> list[tuple[str, float]]:
        """The likeliest tags, each with its probability."""
        tagged = []
        for start in range(0, len(features), _WINDOW):
            with self._lock:
                tags = self._tagger.tag(features[start : start + _WINDOW])
                tagged += [(tag, self._tagger.marginal(tag, i)) for i, tag in enumerate(tags)]
        return tagged
