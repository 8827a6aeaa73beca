"""The CRF at serving time, in NumPy."""

import numpy as np

from sportello.text.arrays import Floats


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
