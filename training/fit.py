"""The training loop. A recipe is a few phases, each with its own mix of lessons."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
import torch
from torch.nn import functional

from sportello.nlu.reader.layout import ACTS
from training.lessons import Lesson
from training.model import ROW, ROWS, Network

_LESSONS_A_BATCH = 24
_ENCODER_RATE = 2e-4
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


def run_phase(network, optimizer, phase: Phase, draw: Callable[[], Lesson]) -> None:
    is_fresh, totals, began = not optimizer.state, defaultdict(list), time.process_time()
    for step, rows in zip(range(phase.steps), _batches(draw), strict=False):
        share = phase.rates[0] + (phase.rates[1] - phase.rates[0]) * step / phase.steps
        for group in optimizer.param_groups:
            group["lr"] = group["full"] * share * (min(1, (step + 1) / _WARM_UP) if is_fresh else 1)
        lessons = [lesson for row in rows for lesson in row]
        scores = network([[lesson.input for lesson in row] for row in rows])
        losses = [loss for pair in zip(lessons, scores, strict=True) for loss in _losses(*pair)]
        (sum(loss for _, loss in losses) / _LESSONS_A_BATCH).backward()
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


@torch.no_grad()
def calibrate(network: Network, draw: Callable[[], Lesson]) -> dict[str, np.ndarray]:
    """For each kind of command, the line through its log-odds that fits how often it is right."""
    guesses = defaultdict(list)
    for rows in islice(_batches(draw), 120):
        scores = network([[lesson.input for lesson in row] for row in rows])
        for lesson, own in zip((each for row in rows for each in row), scores, strict=True):
            for kind, probability, is_right in _guesses(lesson, own):
                if probability > 0.3:
                    guesses[kind].append((float(probability), float(is_right)))
    fitted = {}
    for kind, pairs in sorted(guesses.items()):
        shares, rights = torch.tensor(pairs).T
        factor, shift = fitted[f"calibration.{kind}"] = _line(shares.logit(1e-4), rights)
        about = f"{rights.mean():.1%} of {len(pairs)} right, × {factor:.2f} {shift:+.2f}"
        print(f"{kind}: {about}", file=sys.stderr)
    return fitted


def _line(odds, rights) -> np.ndarray:
    def surprise(line):
        return functional.binary_cross_entropy_with_logits(line[0] * odds + line[1], rights)

    lines = product(np.arange(0.3, 1.5, 0.05), np.arange(-1, 1.05, 0.1))
    return np.array(min(lines, key=surprise), np.float32)


def _guesses(lesson: Lesson, scores) -> Iterator[tuple[str, float, bool]]:
    laid = lesson.input
    for act, share, wanted in zip(
        ACTS, laid.act_scores(scores).sigmoid(), lesson.acts, strict=True
    ):
        if wanted is not None:
            of_slot = act in ("yes", "no") and not lesson.asks_consent
            yield "bool" if of_slot else "yes" if act == "yes" else "act", share, wanted
    for number, right in enumerate(lesson.outcomes):
        if right:
            share, best = laid.field_scores(scores, number, torch.cat).softmax(0)[1:].max(0)
            yield "value", share, best + 1 in right


def _batches(draw: Callable[[], Lesson]) -> Iterator[list[list[Lesson]]]:
    """Each row takes the oldest waiting lesson, and then the longest ones that still fit."""

    def size(lesson: Lesson) -> int:
        return len(lesson.input.ids)

    def row() -> list[Lesson]:
        while len(waiting) < 16:
            if size(lesson := draw()) <= ROW:
                waiting.append(lesson)
        taken = [waiting.pop(0)]
        while fitting := [e for e in waiting if size(e) <= ROW - sum(map(size, taken))]:
            taken.append(max(fitting, key=size))
            waiting.remove(taken[-1])
        return taken

    waiting: list[Lesson] = []
    while True:
        yield [row() for _ in range(ROWS)]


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
        rights = [[each] for each in lesson.starts] if lesson.is_tie else [lesson.starts]
        logits = functional.pad(tasks, (1, 0))
        yield "task", sum(surprise(logits, right) for right in rights) / len(rights)
    if lesson.split is not None:
        yield "split", surprise(laid.split_scores(scores), [lesson.split])
