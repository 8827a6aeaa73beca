"""NLU data divided into parts for testing, and written back as YAML."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from sportello.project.examples import Example, NluData
from sportello.project.markup import write_markup


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def shuffled_by_intent(examples: Iterable[Example], seed: int) -> list[list[Example]]:
    """Without repeats, which would put one sentence on both sides of a split."""
    intents: dict[str, dict[str, Example]] = {}
    for example in examples:
        intents.setdefault(example.intent, {}).setdefault(example.text, example)
    chance = random.Random(seed)
    return [chance.sample(list(each.values()), len(each)) for each in intents.values()]


def split_examples(
    examples: Iterable[Example], training_fraction: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """Each intent keeps its share, and is on both sides if it has two examples."""
    training, test = [], []
    for each in shuffled_by_intent(examples, seed):
        count = max(1, min(len(each) - 1, round(len(each) * training_fraction)))
        training += each[:count]
        test += each[count:]
    return training, test


def nlu_yaml(data: NluData) -> str:
    blocks: dict[tuple[str, str], list[str]] = {}
    for example in data.examples:
        marked = write_markup(example.text, example.entities)
        blocks.setdefault(("intent", example.intent), []).append(marked)
    for synonym in data.synonyms:
        blocks.setdefault(("synonym", synonym.value), []).extend(synonym.variants)
    for regex in data.regexes:
        blocks.setdefault(("regex", regex.name), []).append(regex.pattern)
    for lookup in data.lookups:
        blocks.setdefault(("lookup", lookup.name), []).extend(lookup.elements)
    nlu = [{kind: name, "examples": _examples(items)} for (kind, name), items in blocks.items()]
    return dump_yaml({"version": "3.1", "nlu": nlu})


def dump_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10_000)


def _examples(items: Sequence[str]) -> str | list[dict[str, str]]:
    if any("\n" in item for item in items):
        return [{"text": item} for item in items]
    return "".join(f"- {item}\n" for item in items)
