"""Marks the names that a project left to spaCy.

A project with `SpacyEntityExtractor` had no need to mark every name in its examples. Learned as
they stand, the unmarked ones would teach the CRF that "Katy Parrow" is no person.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from sportello.nlu.bio import is_marked
from sportello.nlu.joint import EntitySpan
from sportello.nlu.standard.reading import Reader
from sportello.nlu.standard.tagger_training import train_tagger
from sportello.project.examples import Annotation, Example
from sportello.text.tokens import Token, tokenize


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
        marked = example
        for span in tagger.predict(reading, example.intent, reader.language):
            if span.entity in entities and not is_marked(span, marked.entities):
                marked = _with_name(marked, span)
        completed[example] = marked
    return tuple(completed.get(example, example) for example in examples)


def _with_name(example: Example, span: EntitySpan) -> Example:
    """Marks the span and the capitalised words beside it: the tagger often finds half a name."""
    tokens, start, end = tokenize(example.text), span.start, span.end
    # A sentence's first word is capitalised whatever it is.
    words = tokens if example.text.istitle() else tokens[1:]

    def is_name(token: Token) -> bool:
        return _is_unmarked_name(example, token)

    for token in takewhile(is_name, (each for each in reversed(words) if each.end <= span.start)):
        start = token.start
    for token in takewhile(is_name, (each for each in words if each.start >= span.end)):
        end = token.end
    marks = [*example.entities, Annotation(start, end, span.entity, example.text[start:end])]
    return replace(example, entities=tuple(sorted(marks, key=lambda each: each.start)))


def _has_unmarked_name(example: Example) -> bool:
    return any(_is_unmarked_name(example, token) for token in tokenize(example.text)[1:])


def _is_unmarked_name(example: Example, token: Token) -> bool:
    return len(token.text) > 1 and token.text.istitle() and not is_marked(token, example.entities)
