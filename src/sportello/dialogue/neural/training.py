"""The GRU policy in PyTorch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import torch
from torch import nn
from torch.nn.utils.rnn import pack_sequence

from sportello.dialogue.neural.policy import GRUPolicy, Steps, features
from sportello.dialogue.neural.settings import GruSettings
from sportello.neural.fitting import Fitter, seeded

_SHORTER_VIEWS = (1, 3)
"""Each lesson is also learned from this few steps, for when the older ones are unfamiliar."""

_FINAL_EPOCHS = 3


@dataclass(frozen=True)
class Sample:
    rows: list[list[int]]
    action: int

    def __len__(self) -> int:
        return len(self.rows)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int, actions: int, settings: GruSettings) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, settings.embedding_size, mode="sum")
        self.dropout = nn.Dropout(settings.dropout)
        self.gru = nn.GRU(settings.embedding_size, settings.hidden_size)
        self.head = nn.Linear(settings.hidden_size + settings.embedding_size, actions)

    def forward(self, histories: Sequence[list[list[int]]]) -> Any:
        steps = [step for history in histories for step in history]
        rows = [row for step in steps for row in step]
        starts = list(accumulate(map(len, steps[:-1]), initial=0))
        device = self.head.weight.device
        summed = self.embedding(*(torch.tensor(each, device=device) for each in (rows, starts)))
        inputs = self.dropout(summed).split([len(history) for history in histories])
        _, state = self.gru(pack_sequence(inputs, enforce_sorted=False))
        present = torch.stack([history[-1] for history in inputs])
        return self.head(torch.cat([self.dropout(state[0]), present], dim=1))

    def loss(self, samples: Sequence[Sample]) -> Any:
        scores = self([each.rows for each in samples])
        actions = torch.tensor([each.action for each in samples], device=scores.device)
        return nn.functional.cross_entropy(scores, actions)


def fit_policy(
    taught: Sequence[tuple[Steps, str]],
    max_history: int,
    settings: GruSettings,
    progress: Callable[[str], None],
) -> tuple[GRUPolicy, Network]:
    """The exported policy, and the network that it came from."""
    names = sorted({name for steps, _ in taught for step in steps for name in features(step)})
    actions = sorted({action for _, action in taught})
    policy = GRUPolicy(max_history, {name: row for row, name in enumerate(names)}, actions, {})
    views = dict.fromkeys(
        (steps[-length:], action)
        for steps, action in taught
        for length in (max_history, *_SHORTER_VIEWS)
    )
    samples = [Sample(policy.rows(steps), actions.index(action)) for steps, action in views]
    with seeded(settings) as device:
        network = Network(len(names), len(actions), settings).to(device)
        label = f"Training GRUPolicy on the {device.type.upper()}"
        fitter = Fitter(network, settings, lambda step: progress(f"{label}: {step}"))
        # Each story is the only word on its case, so none can be held out.
        fitter.fit(samples, samples)
        fitter.finish(samples, _FINAL_EPOCHS)
    policy.weights = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    return policy, network
