"""Index time, memory and search time at 10,000 and 100,000 passages.

python benchmarks/search_scale.py [SIZE ...]

Passages are random draws of sentences from squad-it, with one word in twenty respelt so that the
vocabulary grows as a real one does. Only a sample is really encoded, to time the encoder; the
other vectors are random, which costs a search the same. Questions are really encoded. The
reranker, whose time does not depend on the size, is left out.
"""

import random
import sys
import time
from collections.abc import Iterator
from statistics import median, quantiles

import numpy as np
from corpora import MODELS, corpora

from sportello.answers.documents import SENTENCE_END, Document, Passage
from sportello.answers.index import Index
from sportello.answers.indexing import index_passages
from sportello.answers.vectors import Vectors
from sportello.text.arrays import unit_rows
from sportello.text.encoders import Encoders

ENCODED_SAMPLE = 100
QUESTIONS = 100


def invented(real: list[Passage], size: int) -> Iterator[Passage]:
    chance = random.Random(0)
    sentences = [each.split() for passage in real for each in SENTENCE_END.split(passage.text)]
    for number in range(size):
        words = [word for sentence in chance.choices(sentences, k=4) for word in sentence]
        for at in chance.sample(range(len(words)), len(words) // 20):
            words[at] += chance.choice("bcdfglmnpr") + chance.choice("aeiou")
        title = chance.choice(real).document.title
        yield Passage(Document(str(number), "invented", title), "", " ".join(words))


def search_times(index: Index, questions: list[str]) -> str:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    times = []
    for question in questions:
        started = time.process_time()
        index.search(question)
        times.append(1000 * (time.process_time() - started))
    return f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"


def megabytes(index: Index) -> float:
    """What a loaded index holds: its arrays, its terms and its texts."""
    lexicon = index.lexicon
    arrays = [lexicon.starts, lexicon.passages, lexicon.strengths]
    arrays += [index.vectors.texts, index.vectors.labels] if index.vectors else []
    documents = [passage.document for passage in index.passages]
    texts = [passage.text for passage in index.passages]
    objects = (*lexicon.terms, *lexicon.words, *index.passages, *documents, *texts)
    return (sum(each.nbytes for each in arrays) + sum(map(sys.getsizeof, objects))) / 1e6


def main() -> None:
    corpus = next(each for each in corpora("dev") if each.name == "squad-it")
    questions = [each.text for each in corpus.questions[:QUESTIONS]]
    for models, (name, _) in reversed(MODELS.items()):
        encoder, sample = Encoders().get(name), list(invented(corpus.passages, ENCODED_SAMPLE))
        started = time.process_time()
        Vectors.build(sample, encoder, print)
        seconds = (time.process_time() - started) / ENCODED_SAMPLE
        print(f"The {models} encoder takes {10_000 * seconds:.0f} s for 10,000 passages")
    for size in map(int, sys.argv[1:] or (10_000, 100_000)):
        passages = list(invented(corpus.passages, size))
        started = time.process_time()
        index = index_passages(passages, corpus.language)
        print(f"{size:,} passages: indexed in {time.process_time() - started:.1f} s")
        print(f"  words only: {megabytes(index):.0f} MB, {search_times(index, questions)}")
        rows = np.random.default_rng(0).standard_normal((size, encoder.dimensions), np.float32)
        index.vectors = Vectors(encoder, unit_rows(rows), rows.astype(np.float16) / 20, 0.0)
        print(f"  with vectors: {megabytes(index):.0f} MB, {search_times(index, questions)}")


if __name__ == "__main__":
    main()
