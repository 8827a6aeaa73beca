"""Precision, recall and confusions in the shape of Rasa's reports, and calibration."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sportello.core.jsontext import JsonObject

Pair = tuple[str, str]
"""What was expected, and what was predicted."""

_SCORES = ("precision", "recall", "f1-score")

Guess = tuple[float, bool]
"""A confidence, and whether the prediction was right."""

BINS = 10
_COST_OF_A_WRONG_ANSWER = 2
"""In units of asking a person, who would have been understood, to say it again."""


def label_report(pairs: Sequence[Pair], without: str | None = None) -> JsonObject:
    support, guesses = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    hits = Counter(expected for expected, predicted in pairs if expected == predicted)
    labels = sorted(support.keys() - {without})
    if not labels:
        return {}
    report = {each: _scores(hits[each], guesses[each], support[each]) for each in labels}
    micro = _scores(*(sum(counts[each] for each in labels) for counts in (hits, guesses, support)))
    averages = {
        "micro avg": micro,
        "macro avg": _average(report, dict.fromkeys(labels, 1)),
        "weighted avg": _average(report, {each: support[each] for each in labels}),
    }
    for label in labels:
        report[label]["confused_with"] = {}
    for (expected, predicted), count in confusions(pairs).most_common():
        if expected != without and predicted != without:
            report[expected]["confused_with"][predicted] = count
    return {**report, **averages, "accuracy": hits.total() / len(pairs)}


def _scores(hits: int, guesses: int, support: int) -> JsonObject:
    return {
        "precision": hits / guesses if guesses else 0.0,
        "recall": hits / support,
        "f1-score": 2 * hits / (guesses + support),
        "support": support,
    }


def _average(report: dict[str, JsonObject], weights: dict[str, int]) -> JsonObject:
    total = sum(weights.values())
    means = {
        name: sum(report[label][name] * weight for label, weight in weights.items()) / total
        for name in _SCORES
    }
    return means | {"support": sum(each["support"] for each in report.values())}


def confusions(pairs: Sequence[Pair]) -> Counter[Pair]:
    return Counter(pair for pair in pairs if pair[0] != pair[1])


@dataclass(frozen=True)
class Threshold:
    value: float
    wrong_stopped: int
    wrong: int
    right_stopped: int
    right: int

    def __str__(self) -> str:
        return (
            f"A fallback threshold of {self.value:g} stops {self.wrong_stopped} of {self.wrong} "
            f"wrong answers and {self.right_stopped} of {self.right} right ones."
        )


def in_bins(guesses: Sequence[Guess]) -> list[list[Guess]]:
    bins: list[list[Guess]] = [[] for _ in range(BINS)]
    for guess in guesses:
        bins[max(0, min(int(guess[0] * BINS), BINS - 1))].append(guess)
    return bins


def calibration_error(guesses: Sequence[Guess]) -> float:
    """The expected calibration error: how far confidence is from accuracy, on average."""
    gaps = (
        sum(confidence - is_right for confidence, is_right in each) for each in in_bins(guesses)
    )
    return sum(map(abs, gaps)) / len(guesses)


def suggest_threshold(guesses: Sequence[Guess]) -> Threshold | None:
    """The lowest of the thresholds that cost least; `None` without a mistake to learn from."""
    wrong = [confidence for confidence, is_right in guesses if not is_right]
    right = [confidence for confidence, is_right in guesses if is_right]
    candidates = [
        Threshold(
            value,
            sum(each < value for each in wrong),
            len(wrong),
            sum(each < value for each in right),
            len(right),
        )
        for value in (step / 20 for step in range(1, 20))
    ]
    best = min(
        candidates,
        key=lambda each: each.right_stopped - _COST_OF_A_WRONG_ANSWER * each.wrong_stopped,
    )
    return best if best.wrong_stopped else None
