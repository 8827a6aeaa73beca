"""Precision, recall and confusions, in the shape of Rasa's reports."""

from collections import Counter
from collections.abc import Sequence

from sportello.core.jsontext import JsonObject

Pair = tuple[str, str]
"""What was expected, and what was predicted."""

_SCORES = ("precision", "recall", "f1-score")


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
