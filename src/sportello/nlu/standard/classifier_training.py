"""Trains the intent classifier, choosing its mix of features on leave-one-out scores."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

import numpy as np

from sportello.nlu.exact import sentence_key
from sportello.nlu.standard.classifier import IntentClassifier, mix
from sportello.nlu.standard.memory import Memory
from sportello.nlu.standard.noise import nonsense
from sportello.nlu.standard.reading import Reader
from sportello.nlu.standard.ridge import Fit, NystromFit, fit_exactly
from sportello.nlu.standard.sampling import fair_order
from sportello.project.examples import Example
from sportello.text.arrays import Floats, Integers
from sportello.text.parallel import in_parallel
from sportello.text.tokens import tokenize

MAX_REMEMBERED = 4000
"""The exact fit is cubic in this. Further examples adjust the weights, at a linear cost."""

LEXICAL_SHARES = (0.1, 0.25, 0.5)
"""How much n-grams may count against the encoder."""

_MAX_TRIED = 1500
_NOISE_EXAMPLES = 60
_BATCH = 1500

Item = TypeVar("Item")


def train_classifier(examples: Sequence[Example], reader: Reader) -> IntentClassifier:
    # A repeated sentence would vouch for itself when it is left out.
    unique = list({(sentence_key(tokenize(e.text)), e.intent): e for e in examples}.values())
    ordered = fair_order(unique, [example.intent for example in unique])
    intents = sorted({example.intent for example in unique})
    cut = max(MAX_REMEMBERED, len(intents))
    remembered, others = ordered[:cut], ordered[cut:]
    # To an encoder, `card_arrival` is one more example of its intent.
    names = [Example(_in_words(intent), intent) for intent in intents if reader.reads_meaning]
    real = remembered + names
    texts = [example.text for example in real] + nonsense(_NOISE_EXAMPLES)
    labels = np.array(_labels(real, intents) + [len(intents)] * _NOISE_EXAMPLES)
    readings = reader.read_for_intents(texts)
    memory = Memory.build(readings)
    lexical = np.vstack([memory.lexical_likeness(batch) for batch in _batches(readings)])
    semantic = memory.semantic_likeness(readings)
    shares = LEXICAL_SHARES if reader.reads_meaning else (1.0,)
    share, fit = _best_fit(shares, lexical, semantic, labels, len(remembered))
    ridge = fit.weights.astype(np.float32)
    classifier = IntentClassifier(
        intents, memory, share, labels[: len(real)], fit.lengths, ridge, fit.calibration
    )
    if not others:
        return classifier
    wider = NystromFit(mix(lexical, semantic, share), labels)

    def equations(batch: Sequence[Example]) -> tuple[Floats, Floats]:
        readings = reader.read_for_intents([example.text for example in batch])
        return wider.equations(classifier.likeness(readings), np.array(_labels(batch, intents)))

    # One batch is encoded while the other is multiplied. Each takes some 300 MB.
    with ThreadPoolExecutor(2) as pool:
        for left, right in pool.map(equations, _batches(others)):
            wider.add(left, right)
    return replace(classifier, ridge=wider.solve().astype(np.float32))


def _best_fit(
    shares: Sequence[float], lexical: Floats, semantic: Floats, labels: Integers, examples: int
) -> tuple[float, Fit]:
    if examples > _MAX_TRIED and len(shares) > 1:
        # The first examples decide, with the intents' names and the noise that follow them all.
        rows = np.r_[:_MAX_TRIED, examples : len(labels)]
        square = np.ix_(rows, rows)
        share, _ = _best_fit(shares, lexical[square], semantic[square], labels[rows], _MAX_TRIED)
        shares = (share,)
    fits = in_parallel(lambda x: fit_exactly(mix(lexical, semantic, x), labels, examples), shares)
    return min(zip(shares, fits, strict=True), key=lambda pair: pair[1].loss)


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _labels(examples: Sequence[Example], intents: Sequence[str]) -> list[int]:
    numbers = {intent: number for number, intent in enumerate(intents)}
    return [numbers[example.intent] for example in examples]


def _in_words(intent: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", intent).lower().strip() or intent
