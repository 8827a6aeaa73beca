"""`JointNetwork`: the exported network, which serves without PyTorch or gensim."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from sportello.core.jsontext import Files, loads
from sportello.nlu.bio import from_tags
from sportello.nlu.joint import EntitySpan, Lesson, Prediction
from sportello.nlu.neural.inputs import Embedder
from sportello.text.arrays import Floats, load_array
from sportello.text.encoders import Encoders
from sportello.text.tokens import Token
from sportello.text.transformer import load_session


class JointNetwork:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self.embedder = Embedder.from_files(files)
        self.decoder = TagDecoder(load_array(files["crf.npy"]))
        labels = loads(files["labels.json"])
        self._intents, self._tags, self._kinds = labels["intents"], labels["tags"], labels["kinds"]
        self._session = load_session(files["network.onnx"])

    @classmethod
    def train(cls, lesson: Lesson) -> Self:
        from sportello.nlu.neural.stages import train_stages

        return cls(train_stages(lesson))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> Self:
        return cls(files)

    def to_files(self) -> Files:
        return dict(self._files)

    def scores(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The probabilities of the intents and, last, of nonsense; and each token's tag scores."""
        intents, emissions = self._session.run(None, {"inputs": inputs})
        return intents[0], emissions

    def predict(self, text: str, tokens: Sequence[Token]) -> Prediction:
        probabilities, emissions = self.scores(self.embedder.embed(text, tokens))
        intents = dict(zip(self._intents, probabilities[:-1].tolist(), strict=True))
        return Prediction(intents, self._entities(emissions, tokens) if self._kinds else ())

    def _entities(self, emissions: Floats, tokens: Sequence[Token]) -> list[EntitySpan]:
        path = self.decoder.best_path(emissions)
        runs = from_tags([self._tags[tag] for tag in path])
        marginals = self.decoder.marginals(emissions) if runs else emissions
        spans = []
        for kind, run in runs:
            entity, role, group = self._kinds[int(kind)]
            sure = min(float(marginals[position, path[position]]) for position in run)
            start, end = tokens[run[0]].start, tokens[run[-1]].end
            spans.append(EntitySpan(start, end, entity, sure, role, sure, group, sure))
        return spans


class TagDecoder:
    def __init__(self, scores: Floats) -> None:
        """The rows score the first tag, then each tag's successor, then the last tag."""
        self._start, self._transitions, self._end = scores[0], scores[1:-1], scores[-1]

    def best_path(self, emissions: Floats) -> list[int]:
        best, steps = self._start + emissions[0], []
        for emission in emissions[1:]:
            candidates = best[:, None] + self._transitions
            steps.append(candidates.argmax(axis=0))
            best = candidates.max(axis=0) + emission
        path = [int((best + self._end).argmax())]
        for step in reversed(steps):
            path.append(int(step[path[-1]]))
        return path[::-1]

    def marginals(self, emissions: Floats) -> Floats:
        """The probability of each tag at each token, over all paths."""
        weights = np.exp(emissions - emissions.max(axis=1, keepdims=True), dtype=np.float64)
        transitions = np.exp(self._transitions, dtype=np.float64)
        before = _sweep(np.exp(self._start), weights, transitions)
        after = _sweep(np.exp(self._end), weights[::-1], transitions.T)[::-1]
        joint: Floats = before * weights * after
        joint /= joint.sum(axis=1, keepdims=True)
        return joint


def _sweep(first: Floats, weights: Floats, transitions: Floats) -> Floats:
    rows = [first]
    for weight in weights[:-1]:
        row = (rows[-1] * weight) @ transitions
        rows.append(row / row.sum())
    return np.array(rows)
