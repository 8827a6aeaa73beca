"""How often search finds the right document, and how often it answers when it should not.

python benchmarks/retrieval.py [--split dev]
"""

import argparse
from collections.abc import Iterable

from corpora import Corpus, corpora

COLUMNS = (
    "Set",
    "Vectors",
    "Answerable",
    "First",
    "First three",
    "Answered rightly",
    "Answered wrongly",
    "Refused",
    "Refused: document missing",
    "Refused: topic missing",
)


def share(outcomes: Iterable[bool]) -> str:
    outcomes = list(outcomes)
    return f"{100 * sum(outcomes) / len(outcomes):.1f}" if outcomes else ""


def measure(corpus: Corpus, *, vectors: bool) -> list[str]:
    index = corpus.index(vectors=vectors)
    results = [(each, index.search(each.text)) for each in corpus.questions]
    answerable = [
        ([hit.passage.document.id in each.relevant for hit in result.documents], result.answerable)
        for each, result in results
        if each.relevant
    ]
    return [
        corpus.name,
        "yes" if vectors else "no",
        str(len(answerable)),
        share(any(right[:1]) for right, _ in answerable),
        share(any(right[:3]) for right, _ in answerable),
        share(answered and right[0] for right, answered in answerable),
        share(answered and not right[0] for right, answered in answerable),
        share(not answered for _, answered in answerable),
        *(
            share(not result.answerable for each, result in results if each.kind == kind)
            for kind in ("missing_document", "missing_topic")
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    split = parser.parse_args().split
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for corpus in corpora(split):
        for vectors in (True, False) if corpus.language == "en" else (False,):
            print("|", " | ".join(measure(corpus, vectors=vectors)), "|", flush=True)


if __name__ == "__main__":
    main()
