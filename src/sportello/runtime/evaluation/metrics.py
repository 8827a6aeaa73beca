"""Precision, recall and confusions, in the shape of Rasa's reports."""

from collections import Counter
from collections.abc import Sequence

from sportello.core.jsontext import JsonObject

Pair = tuple[str, str]
"""What was expected, and what was predicted."""


def label_report(pairs: Sequence[Pair], without: str | None = None) -> JsonObject:
    from sklearn.metrics import classification_report

    labels = sorted({expected for expected, _ in pairs} - {without})
    if not labels:
        return {}
    report: JsonObject = classification_report(
        *zip(*pairs, strict=True), labels=labels, output_dict=True, zero_division=0
    )
    for label in labels:
        report[label] |= {"support": int(report[label]["support"]), "confused_with": {}}
    for (expected, predicted), count in confusions(pairs).most_common():
        if expected != without and predicted != without:
            report[expected]["confused_with"][predicted] = count
    accuracy = sum(expected == predicted for expected, predicted in pairs) / len(pairs)
    # scikit-learn leaves the micro average out where it equals the accuracy.
    same = dict.fromkeys(("precision", "recall", "f1-score"), accuracy)
    report.setdefault("micro avg", same | {"support": len(pairs)})
    return report | {"accuracy": accuracy}


def confusions(pairs: Sequence[Pair]) -> Counter[Pair]:
    return Counter(pair for pair in pairs if pair[0] != pair[1])
