"""More examples for the CRF, made by swapping entity values between the project's own.

With few examples it would otherwise learn each value together with the words around it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from sportello.project.examples import Example


def with_swapped_values(examples: Sequence[Example], copies: int) -> list[Example]:
    """The examples, then copies of those with entities. They are the same at every training."""
    values = marked_texts(examples)
    random, marked = Random(0), [example for example in examples if example.entities]
    return [*examples, *(_swap(example, values, random) for example in marked * copies)]


def marked_texts(examples: Sequence[Example]) -> dict[str, list[str]]:
    """The words that each entity was marked on, repeats included."""
    values = defaultdict(list)
    for example in examples:
        for each in example.entities:
            values[each.entity].append(example.text[each.start : each.end])
    return values


def _swap(example: Example, values: Mapping[str, Sequence[str]], random: Random) -> Example:
    text, position, marks = "", 0, []
    for each in sorted(example.entities, key=lambda each: each.start):
        text += example.text[position : each.start]
        value = random.choice(values[each.entity])
        marks.append(replace(each, start=len(text), end=len(text) + len(value), value=value))
        text, position = text + value, each.end
    return replace(example, text=text + example.text[position:], entities=tuple(marks))
