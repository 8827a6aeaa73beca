"""A linear-chain conditional random field, by CRFsuite."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import pycrfsuite

Features = Mapping[str, float]

_WINDOW = 256
"""Tokens tagged at a time. CRFsuite holds the interpreter's lock while it works."""

C1 = 0.0
C2 = 0.05


class Crf:
    def __init__(self, content: bytes) -> None:
        self.content = content
        """The tagger reads these bytes in place, so they must live as long as it does."""
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(content)
        self._lock = Lock()

    @classmethod
    def train(
        cls, sequences: Iterable[tuple[Sequence[Features], Sequence[str]]], iterations: int
    ) -> "Crf":
        # L-BFGS is the only one of CRFsuite's methods that gives the same model every time.
        trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
        for features, tags in sequences:
            trainer.append(features, tags)
        trainer.set_params(
            {
                "c1": C1,
                "c2": C2,
                "max_iterations": iterations,
                "feature.possible_transitions": True,
            }
        )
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
