"""Trains on English examples alone, and tests in English, Italian and Chinese.

    python -m benchmarks.across_languages xsid/data/xSID-0.7

The folder is from github.com/mainlp/xsid. Its English validation part is the training data.
"""

import argparse
import asyncio
import re
from pathlib import Path

from benchmarks.accuracy import judge
from sportello.core.errors import Problems
from sportello.nlu.training import train_nlu
from sportello.project.examples import Example, NluData
from sportello.project.model import Config, Project
from sportello.text.encoders import Encoders
from sportello.text.files import read_text
from sportello.text.language_id import LanguageIdentifier

LANGUAGES = ("en", "it", "zh")


def examples(path: Path) -> list[Example]:
    found = re.findall(r"^# text = (.*)\n# intent = (.*)", read_text(path), re.MULTILINE)
    return [Example(text.strip(), intent.strip().replace("/", "_")) for text, intent in found]


async def accuracies(folder: Path, others: tuple[str, ...]) -> list[float]:
    nlu = NluData(examples=tuple(examples(folder / "en.valid.conll")))
    project = Project(folder, Config(additional_languages=others), nlu=nlu)
    interpreter, scores = train_nlu(project, Encoders(), Problems()), []
    for language in LANGUAGES:
        cases = examples(folder / f"{language}.test.conll")
        parses = [await interpreter.parse(each.text, project.domain) for each in cases]
        judged = map(judge, ({"intent": each.intent} for each in cases), parses)
        scores.append(sum(each.is_right for each in judged) / len(cases))
    return scores


def identified(folder: Path, language: str, confidence: float) -> tuple[float, float]:
    """The shares of messages that are surely taken for their language, and for another."""
    identifier, cases = LanguageIdentifier(LANGUAGES), examples(folder / f"{language}.test.conll")
    guesses = filter(None, (identifier.guess(each.text) for each in cases))
    sure = [each.language == language for each in guesses if each.confidence >= confidence]
    return sure.count(True) / len(cases), sure.count(False) / len(cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds en.valid.conll, it.test.conll and so on")
    folder = parser.parse_args().folder
    right, wrong = zip(*(identified(folder, each, 0.8) for each in LANGUAGES), strict=True)
    rows = {
        "Intent, with `language: en` alone": asyncio.run(accuracies(folder, ())),
        "Intent, with `additional_languages`": asyncio.run(accuracies(folder, LANGUAGES[1:])),
        "A first message's language is found": right,
        "It is taken for another": wrong,
    }
    print("| % | English | Italian | Chinese |\n|---|---:|---:|---:|")
    for name, scores in rows.items():
        print(f"| {name} | {' | '.join(f'{100 * each:.1f}' for each in scores)} |")


if __name__ == "__main__":
    main()
