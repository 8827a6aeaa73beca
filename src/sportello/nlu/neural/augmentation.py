"""More examples for intents that have few, or only very short ones. Entities stay marked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sportello.languages import table
from sportello.nlu.bio import is_marked
from sportello.nlu.standard.swapping import marked_texts
from sportello.project.examples import Example
from sportello.text.tokens import tokenize

SHORT = 2
"""Tokens in a very short example."""


def variations(
    examples: Sequence[Example], enough: int, language: str, random: Random
) -> list[Example]:
    """Fills each intent up to `enough` examples, and varies each very short example once."""
    by_intent, values = defaultdict(list), marked_texts(examples)
    for example in examples:
        by_intent[example.intent].append(example)
    sources = [each for each in examples if len(tokenize(each.text)) <= SHORT]
    for group in by_intent.values():
        sources += [group[index % len(group)] for index in range(enough - len(group))]
    openings = table(language, "training").get("openings", ())
    varied = {}
    for source in sources:
        if edits := _possible_edits(source, values, openings, random):
            example = _edited(source, *random.choice(edits))
            varied[example.text] = example
    known = {each.text for each in examples}
    return [example for text, example in varied.items() if text not in known]


def _possible_edits(
    example: Example, values: dict[str, list[str]], openings: Sequence[str], random: Random
) -> list[tuple[int, int, str]]:
    """One of each kind: an opening word, another entity value, a typo, a word left out."""
    edits = [(0, 0, random.choice(openings))] if openings else []
    if example.entities:
        entity = random.choice(example.entities)
        edits.append((entity.start, entity.end, random.choice(values[entity.entity])))
    plain = [each for each in tokenize(example.text) if not is_marked(each, example.entities)]
    if long_words := [each for each in plain if len(each.text) > 3]:
        word = random.choice(long_words)
        at = random.randrange(word.start + 1, word.end - 1)
        edits.append((at, at + 2, example.text[at : at + 2][::-1]))
    if len(plain) > 2 * SHORT:
        word = random.choice(plain)
        edits.append((word.start, word.end, ""))
    return edits


def _edited(example: Example, start: int, end: int, text: str) -> Example:
    shift = len(text) - (end - start)
    entities = tuple(
        replace(
            each,
            start=each.start + shift * (each.start >= end),
            end=each.end + shift * (each.end >= end and each.end > start),
        )
        for each in example.entities
    )
    return Example(example.text[:start] + text + example.text[end:], example.intent, entities)
