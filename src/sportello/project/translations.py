"""`translation:` in a project of several languages, and what is missing from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sportello.core.domain import Domain, Form, Intent, Variation
from sportello.core.errors import Place, Problems, did_you_mean
from sportello.core.names import LANGUAGE_SLOT
from sportello.core.record import Translation
from sportello.core.slots import Slot
from sportello.languages import LANGUAGES, base_language, table
from sportello.project.codes import MISSING_TRANSLATION, UNKNOWN_LANGUAGE
from sportello.project.model import Config, Project
from sportello.project.nodes import YamlMap

Worded = tuple[str, Place | None, set[str]]
"""What a person reads, where it is written, and the languages that it is translated into."""


def read_translation(
    entry: YamlMap, key: str, problems: Problems, values: Sequence[str] = ()
) -> Translation:
    """Takes `it: {key: words}`, as Rasa writes a flow's name, and `it: words` for short."""
    section, found = entry.mapping("translation"), Translation()
    for language in section:
        if not isinstance(section[language], YamlMap):
            found[language] = {key: words} if (words := section.text(language)) else {}
            continue
        fields = section.mapping(language)
        fields.warn_of_unknown_keys((key, *(["values"] if values else [])), problems)
        found[language] = {key: words} if (words := fields.text(key)) else {}
        if values and (labels := fields.mapping("values")):
            labels.warn_of_unknown_keys(values, problems)
            found[language]["labels"] = {each: labels.name(each) for each in labels}
    return found


def language_slot(config: Config) -> Slot:
    values = config.languages
    return Slot(name=LANGUAGE_SLOT, type="categorical", values=values, initial_value=values[0])


def with_language_slot(project: Project) -> Project:
    domain = project.domain
    if not project.config.additional_languages or LANGUAGE_SLOT in domain.slots:
        return project
    fields = {name: getattr(domain, name) for name in Domain.model_fields}
    fields["slots"] = domain.slots | {LANGUAGE_SLOT: language_slot(project.config)}
    return replace(project, domain=Domain(**fields))


def check_translations(project: Project, problems: Problems) -> None:
    config = project.config
    if not config.additional_languages:
        return
    unnamed: dict[str, Place | None] = {}
    for what, place, translated in _worded(project):
        unnamed = dict.fromkeys(sorted(translated.difference(config.languages)), place) | unnamed
        if missing := [each for each in config.additional_languages if each not in translated]:
            message = f"{what} has no translation for {', '.join(missing)}."
            problems.warn(MISSING_TRANSLATION, message, place, 'Add it under "translation:".')
    for language, place in unnamed.items():
        message = f'Translations for "{language}" are never used.'
        fix = did_you_mean(language, config.languages, "Add it to additional_languages.")
        problems.warn(UNKNOWN_LANGUAGE, message, place, fix)
    for language in config.additional_languages:
        if base_language(language) not in LANGUAGES and not (
            table("en", "phrases").keys() & project.domain.responses.keys()
        ):
            message = f'Sportello\'s own sentences are said in English to speakers of "{language}".'
            fix = "Define the responses that docs/reference.md lists, with translations."
            problems.warn(
                MISSING_TRANSLATION, message, config.settings.place("additional_languages"), fix
            )


def _worded(project: Project) -> Iterator[Worded]:
    domain = project.domain
    # An intent that the project gave no title has its first example for one.
    examples = {each.text for each in project.nlu.examples}
    for name, variations in domain.responses.items():
        # Variations that a condition picks by language need no translation.
        if not any(map(_depends_on_language, variations)):
            yield from (part for each in variations for part in _parts(name, each))
    for flow in domain.flows.values():
        if not flow.is_pattern and (flow.guard or "").lower() != "false":
            yield f'The name of the flow "{flow.id}"', flow.place, set(flow.translation)
    titled: list[Intent | Slot | Form]
    titled = [*domain.intents.values(), *domain.slots.values(), *domain.forms.values()]
    for each in titled:
        if (each.title and each.title not in examples) or each.translation:
            yield f'The title of "{each.name}"', each.place, set(each.translation)


def _depends_on_language(variation: Variation) -> bool:
    return LANGUAGE_SLOT in variation.condition or f"slots.{LANGUAGE_SLOT}" in (
        variation.predicate or ""
    )


def _parts(name: str, variation: Variation) -> Iterator[Worded]:
    content = variation.content
    if content.get("text"):
        yield f'The response "{name}"', variation.place, set(content.get("translation") or ())
    for button in content.get("buttons") or ():
        what = f'The button "{button.get("title")}" of "{name}"'
        yield what, variation.place, set(button.get("translation") or ())
