"""Joins what the extractors found into Rasa's entity JSON, with synonyms applied."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sportello.core.jsontext import JsonObject
from sportello.nlu.joint import EntitySpan
from sportello.nlu.rasa_names import PATTERN_EXTRACTOR, SYNONYM_MAPPER
from sportello.project.examples import NluData
from sportello.text.tokens import fold


def collect_synonyms(data: NluData) -> dict[str, str]:
    """Each variant's value, from the mark-up of examples and then from `synonym:` lists."""
    marked = (
        (example.text[each.start : each.end], each.value)
        for example in data.examples
        for each in example.entities
    )
    listed = ((variant, each.value) for each in data.synonyms for variant in each.variants)
    found = {_key(variant): value for variant, value in (*marked, *listed) if variant != value}
    # A value is a variant of itself in another case.
    return {_key(value): value for value in found.values() if isinstance(value, str)} | found


def describe_entities(
    text: str,
    learned: Sequence[EntitySpan],
    matched: Sequence[EntitySpan],
    extractor: str | None,
    synonyms: Mapping[str, str],
) -> list[JsonObject]:
    """One entity for each mention, although the model and a pattern may both have found it.

    A pattern knows exactly where a value ends, so it wins unless the model found the same words
    or more ("New York City", where the lookup has "York"). Only the model knows roles.
    """
    by_position = {
        (span.entity, at): span for span in learned for at in range(span.start, span.end)
    }
    replaced: set[EntitySpan] = set()
    found = []
    for match in matched:
        positions = ((match.entity, at) for at in range(match.start, match.end))
        rivals = list(dict.fromkeys(by_position[at] for at in positions if at in by_position))
        if not rivals:
            found.append(_describe(text, match, PATTERN_EXTRACTOR))
        elif rivals[0].start > match.start or rivals[0].end < match.end:
            replaced.update(rivals)
            span = replace(rivals[0], start=match.start, end=match.end)
            found.append(_describe(text, span, PATTERN_EXTRACTOR))
    found += [_describe(text, span, extractor) for span in learned if span not in replaced]
    found.sort(key=lambda entity: entity["start"])
    return [_with_synonym(entity, synonyms) for entity in found]


def add_values(entities: Sequence[JsonObject], values: Sequence[JsonObject]) -> list[JsonObject]:
    """A parsed date or amount replaces an entity of its name there, and takes over its role."""
    by_position = {
        (each["entity"], at): number
        for number, each in enumerate(entities)
        for at in range(each["start"], each["end"])
    }
    replaced: set[int] = set()
    added = []
    for value in values:
        positions = ((value["entity"], at) for at in range(value["start"], value["end"]))
        rivals = sorted({by_position[at] for at in positions if at in by_position})
        replaced.update(rivals)
        labels = {key: entities[i][key] for i in rivals for key in _LABELS if key in entities[i]}
        added.append(value | labels)
    return [each for number, each in enumerate(entities) if number not in replaced] + added


_LABELS = ("role", "group")


def _describe(text: str, span: EntitySpan, extractor: str | None) -> JsonObject:
    entity: JsonObject = {"entity": span.entity, "start": span.start, "end": span.end}
    if extractor != PATTERN_EXTRACTOR:
        entity["confidence_entity"] = span.confidence
    if span.role is not None:
        entity |= {"role": span.role, "confidence_role": span.role_confidence}
    if span.group is not None:
        entity |= {"group": span.group, "confidence_group": span.group_confidence}
    return entity | {"value": text[span.start : span.end], "extractor": extractor}


def _with_synonym(entity: JsonObject, synonyms: Mapping[str, str]) -> JsonObject:
    value = synonyms.get(_key(entity["value"]))
    if value is None or value == entity["value"]:
        return entity
    return entity | {"value": value, "processors": [SYNONYM_MAPPER]}


def _key(variant: str) -> str:
    return " ".join(fold(variant).split())
