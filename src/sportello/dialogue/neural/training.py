"""The GRU policy in PyTorch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from torch import nn
from torch.nn.utils.rnn import pack_sequence

from sportello.neural.fitting import Fitter, seeded
from sportello.neural.settings import FitSettings

_FINAL_EPOCHS = 3


class Sizes(NamedTuple):
    features: int
    embedding: int
    hidden: int
    actions: int


@dataclass(frozen=True)
class Sample:
    rows: list[list[int]]
    action: int

    def __len__(self) -> int:
        return len(self.rows)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, sizes: Sizes, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(sizes.features, sizes.embedding, mode="sum")
        self.dropout = nn.Dropout(dropout)
        self.gru = nn.GRU(sizes.embedding, sizes.hidden)
        self.head = nn.Linear(sizes.hidden + sizes.embedding, sizes.actions)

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


def fit_network(
    taught: Sequence[tuple[list[list[int]], int]],
    sizes: Sizes,
    settings: FitSettings,
    progress: Callable[[str], None],
) -> Network:
    samples = [Sample(*each) for each in taught]
    with seeded(settings) as device:
        network: Network = Network(sizes, settings.dropout).to(device)
        label = f"Training GRUPolicy on the {device.type.upper()}"
        fitter = Fitter(network, settings, lambda step: progress(f"{label}: {step}"))
        # Each story is the only word on its case, so none can be held out.
        fitter.fit(samples, samples)
        fitter.finish(samples, _FINAL_EPOCHS)
    return network
