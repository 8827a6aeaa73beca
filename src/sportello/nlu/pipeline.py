"""Reads `pipeline:` into a plan, and says what stands in for Rasa's components."""

from collections.abc import Collection, Sequence

from sportello.core.codes import UNKNOWN_SETTING
from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.languages import base_language
from sportello.nlu import rasa_names as rasa
from sportello.nlu.codes import ENTITY_WITHOUT_EXAMPLES
from sportello.nlu.joint import KEYWORD_MODEL, MODELS, STANDARD_MODEL
from sportello.nlu.plan import PipelinePlan, ValueSource
from sportello.nlu.settings import (
    FallbackSettings,
    PatternSettings,
    ValueSettings,
    read_understanding_settings,
)
from sportello.project.model import Component, Project
from sportello.text.hub import ENGLISH_ENCODER, LARGE_ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from sportello.values import DIMENSIONS

DEFAULT_FALLBACK = FallbackSettings(threshold=0.4, ambiguity_threshold=0)


class Pipeline:
    def __init__(self, project: Project, problems: Problems) -> None:
        self._project = project
        self._problems = problems
        self._components = [
            Component(name=rasa.current_name(each.name), options=each.options)
            for each in project.config.pipeline or ()
        ]
        self._annotated = {
            annotation.entity for example in project.nlu.examples for annotation in example.entities
        }

    @property
    def own_components(self) -> list[Component]:
        """The entries that are neither Rasa's nor ours."""
        known = rasa.BUILT_IN | MODELS.keys()
        return [each for each in self._components if each.name not in known]

    def options(self, name: str) -> Section:
        return next((each.options for each in self._named([name])), Section())

    def plan(self) -> PipelinePlan:
        config, model = self._project.config, self._model()
        encoder = self.encoder() if model == STANDARD_MODEL else None
        if not self._components:
            return PipelinePlan(
                language=config.language,
                additional_languages=config.additional_languages,
                encoder=encoder,
                patterns=PatternSettings(),
                values=self._values_in_domain(),
                fallback=DEFAULT_FALLBACK,
            )
        patterns, fallback = self._named([rasa.PATTERN_EXTRACTOR]), self._named([rasa.FALLBACK])
        return PipelinePlan(
            language=config.language,
            additional_languages=config.additional_languages,
            model=model,
            encoder=encoder,
            extractor=self._extractor(model),
            patterns=patterns[0].options.read(PatternSettings) if patterns else None,
            values=tuple(
                _value_source(each.name, each.options)
                for each in self._named(rasa.VALUE_EXTRACTORS)
            ),
            fallback=fallback[0].options.read(FallbackSettings) if fallback else None,
            notes=self._notes(model, encoder),
        )

    def spacy_entities(self) -> list[str]:
        """The entities that spaCy found and that can be learned; the others get a warning."""
        learnable = []
        for each in self._named([rasa.SPACY_EXTRACTOR]):
            named = each.options.get("dimensions")
            if not isinstance(named, list):
                named = [name for name in self._project.domain.entities if name.isupper()]
            for name in map(str, named):
                if name in self._annotated:
                    learnable.append(name)
                    continue
                message = f'No example marks "{name}", and spaCy is not here to find it.'
                fix = f"Mark it in twenty examples or more, as [some words]({name})."
                self._problems.warn(ENTITY_WITHOUT_EXAMPLES, message, each.options.place(), fix)
        return learnable

    def _named(self, names: Collection[str]) -> list[Component]:
        return [each for each in self._components if each.name in names]

    def _model(self) -> str:
        if ours := self._named(MODELS.keys() - {KEYWORD_MODEL}):
            return ours[0].name
        only_keywords = self._named([KEYWORD_MODEL]) and not self._named(rasa.CLASSIFIERS)
        return KEYWORD_MODEL if only_keywords else STANDARD_MODEL

    def encoder(self) -> str | None:
        config = self._project.config
        name = read_understanding_settings(config.settings).encoder
        if name is None and len({*map(base_language, config.languages)}) > 1:
            return MULTILINGUAL_ENCODER
        if name is None:
            return ENGLISH_ENCODER if base_language(config.language) == "en" else None
        return None if name.lower() == "none" else name

    def intent_encoder(self) -> str | None:
        """What `preset: accurate` adds. `encoder()` stays, as thresholds elsewhere rest on it."""
        config = self._project.config
        settings = read_understanding_settings(config.settings)
        if settings.preset != "accurate":
            return None
        is_english = {*map(base_language, config.languages)} == {"en"}
        name = LARGE_ENGLISH_ENCODER if is_english else MULTILINGUAL_ENCODER
        if self._model() != STANDARD_MODEL:
            cause = f"{self._model()} finds the intents"
        elif settings.encoder and not self.encoder():
            cause = "`encoder: none` rules out every encoder"
        elif name == self.encoder():
            cause = f"the project already uses {name}"
        else:
            return name
        message, place = f'"preset" has no effect: {cause}.', config.settings.place("preset")
        self._problems.warn(UNKNOWN_SETTING, message, place, "Remove it.")
        return None

    def _extractor(self, model: str) -> str | None:
        """Entities are learned unless the pipeline is one of Rasa's that learns none."""
        if model not in (STANDARD_MODEL, KEYWORD_MODEL):
            return model
        for each in self._named(rasa.LEARNED_EXTRACTORS):
            if each.options.get("entity_recognition", True):
                return each.name
        return None if self._named([*rasa.CLASSIFIERS, KEYWORD_MODEL]) else PipelinePlan().extractor

    def _values_in_domain(self) -> tuple[ValueSource, ...]:
        """An entity that is named like a dimension, and that no example teaches, is a value."""
        wanted = self._project.domain.entities.keys() - self._annotated
        if dimensions := [each for each in DIMENSIONS if each in wanted]:
            options = Section(data={"dimensions": dimensions})
            return (_value_source(rasa.VALUE_EXTRACTORS[0], options),)
        return ()

    def _notes(self, model: str, encoder: str | None) -> tuple[str, ...]:
        features = "word and character n-grams" + (f", and {encoder}" if encoder else "")
        classifier = "kernel ridge regression" if model == STANDARD_MODEL else model
        learned = [*rasa.CLASSIFIERS, rasa.SELECTOR]
        stand_ins: Sequence[tuple[Collection[str], str]] = (
            (rasa.TOKENIZERS, "one tokenizer for every script"),
            ([*rasa.SPARSE_FEATURIZERS, *rasa.DENSE_FEATURIZERS], features),
            (learned, f"{classifier} for intents (epochs and layer sizes have no effect)"),
            (rasa.LEARNED_EXTRACTORS if self._extractor(model) else (), "a CRF for entities"),
            (rasa.VALUE_EXTRACTORS, "the built-in parser (English, Italian, Chinese), or its url"),
        )
        return tuple(
            f"In place of {', '.join(dict.fromkeys(each.name for each in found))}: {ours}"
            for names, ours in stand_ins
            if (found := self._named(names))
        )


def _value_source(name: str, options: Section) -> ValueSource:
    settings = options.read(ValueSettings).model_dump(mode="json", exclude_unset=True)
    return ValueSource(extractor=name, settings=settings)
