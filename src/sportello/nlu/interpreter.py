"""A trained pipeline: from a message to Rasa's parse."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from sportello.core.domain import Domain
from sportello.core.errors import Problem
from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, JsonObject, dumps, loads
from sportello.core.names import RESPONSE_PREFIX
from sportello.core.plugins import find_component
from sportello.nlu.components import OwnComponent
from sportello.nlu.entities import add_values, describe_entities
from sportello.nlu.exact import ExactMatches
from sportello.nlu.joint import MODELS, JointModel, Prediction
from sportello.nlu.patterns import Patterns
from sportello.nlu.payloads import read_payload, sets_slots
from sportello.nlu.plan import PipelinePlan, ValueSource
from sportello.nlu.ranking import apply_fallback, rank_intents
from sportello.nlu.settings import ValueSettings
from sportello.nlu.similarity import embed
from sportello.text.arrays import Floats
from sportello.text.encoders import Encoders
from sportello.text.language_id import LanguageIdentifier
from sportello.text.tokens import Token, tokenize

if TYPE_CHECKING:
    from sportello.nlu.value_extractor import ValueExtractor

_LIKELY = 0.7
_LONG_MESSAGE = 400
"""Characters above which a message is worth a thread, so that others need not wait for it."""
_TOKENS_AT_EACH_END = 400
_LONGEST_VALUE = 100
_THREADS = ThreadPoolExecutor(2, "sportello-understanding")
"""Their own, so that no slow work is ahead in the queue. More would only wait for Python's lock."""


