"""The training loop: seeded, on a GPU if there is one, and with early stopping."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from random import Random
from typing import Any

import torch

from sportello.neural.settings import REPORT_EVERY, FitSettings

MIN_STEPS_PER_EPOCH = 10
"""So that patience, which counts epochs, means as much in a small project as in a large one."""

_MIN_IMPROVEMENT = 1e-3
_BATCHES_SORTED_TOGETHER = 4


@contextmanager
def seeded(settings: FitSettings) -> Iterator[Any]:
    """Yields the device to train on, and leaves the caller's random state as it was."""
    gpu = torch.accelerator.current_accelerator(check_available=True)
    with torch.random.fork_rng(devices=[]), torch.backends.cudnn.flags(True, deterministic=True):
        torch.manual_seed(settings.random_seed)
        yield gpu if gpu and settings.device == "auto" else torch.device("cpu")


class Fitter:
    """Fits a module whose `loss(examples)` is their mean loss. An example's `len` is its steps."""

    def __init__(self, network: Any, settings: FitSettings, report: Callable[[str], None]) -> None:
        self._network = network
        self._settings = settings
        self._report = report
        self._random = Random(settings.random_seed)
        self._optimizer = torch.optim.Adam(network.parameters(), lr=settings.learning_rate)

    def fit(self, examples: Sequence[Any], judged_on: Sequence[Any]) -> None:
        """Trains until the loss on `judged_on` stops falling, and keeps the best weights."""
        best_loss, best_epoch, best = math.inf, 0, deepcopy(self._network.state_dict())
        for epoch in range(1, self._settings.epochs + 1):
            self._epoch(examples)
            loss = self._loss(judged_on)
            if epoch % REPORT_EVERY == 1:
                self._report(f"epoch {epoch} of at most {self._settings.epochs}, loss {loss:.3f}")
            if loss < best_loss - _MIN_IMPROVEMENT:
                best_loss, best_epoch, best = loss, epoch, deepcopy(self._network.state_dict())
            elif epoch - best_epoch >= self._settings.patience:
                break
        self._network.load_state_dict(best)

    def finish(self, examples: Sequence[Any], epochs: int) -> None:
        """Trains on with ever smaller steps, so that the examples held out are learned too."""
        for epoch in range(epochs):
            for group in self._optimizer.param_groups:
                group["lr"] = self._settings.learning_rate * (1 - epoch / epochs)
            if epoch % REPORT_EVERY == 0:
                self._report(f"final epoch {epoch + 1} of {epochs}")
            self._epoch(examples)

    def _epoch(self, examples: Sequence[Any]) -> None:
        self._network.train()
        for batch in self._batches(examples):
            self._optimizer.zero_grad()
            self._network.loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), 5.0)
            self._optimizer.step()
        self._network.eval()

    def _loss(self, examples: Sequence[Any]) -> float:
        with torch.no_grad():
            batches = _chunks(sorted(examples, key=len), 128)
            return sum(float(self._network.loss(each)) * len(each) for each in batches) / len(
                examples
            )

    def _batches(self, examples: Sequence[Any]) -> list[list[Any]]:
        """Random batches of similar length, since a batch takes as long as its longest example."""
        size = min(self._settings.batch_size, math.ceil(len(examples) / MIN_STEPS_PER_EPOCH))
        shuffled = self._random.sample(examples, len(examples))
        pools = _chunks(shuffled, size * _BATCHES_SORTED_TOGETHER)
        batches = [batch for pool in pools for batch in _chunks(sorted(pool, key=len), size)]
        return self._random.sample(batches, len(batches))


def _chunks(items: list[Any], size: int) -> list[list[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
