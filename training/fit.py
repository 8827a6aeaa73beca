"""The training loop. A recipe is a few phases, each with its own mix of lessons."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import torch
from torch.nn import functional

from training.lessons import Lesson
from training.model import Network

BATCH = 12
_ENCODER_RATE = 1.5e-4
_SCORER_RATE = 8e-4
_WARM_UP = 60


@dataclass(frozen=True)
class Phase:
    steps: int
    mix: dict[str, float]
    """How often to draw from each pool of cases."""
    rates: tuple[float, float] = (1, 1)
    """The share of the full learning rate at its start and at its end."""


def optimizer_for(network: Network) -> torch.optim.Optimizer:
    groups = [
        {"params": network.encoder.parameters(), "full": _ENCODER_RATE},
        {"params": [*network.scorer.parameters(), network.type_parts], "full": _SCORER_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)


def run_phase(network, optimizer, phase: Phase, draw: Callable[[], Lesson], chance: Random) -> None:
    is_fresh, totals, began = not optimizer.state, defaultdict(list), time.process_time()
    for step, lessons in zip(range(phase.steps), _batches(draw, chance), strict=False):
        share = phase.rates[0] + (phase.rates[1] - phase.rates[0]) * step / phase.steps
        for group in optimizer.param_groups:
            group["lr"] = group["full"] * share * (min(1, (step + 1) / _WARM_UP) if is_fresh else 1)
        scores = network([lesson.input for lesson in lessons])
        losses = [loss for pair in zip(lessons, scores, strict=True) for loss in _losses(*pair)]
        (sum(loss for _, loss in losses) / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        for name, loss in losses:
            totals[name].append(loss.item())
        totals["pieces"] += [len(lesson.input.ids) for lesson in lessons]
        if (step + 1) % 50 == 0:
            means = "  ".join(f"{k} {sum(v) / len(v):.3f}" for k, v in sorted(totals.items()))
            spent = time.process_time() - began
            print(f"{step + 1}/{phase.steps}  {spent:.0f} s  {means}", file=sys.stderr, flush=True)
            totals.clear()


def _batches(draw: Callable[[], Lesson], chance: Random) -> Iterator[list[Lesson]]:
    """Roughly by length: attention pays for padding, but a batch should still mix its kinds."""
    while True:
        lessons = sorted((draw() for _ in range(2 * BATCH)), key=lambda each: len(each.input.ids))
        yield from chance.sample([lessons[:BATCH], lessons[BATCH:]], 2)


def _losses(lesson: Lesson, scores) -> Iterator[tuple[str, torch.Tensor]]:
    def surprise(logits, right):
        return logits.logsumexp(0) - logits[right].logsumexp(0)

    laid = lesson.input
    labelled = [number for number, act in enumerate(lesson.acts) if act is not None]
    wanted = torch.tensor([lesson.acts[number] for number in labelled])
    acts = laid.act_scores(scores)[labelled]
    yield "acts", functional.binary_cross_entropy_with_logits(acts, wanted, reduction="sum")
    for number, right in enumerate(lesson.outcomes):
        if right:
            yield "slot", surprise(laid.field_scores(scores, number, torch.cat), right)
    if lesson.priors:
        tasks = laid.task_scores(scores) + torch.tensor(lesson.priors)
        yield "task", surprise(functional.pad(tasks, (1, 0)), lesson.starts)
    if lesson.split is not None:
        yield "split", surprise(laid.split_scores(scores), [lesson.split])
