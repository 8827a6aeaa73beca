"""Trains the entity tagger, within a bounded amount of work."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from sportello.nlu.bio import covered, to_tags
from sportello.nlu.standard.crf import Crf, Features
from sportello.nlu.standard.hints import Hints, add_hints
from sportello.nlu.standard.reading import Reader, Reading
from sportello.nlu.standard.sampling import fair_order, text_seed
from sportello.nlu.standard.swapping import with_swapped_values
from sportello.nlu.standard.tagger import NO_LABEL, EntityTagger, Labeller
from sportello.nlu.standard.token_features import describe_entities, describe_tokens
from sportello.nlu.standard.value_hints import add_value_hints
from sportello.project.examples import Annotation, Example
from sportello.text.tokens import tokenize

_WORK = 7e8
"""Tokens times weights touched for each: about a minute of CRFsuite on one core."""

_TOKEN_RANGE = (10_000, 80_000)
"""However many tags there are, the CRF needs the first; the second bounds the memory."""

_FEW_KINDS = 10
_SPARE_TOKENS, _MAX_COPIES = 12_000, 3
"""How many tokens, and copies of each example, swapping values may add."""


def train_tagger(examples: Sequence[Example], reader: Reader) -> EntityTagger:
    # Negative evidence and swapped values each triple the time, and add little to an encoder.
    kinds = {each.entity for example in examples for each in example.entities}
    negative_evidence = reader.encoder is None and len(kinds) <= _FEW_KINDS
    examples = own = _affordable(examples, negative_evidence)
    if reader.encoder is None:
        tokens = sum(len(tokenize(example.text)) for example in examples)
        examples = with_swapped_values(examples, min(_SPARE_TOKENS // tokens, _MAX_COPIES))
    readings = reader.read_for_entities([example.text for example in examples])
    tags = [to_tags(r.tokens, e.entities) for r, e in zip(readings, examples, strict=True)]
    hints, held_out = _train_hints(readings, tags) if reader.encoder else (None, [])

    def sequences() -> Iterator[tuple[list[Features], list[str]]]:
        for number, (example, reading) in enumerate(zip(examples, readings, strict=True)):
            rows = describe_tokens(reading, example.intent)
            if hints:
                add_hints(rows, held_out[number])
            else:
                add_value_hints(rows, reading, reader.language)
            yield rows, tags[number]

    return EntityTagger(
        Crf.train(sequences(), negative_evidence=negative_evidence),
        hints,
        roles=_train_labeller(own, readings[: len(own)], lambda each: each.role),
        groups=_train_labeller(own, readings[: len(own)], lambda each: each.group),
    )


def _affordable(examples: Sequence[Example], negative_evidence: bool) -> list[Example]:
    """All the examples, or as many as the work allows, with every intent and entity among them."""
    counts = Counter(each.entity for example in examples for each in example.entities)
    tags = 2 * len(counts) + 1
    weights = tags * (tags + (250 if negative_evidence else 60))
    budget = float(np.clip(_WORK / weights, *_TOKEN_RANGE))
    kinds = [
        (e.intent, min((each.entity for each in e.entities), key=counts.__getitem__, default=None))
        for e in examples
    ]
    chosen = []
    for example in fair_order(examples, kinds):
        chosen.append(example)
        budget -= len(tokenize(example.text))
        if budget < 0:
            break
    return chosen


def _train_hints(
    readings: Sequence[Reading], tags: Sequence[Sequence[str]]
) -> tuple[Hints, list[list[Features]]]:
    blocks = [reading.token_vectors for reading in readings]
    truth = [tag for block, own in zip(blocks, tags, strict=True) for tag in own[: len(block)]]
    groups = [
        text_seed(reading.text.casefold())
        for reading, block in zip(readings, blocks, strict=True)
        for _ in range(len(block))
    ]
    hints, held_out = Hints.train(np.vstack(blocks), truth, groups)
    remaining = iter(held_out)
    return hints, [[next(remaining) for _ in range(len(block))] for block in blocks]


def _train_labeller(
    examples: Sequence[Example],
    readings: Sequence[Reading],
    label_of: Callable[[Annotation], str | None],
) -> Labeller | None:
    allowed: dict[str, set[str]] = {}
    for each in (each for example in examples for each in example.entities):
        if label := label_of(each):
            allowed.setdefault(each.entity, set()).add(label)
    if not allowed:
        return None
    sequences = []
    for example, reading in zip(examples, readings, strict=True):
        marks = [(e, found) for e in example.entities if (found := covered(reading.tokens, e))]
        runs = [(each.entity, range(found[0], found[-1] + 1)) for each, found in marks]
        labels = [label_of(each) or NO_LABEL for each, _ in marks]
        if marks:
            sequences.append((describe_entities(reading, example.intent, runs), labels))
    crf = Crf.train(sequences, negative_evidence=True)
    return Labeller(crf, {name: sorted(labels) for name, labels in allowed.items()})
