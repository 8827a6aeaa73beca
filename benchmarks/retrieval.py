"""How often search answers rightly, offers or refuses, how much it quotes, and how long it takes.

python benchmarks/retrieval.py [--split dev] [--without reranker|vectors] [--sample N] [SET ...]

Times are processor time, summed over the cores. Add --timed for them: nothing is then taken from
the cache.
"""

import argparse
import random
import time
from collections.abc import Iterable
from itertools import chain
from statistics import median, quantiles
from typing import NamedTuple

from corpora import Corpus, Question, corpora, reranker_of, translated

from sportello.answers.index import Index, Result

COLUMNS = (
    "Set",
    "Answerable / not",
    "First",
    "First three",
    "Answered rightly",
    "Answers that are right",
    "Answered or offered",
    "Near misses not answered",
    "Off topic refused",
    "Quotes that hold the label",
    "… and under half the passage",
    "Mean share quoted",
)


class Run(NamedTuple):
    question: Question
    result: Result
    quote: str
    seconds: float

    def finds(self, count: int) -> bool:
        ids = [hit.passage.document.id for hit in self.result.documents[:count]]
        return not set(ids).isdisjoint(self.question.relevant)

    @property
    def is_right(self) -> bool:
        return self.result.answerable and self.finds(1)

    @property
    def is_offered(self) -> bool:
        ids = {each.document.id for each in self.result.offers}
        return self.result.outcome == "offer" and not ids.isdisjoint(self.question.relevant)


def share(values: Iterable[float]) -> str:
    values = list(values)
    return f"{100 * sum(values) / len(values):.0f}" if values else ""


def ask(index: Index, question: Question) -> Run:
    started = time.process_time()
    result = index.search(question.text)
    quote = index.excerpt(result) if result.answerable else ""
    return Run(question, result, quote, time.process_time() - started)


def figures(corpus: Corpus, runs: list[Run]) -> list[str]:
    answerable = [each for each in runs if each.question.relevant]
    near, off = (
        [each.result.outcome for each in runs if each.question.kind == kind]
        for kind in ("missing_document", "missing_topic")
    )
    quotes = [
        (
            any(label in each.quote for label in each.question.answers),
            len(each.quote) / len(each.result.hits[0].passage.text),
        )
        for each in answerable
        if each.is_right and each.question.answers
    ]
    return [
        corpus.name,
        f"{len(answerable)} / {len(runs) - len(answerable)}",
        share(each.finds(1) for each in answerable),
        share(each.finds(3) for each in answerable),
        share(each.is_right for each in answerable),
        share(each.is_right for each in runs if each.result.answerable),
        share(each.is_right or each.is_offered for each in answerable),
        share(outcome != "answer" for outcome in near),
        share(outcome == "refuse" for outcome in off),
        share(holds for holds, _ in quotes),
        share(holds and size < 0.5 for holds, size in quotes),
        share(size for _, size in quotes),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--without", choices=("reranker", "vectors"))
    parser.add_argument("--sample", type=int, help="Questions of each set, at most.")
    parser.add_argument("--multilingual", action="store_true", help="For English sets too.")
    parser.add_argument("--timed", action="store_true")
    options = parser.parse_args()
    columns = (*COLUMNS, *(["Median / 95th percentile"] if options.timed else []))
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for corpus in chain(corpora(options.split), translated(options.split)):
        if options.sets and corpus.name not in options.sets:
            continue
        models = "multilingual" if options.multilingual else corpus.models
        index = corpus.index("words" if options.without == "vectors" else models)
        if not options.without:
            index.reranker = reranker_of(models, remember=not options.timed)
        questions = corpus.questions
        if options.sample and len(questions) > options.sample:
            questions = random.Random(0).sample(questions, options.sample)
        runs = [ask(index, each) for each in questions]
        row = figures(corpus, runs)
        if options.timed:
            times = [each.seconds for each in runs]
            row.append(f"{median(times):.2f} / {quantiles(times, n=20)[-1]:.2f} s")
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
