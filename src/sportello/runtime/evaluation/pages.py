"""The HTML report of a test run, and the page of story graphs. Each is one file, with no script."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sportello.runtime.evaluation.metrics import in_bins
from sportello.runtime.evaluation.results import Results
from sportello.runtime.evaluation.story_text import describe, describe_step
from sportello.runtime.evaluation.understanding import Reading, UnderstandingResult

_MATRIX_SIZE = 40
_CONFUSED_PAIRS = 12


@dataclass(frozen=True)
class _Matrix:
    labels: list[str]
    counts: Counter[tuple[str, str]]
    totals: Counter[str]
    left_out: int


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": "{:.1%}".format,
        "describe": describe,
        "describe_step": describe_step,
    }
    return environment.get_template(template).render(values)


def report_page(results: Results, project_name: str) -> str:
    charts: dict[str, Any] = {}
    if result := results.understanding:
        bins = [Counter(is_right for _, is_right in each) for each in in_bins(result.guesses)]
        charts = {
            "matrix": _matrix(result),
            "confused": _confused_pairs(result),
            "bins": [(each[True], each[False]) for each in bins],
        }
    return render("report.html", results=results, project=project_name, **charts)


def _matrix(result: UnderstandingResult) -> _Matrix:
    """Of very many intents, those with the most mistakes."""
    pairs = result.intent_pairs
    mistakes = Counter(label for pair in pairs if pair[0] != pair[1] for label in pair)
    labels = sorted({label for pair in pairs for label in pair})
    kept = sorted(sorted(labels, key=lambda label: -mistakes[label])[:_MATRIX_SIZE])
    totals = Counter(expected for expected, _ in pairs)
    return _Matrix(kept, Counter(pairs), totals, len(labels) - len(kept))


def _confused_pairs(result: UnderstandingResult) -> list[tuple[tuple[str, ...], list[Reading]]]:
    pairs: dict[tuple[str, ...], list[Reading]] = {}
    for reading in sorted(result.readings, key=lambda each: -each.confidence):
        if not reading.is_right:
            pairs.setdefault(tuple(sorted((reading.expected, reading.intent))), []).append(reading)
    return sorted(pairs.items(), key=lambda item: -len(item[1]))[:_CONFUSED_PAIRS]