@dataclass
class Interpreter:
    plan: PipelinePlan
    encoders: Encoders
    model: JointModel | None
    """`None` for a project without examples, which takes only payloads."""
    intents: frozenset[str]
    """Every intent that has examples, `faq` as well as `faq/hours`."""
    exact: ExactMatches
    patterns: Patterns
    synonyms: dict[str, str]
    components: Sequence[OwnComponent]

    def __post_init__(self) -> None:
        plan = self.plan
        languages = (plan.language, *plan.additional_languages)
        self._values = {
            language: [(each.extractor, self._extractor(each, language)) for each in plan.values]
            for language in languages
        }

    @cached_property
    def identifier(self) -> LanguageIdentifier:
        return LanguageIdentifier(list(self._values))

    @property
    def notes(self) -> tuple[str, ...]:
        """What stands in for which of Rasa's components, for `train` to print."""
        return self.plan.notes

    @property
    def warnings(self) -> list[Problem]:
        """Values that the pipeline asks for and cannot have."""
        return [each for extractor in self._extractors() for each in extractor.warnings]

    async def parse(
        self,
        text: str,
        domain: Domain,
        now: datetime | None = None,
        language: str | None = None,
        *,
        in_thread: bool = False,
    ) -> JsonObject:
        """What Rasa's `/model/parse` replies.

        `now` is the moment that "tomorrow" counts from. With no `language`, the text's is taken.
        `in_thread` lets other turns go on while the encoder runs, and slows this one a little.
        """
        if parse := self._parse_payload(text, domain):
            return parse
        if len(text) > _LONG_MESSAGE:
            parse = await asyncio.to_thread(self._parse_words, text, domain)
        elif in_thread:
            loop = asyncio.get_running_loop()
            parse = await loop.run_in_executor(_THREADS, self._parse_words, text, domain)
        else:
            parse = self._parse_words(text, domain)
        for name, extractor in self._values[language or self._language_of(text)]:
            values = [each | {"extractor": name} for each in await extractor.extract(text, now)]
            parse["entities"] = add_values(parse["entities"], values)
        for component in self.components:
            parse = await component.process(parse)
        if self.plan.fallback and self.model:
            parse = apply_fallback(parse, self.plan.fallback)
        return parse

    def find_values(
        self,
        text: str,
        dimensions: Sequence[str],
        language: str | None = None,
        today: date | None = None,
    ) -> list[JsonObject]:
        """By the built-in grammar, in the pipeline's locale and time zone if it names them."""
        from sportello.values.parser import find_values

        settings = self.plan.values[0].settings if self.plan.values else {}
        zone, locale = settings.get("timezone"), self._locale(settings, language)
        now = datetime.now(ZoneInfo(zone)) if zone else datetime.now().astimezone()
        now = datetime.combine(today, now.timetz()) if today else now
        # It reads on past the last start that counts, so that "$1500" is never cut to "$15".
        opening = text[: _LONG_MESSAGE + _LONGEST_VALUE]
        found = find_values(opening, locale=locale, now=now, dimensions=dimensions)
        return [each for each in found if each["start"] < _LONG_MESSAGE]

    def embed(self, texts: Sequence[str]) -> Floats:
        """Unit rows whose dot products say how alike the texts are. It blocks."""
        return embed(texts, self.encoders.get(self.plan.encoder) if self.plan.encoder else None)

    async def close(self) -> None:
        for extractor in self._extractors():
            await extractor.close()

    def to_files(self) -> Files:
        state = {
            "plan": self.plan.model_dump(mode="json"),
            "intents": sorted(self.intents),
            "exact": {"intents": self.exact.intents, "entities": self.exact.entities},
            "patterns": self.patterns.to_json(),
            "synonyms": self.synonyms,
            "components": len(self.components),
        }
        files = {"interpreter.json": dumps(state)}
        if self.model:
            files |= with_folder("model", self.model.to_files())
        for number, component in enumerate(self.components):
            files |= with_folder(f"components/{number}", component.to_files())
        return files

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> "Interpreter":
        state = loads(files["interpreter.json"])
        plan = PipelinePlan.model_validate(state["plan"])
        model = None
        if model_files := subfolder(files, "model"):
            model = find_component(plan.model, "models", MODELS).from_files(model_files, encoders)
        components = [
            OwnComponent.from_files(subfolder(files, f"components/{number}"))
            for number in range(state["components"])
        ]
        return cls(
            plan=plan,
            encoders=encoders,
            model=model,
            intents=frozenset(state["intents"]),
            exact=ExactMatches(**state["exact"]),
            patterns=Patterns.from_json(state["patterns"]),
            synonyms=state["synonyms"],
            components=components,
        )

    def _language_of(self, text: str) -> str:
        guess = self.identifier.guess(text) if self.plan.values else None
        return guess.language if guess and guess.confidence > _LIKELY else self.plan.language

    def _locale(self, settings: JsonObject, language: str | None) -> str:
        """The pipeline's `locale` is that of the main language."""
        if language and language != self.plan.language:
            return language
        return str(settings.get("locale") or self.plan.language)

    def _extractor(self, source: ValueSource, language: str) -> "ValueExtractor":
        from sportello.nlu.value_extractor import ValueExtractor

        settings = source.settings | {"locale": self._locale(source.settings, language)}
        return ValueExtractor(ValueSettings.model_validate(settings), language)

    def _extractors(self) -> list["ValueExtractor"]:
        return [extractor for each in self._values.values() for _, extractor in each]

    def _parse_payload(self, text: str, domain: Domain) -> JsonObject | None:
        if domain.flows and sets_slots(text):
            return {"text": text.strip(), "entities": []} | rank_intents({}, domain)
        payload = read_payload(text)
        if payload is None or not self._is_known(payload.intent, domain):
            return None
        has_domain = bool(domain.intents or domain.entities)
        entities = payload.entities_among(domain.entities) if has_domain else payload.entities
        ranking = rank_intents({payload.intent: payload.confidence}, domain)
        return {"text": text.strip(), "entities": entities} | ranking

    def _is_known(self, intent: str, domain: Domain) -> bool:
        has_response = "/" in intent and RESPONSE_PREFIX + intent in domain.responses
        return has_response or intent in domain.intent_names or intent in self.intents

    def _parse_words(self, text: str, domain: Domain) -> JsonObject:
        tokens = tokenize(text)
        prediction = _predict(self.model, text, tokens) if self.model and tokens else Prediction()
        intents = prediction.intents
        intent, marked = self.exact.find(tokens)
        if intent is not None:
            runners_up = sorted(intents, key=intents.__getitem__, reverse=True)
            intents = dict.fromkeys(runners_up, 0.0) | {intent: 1.0}
        learned = prediction.entities if marked is None or not self.plan.extractor else marked
        matched = self.patterns.find(text, tokens)
        entities = describe_entities(text, learned, matched, self.plan.extractor, self.synonyms)
        return {"text": text, "entities": entities} | rank_intents(intents, domain)


def _predict(model: JointModel, text: str, tokens: Sequence[Token]) -> Prediction:
    """Of a pasted page the model reads both ends, where people put their own words."""
    if len(tokens) <= 2 * _TOKENS_AT_EACH_END:
        return model.predict(text, tokens)
    head, tail = tokens[:_TOKENS_AT_EACH_END], tokens[-_TOKENS_AT_EACH_END:]
    gap, rest = head[-1].end, tail[0].start
    found = model.predict(text[:gap].ljust(rest) + text[rest:], [*head, *tail])
    whole = [each for each in found.entities if each.end < gap or each.start > rest]
    return Prediction(found.intents, whole)
