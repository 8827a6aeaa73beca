"""Turns examples into samples, holds some out, and fits the network."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from sportello.core.jsontext import Files, dumps
from sportello.neural.fitting import Fitter, seeded
from sportello.nlu.bio import OUTSIDE, to_tags
from sportello.nlu.neural.augmentation import variations
from sportello.nlu.neural.inputs import Embedder
from sportello.nlu.neural.network import Network, Sample, export_network
from sportello.nlu.neural.settings import NetworkSettings
from sportello.nlu.standard.noise import nonsense
from sportello.project.examples import Annotation, Example
from sportello.text.tokens import tokenize

MIN_HELD_OUT = 10
"""Fewer examples say too little about when to stop; the training loss is used instead."""

_NONSENSE = ""
"""The label of made-up text, from which the network learns to abstain."""


class Trainer:
    def __init__(
        self,
        examples: Sequence[Example],
        embedder: Embedder,
        settings: NetworkSettings,
        language: str,
    ) -> None:
        self._examples = examples
        self._embedder = embedder
        self._settings = settings
        self._language = language
        self._intents = [*sorted({each.intent for each in examples}), _NONSENSE]
        self._kinds = list(dict.fromkeys(_kind(one) for each in examples for one in each.entities))
        self._tags = [OUTSIDE, *(f"{at}-{kind}" for kind in range(len(self._kinds)) for at in "BI")]

    def train(self, progress: Callable[[str], None]) -> Files:
        return self.export(self.fit(progress))

    def export(self, network: Network) -> Files:
        labels = {"intents": self._intents[:-1], "tags": self._tags, "kinds": self._kinds}
        return export_network(network) | {"labels.json": dumps(labels)}

    def fit(self, progress: Callable[[str], None]) -> Network:
        settings, random = self._settings, Random(self._settings.random_seed)
        kept, held_out = _split(self._examples, settings.held_out, random)
        if settings.augment:
            kept += variations(kept, settings.augment_to, self._language, random)
        kept += [Example(text, _NONSENSE) for text in nonsense(max(10, len(kept) // 20))]
        samples, judged = list(map(self._sample, kept)), list(map(self._sample, held_out))
        with seeded(settings) as device:
            network = Network(samples + judged, len(self._intents), len(self._tags), settings)
            label = f"Training the network on the {device.type.upper()}"
            fitter = Fitter(network.to(device), settings, lambda step: progress(f"{label}: {step}"))
            fitter.fit(samples, judged or samples)
            fitter.finish(samples + judged, settings.final_epochs)
        return network

    def _sample(self, example: Example) -> Sample:
        tokens = tokenize(example.text)
        inputs = self._embedder.embed(example.text, tokens)
        spans = [
            replace(each, entity=str(self._kinds.index(_kind(each)))) for each in example.entities
        ]
        tags = [self._tags.index(tag) for tag in to_tags(tokens[: len(inputs)], spans)]
        return Sample(inputs, self._intents.index(example.intent), tags)


def _kind(annotation: Annotation) -> tuple[str, str | None, str | None]:
    return annotation.entity, annotation.role, annotation.group


def _split(
    examples: Sequence[Example], share: float, random: Random
) -> tuple[list[Example], list[Example]]:
    """Holds out the same share of each intent, and never an intent's only example."""
    by_intent = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        by_intent[example.intent].append(example)
    kept, held_out = [], []
    for group in by_intent.values():
        count = round(len(group) * share)
        held_out += group[:count]
        kept += group[count:]
    return (kept, held_out) if len(held_out) >= MIN_HELD_OUT else (list(examples), [])
