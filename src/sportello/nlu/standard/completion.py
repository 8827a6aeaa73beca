"""Marks the names that a project left to spaCy.

A project with `SpacyEntityExtractor` had no need to mark every name in its examples. Learned as
they stand, the unmarked ones would teach the CRF that "Katy Parrow" is no person.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sportello.nlu.standard.reading import Reader
from sportello.nlu.standard.tagger_training import train_tagger
from sportello.project.examples import Annotation, Example
from sportello.text.tokens import tokenize


def complete_marks(
    examples: Sequence[Example], entities: Collection[str], reader: Reader
) -> tuple[Example, ...]:
    """A tagger trained without the doubtful examples adds the missing `entities` to them."""
    intents = {e.intent for e in examples if any(each.entity in entities for each in e.entities)}
    relevant = [example for example in examples if example.intent in intents]
    doubtful = dict.fromkeys(filter(_has_unmarked_name, relevant))
    trusted = [example for example in relevant if example not in doubtful]
    if not doubtful or not any(example.entities for example in trusted):
        return tuple(examples)
    tagger = train_tagger(trusted, reader)
    completed = {}
    for example, reading in zip(
        doubtful, reader.read_for_entities([each.text for each in doubtful]), strict=True
    ):
        added = [
            Annotation(span.start, span.end, span.entity, example.text[span.start : span.end])
            for span in tagger.predict(reading, example.intent, reader.language)
            if span.entity in entities and not _is_marked(example, span.start, span.end)
        ]
        marks = sorted([*example.entities, *added], key=lambda each: each.start)
        completed[example] = replace(example, entities=tuple(marks))
    return tuple(completed.get(example, example) for example in examples)


def _has_unmarked_name(example: Example) -> bool:
    return any(
        len(token.text) > 1 and token.text.istitle() and not _is_marked(example, *token[1:])
        for token in tokenize(example.text)[1:]
    )


def _is_marked(example: Example, start: int, end: int) -> bool:
    return any(each.start < end and start < each.end for each in example.entities)
