"""A recurrent network over the last steps of the conversation, served with NumPy alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from pydantic import Field

from sportello.core.domain import Domain
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.names import ACTION_LISTEN
from sportello.core.plugins import require_extra
from sportello.core.reasons import Reason
from sportello.core.section import Section
from sportello.dialogue.history import History
from sportello.dialogue.lessons import Lessons
from sportello.dialogue.observation import Observation
from sportello.dialogue.policies.base import Choice, PolicySettings
from sportello.dialogue.policies.learned import DEFAULT_MAX_HISTORY
from sportello.neural.settings import FitSettings
from sportello.text.arrays import Floats, dump_array, load_array
from sportello.text.stage_cache import StageCache

Steps = tuple[Observation, ...]

_SHORTER_VIEWS = (1, 3)
"""Each lesson is also learned from this few steps, for when the older ones are unfamiliar."""


class GruSettings(PolicySettings, FitSettings):
    embedding_size: int = Field(64, gt=0, description="Of each intent, action, slot and form.")
    hidden_size: int = Field(128, gt=0, description="Units of the GRU.")


@dataclass
class GRUPolicy:
    max_history: int
    features: dict[str, int]
    """The row of each intent, action, entity, slot and form among the embeddings."""
    actions: list[str]
    weights: dict[str, Floats]

    @classmethod
    def train(cls, lessons: Lessons, options: Section) -> Self:
        settings = options.read(GruSettings, lessons.problems)
        max_history = settings.max_history or DEFAULT_MAX_HISTORY
        taught = list(
            dict.fromkeys(
                (each.history[-max_history:], each.action) for each in lessons.from_stories
            )
        )
        if not taught:
            return cls(max_history, {}, [], {})
        require_extra("neural", "torch", "Training GRUPolicy", options.place())

        def fit() -> Files:
            policy, _ = fit_policy(taught, max_history, settings, lessons.progress)
            return policy.to_files()

        cache = StageCache(lessons.cache, lessons.progress)
        return cls.from_files(cache.run("policy", (taught, settings), fit), lessons.domain)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        arrays = (name for name in files if name.endswith(".npy"))
        weights = {name.removesuffix(".npy"): load_array(files[name]) for name in arrays}
        return cls(**loads(files["labels.json"]), weights=weights)

    def to_files(self) -> Files:
        labels = {name: value for name, value in vars(self).items() if name != "weights"}
        arrays = {f"{name}.npy": dump_array(value) for name, value in self.weights.items()}
        return {"labels.json": dumps(labels)} | arrays

    def vote(self, history: History) -> Choice | None:
        recent = history.for_stories[-self.max_history :]
        # With no story about this intent, or this action, any vote would be noise.
        if not recent or recent[-1].cue not in self.features:
            return None
        probabilities = dict(zip(self.actions, self.probabilities(recent).tolist(), strict=True))
        probabilities.pop(history.rejected_action or "", None)
        if not probabilities:
            return None
        best = max(probabilities, key=probabilities.__getitem__)
        if best == recent[-1].action == ACTION_LISTEN:
            return None  # The fallback is a better guess than silence after a message.
        # Never quite 1, so that what a rule or story spells out comes first.
        confidence = min(round(probabilities[best], 4), 0.9999)
        return Choice(best, confidence, Reason("resembles"), is_guess=True)

    def rows(self, steps: Sequence[Observation]) -> list[list[int]]:
        """The embeddings to sum for each step."""
        known = self.features
        return [[known[name] for name in features(step) if name in known] for step in steps]

    def probabilities(self, steps: Sequence[Observation]) -> Floats:
        weights = self.weights
        inputs = np.array([weights["embedding.weight"][rows].sum(0) for rows in self.rows(steps)])
        state = np.zeros(weights["gru.weight_hh_l0"].shape[1], dtype=np.float32)
        for given in inputs @ weights["gru.weight_ih_l0"].T + weights["gru.bias_ih_l0"]:
            state = _next_state(state, given, weights)
        scores = weights["head.weight"] @ np.hstack([state, inputs[-1]]) + weights["head.bias"]
        odds: Floats = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds


def fit_policy(
    taught: Sequence[tuple[Steps, str]],
    max_history: int,
    settings: GruSettings,
    progress: Callable[[str], None],
) -> tuple[GRUPolicy, Any]:
    """The exported policy, and the PyTorch network that it came from."""
    from sportello.dialogue.neural.training import Sizes, fit_network

    names = sorted({name for steps, _ in taught for step in steps for name in features(step)})
    actions = sorted({action for _, action in taught})
    policy = GRUPolicy(max_history, {name: row for row, name in enumerate(names)}, actions, {})
    views = dict.fromkeys(
        (steps[-length:], action)
        for steps, action in taught
        for length in (max_history, *_SHORTER_VIEWS)
    )
    samples = [(policy.rows(steps), actions.index(action)) for steps, action in views]
    sizes = Sizes(len(names), settings.embedding_size, settings.hidden_size, len(actions))
    network = fit_network(samples, sizes, settings, progress)
    policy.weights = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    return policy, network


def features(step: Observation) -> Iterator[str]:
    yield step.cue
    yield f"intent {step.intent}"
    yield from (f"entity {name}" for name in step.entities)
    yield from (f"slot {name} {value}" for name, value in step.slots)
    if step.loop:
        yield f"form {step.loop}"


def _next_state(state: Floats, given: Floats, weights: Mapping[str, Floats]) -> Floats:
    recalled = weights["gru.weight_hh_l0"] @ state + weights["gru.bias_hh_l0"]
    size = len(state)
    reset, update = (0.5 + 0.5 * np.tanh((given + recalled)[: 2 * size] / 2)).reshape(2, size)
    candidate = np.tanh(given[2 * size :] + reset * recalled[2 * size :])
    mixed: Floats = candidate + update * (state - candidate)
    return mixed
