"""NLU data in Rasa's JSON format."""

from pathlib import Path

from sportello.core.errors import Problems
from sportello.project.codes import BAD_MARKUP, IGNORED_LINE
from sportello.project.examples import Annotation, Example, Lookup, Regex, Synonym
from sportello.project.legacy.lookup_files import read_lookup_file
from sportello.project.nodes import YamlMap, skipping
from sportello.project.slot_entries import check_pattern
from sportello.project.training_data import TrainingData

JSON_NLU_KEY = "rasa_nlu_data"


def read_json_nlu(file: YamlMap, folder: Path, data: TrainingData, problems: Problems) -> None:
    nlu = file.mapping(JSON_NLU_KEY)
    for key in ("common_examples", "intent_examples", "entity_examples"):
        for entry in nlu.mappings(key):
            with skipping(problems):
                _add_example(entry, data, problems)
    for entry in nlu.mappings("entity_synonyms"):
        with skipping(problems):
            variants = entry.names("synonyms")
            data.synonyms.append(Synonym(entry.name("value"), variants, entry.place()))
    for entry in nlu.mappings("regex_features"):
        with skipping(problems):
            pattern = check_pattern(entry.name("pattern"), entry.place("pattern"))
            data.regexes.append(Regex(entry.name("name"), pattern, entry.place()))
    for entry in nlu.mappings("lookup_tables"):
        with skipping(problems):
            elements = _elements(entry, folder, data)
            data.lookups.append(Lookup(entry.name("name"), elements, entry.place()))


def _elements(table: YamlMap, folder: Path, data: TrainingData) -> tuple[str, ...]:
    if isinstance(path := table.get("elements"), str):
        return tuple(read_lookup_file(path, folder, table.place("elements"), data))
    return table.names("elements")


def _add_example(entry: YamlMap, data: TrainingData, problems: Problems) -> None:
    text, intent = entry.text("text") or "", (entry.text("intent") or "").strip()
    if not (text.strip() and intent):
        message = 'An example without "text" or "intent" is skipped.'
        problems.warn(IGNORED_LINE, message, entry.place(), "Give it both.")
        return
    annotations = []
    for entity in entry.mappings("entities"):
        start, end = entity.number("start", -1), entity.number("end", -1)
        if 0 <= start < end <= len(text):
            annotations.append(_annotation(entity, text, int(start), int(end)))
        else:
            message = "An entity lies outside its example, and is skipped."
            problems.warn(BAD_MARKUP, message, entity.place(), 'Correct "start" and "end".')
    data.examples.append(Example(text, intent, tuple(annotations), entry.place()))


def _annotation(entity: YamlMap, text: str, start: int, end: int) -> Annotation:
    value = entity.text("value") or text[start:end]
    return Annotation(
        start, end, entity.name("entity"), value, entity.text("role"), entity.text("group")
    )
