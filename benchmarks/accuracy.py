"""Trains on each data set, scores its test file, and prints a Markdown table.

    python -m benchmarks.accuracy DATASETS [NAME ...] [--config config.yml]

DATASETS holds a folder for each set, with `train.yml` (Rasa NLU data) and `test.jsonl` (`text`,
`intent`, `entities`; an intent of null is out of scope). Only `language:` differs between the
sets: it is the end of the folder's name (`xsid-it`), or else English.
"""

import argparse
import asyncio
import json
import re
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import roc_auc_score

from sportello.core.errors import Problems, SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.names import NLU_FALLBACK
from sportello.nlu.training import train_nlu
from sportello.project.loading import load_project
from sportello.project.model import Project
from sportello.text.encoders import Encoders
from sportello.text.files import read_text

COLUMNS = (
    "Set",
    "Examples",
    "Accuracy",
    "Entity F1",
    "Out-of-scope AUROC",
    "Calibration error",
    "Right at 0.7 to 0.9",
    "Training, CPU",
)


@dataclass(frozen=True)
class Outcome:
    in_scope: bool
    is_right: bool
    confidence: float
    expected_entities: set[tuple[int, int, str]]
    found_entities: set[tuple[int, int, str]]


def judge(case: JsonObject, parse: JsonObject) -> Outcome:
    ranked = (each for each in parse.get("intent_ranking", ()) if each["name"] != NLU_FALLBACK)
    best = next(ranked, {"name": "", "confidence": 0.0})
    expected, found = (
        {(each["start"], each["end"], each["entity"]) for each in source.get("entities", ())}
        for source in (case, parse)
    )
    in_scope = case["intent"] is not None
    return Outcome(in_scope, best["name"] == case["intent"], best["confidence"], expected, found)


def entity_f1(outcomes: list[Outcome]) -> float | None:
    right = sum(len(each.expected_entities & each.found_entities) for each in outcomes)
    total = sum(len(each.expected_entities) + len(each.found_entities) for each in outcomes)
    return 2 * right / total if total else None


def out_of_scope_auroc(outcomes: list[Outcome]) -> float | None:
    in_scope = [each.in_scope for each in outcomes]
    confidences = [each.confidence for each in outcomes]
    return None if all(in_scope) else float(roc_auc_score(in_scope, confidences))


def calibration_error(outcomes: list[Outcome]) -> float:
    """The gap between confidence and accuracy in ten equal bins, weighted by their sizes."""
    bins = [min(int(each.confidence * 10), 9) for each in outcomes]
    gaps = [each.is_right - each.confidence for each in outcomes]
    return float(np.abs(np.bincount(bins, gaps)).sum() / len(outcomes))


def accuracy(outcomes: list[Outcome]) -> float | None:
    return sum(each.is_right for each in outcomes) / len(outcomes) if outcomes else None


def load(folder: Path, config: Path | None) -> Project:
    with TemporaryDirectory() as empty:
        project = load_project(Path(empty), config=config, data=[folder / "train.yml"])
    ending = re.search(r"-([a-z]{2})$", folder.name)
    language = ending[1] if ending else "en"
    return replace(project, config=project.config.model_copy(update={"language": language}))


async def measure(folder: Path, config: Path | None, cache: Path | None) -> list[str]:
    project = load(folder, config)
    started = time.process_time()
    interpreter = train_nlu(project, Encoders(cache=cache), Problems(), cache=cache)
    seconds = time.process_time() - started
    cases = [json.loads(line) for line in read_text(folder / "test.jsonl").split("\n") if line]
    outcomes = [
        judge(each, await interpreter.parse(each["text"], project.domain)) for each in cases
    ]
    await interpreter.close()
    in_scope = [each for each in outcomes if each.in_scope]
    scores = (
        accuracy(in_scope),
        entity_f1(outcomes),
        out_of_scope_auroc(outcomes),
        calibration_error(in_scope),
        accuracy([each for each in in_scope if 0.7 <= each.confidence < 0.9]),
    )
    cells = ["" if score is None else f"{100 * score:.1f}" for score in scores]
    return [folder.name, f"{len(project.nlu.examples):,}", *cells, f"{seconds:.0f} s"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("datasets", type=Path, help="the folder of data sets")
    parser.add_argument("names", nargs="*", help="the sets to run; by default, all")
    parser.add_argument("--config", type=Path, help="a config.yml to use in place of the default")
    parser.add_argument("--cache", type=Path, help="keep vectors here; training times then fall")
    options = parser.parse_args()
    found = {path.parent.name: path.parent for path in options.datasets.glob("*/test.jsonl")}
    if not found or set(options.names) - found.keys():
        parser.error(f"the sets in {options.datasets} are: {', '.join(sorted(found)) or 'none'}")
    config = options.config.resolve() if options.config else None
    print(f"| {' | '.join(COLUMNS)} |\n|---|{'---:|' * (len(COLUMNS) - 1)}")
    for name in options.names or sorted(found):
        try:
            row = asyncio.run(measure(found[name].resolve(), config, options.cache))
        except SportelloError as error:
            sys.exit(str(error))
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
