"""`nlu:` in a YAML file."""

from collections.abc import Iterator

from sportello.core.errors import Place, Problems, did_you_mean
from sportello.project.codes import IGNORED_LINE, UNKNOWN_KEY
from sportello.project.examples import Lookup, Regex, Synonym
from sportello.project.markup import parse_example
from sportello.project.nodes import YamlList, YamlMap, skipping
from sportello.project.slot_entries import check_pattern
from sportello.project.training_data import TrainingData

KINDS = ("intent", "synonym", "regex", "lookup")


def read_nlu(file: YamlMap, data: TrainingData, problems: Problems) -> None:
    blocks = file.sequence("nlu")
    for index in blocks.positions():
        with skipping(problems):
            _read_block(blocks.mapping(index), data, problems)


def add_block(
    kind: str,
    name: str,
    items: list[tuple[str, Place]],
    place: Place,
    data: TrainingData,
    problems: Problems,
) -> None:
    texts = tuple(text for text, _ in items)
    if kind == "intent":
        data.examples += [parse_example(text, name, problems, line) for text, line in items]
    elif kind == "synonym":
        data.synonyms.append(Synonym(name, texts, place))
    elif kind == "lookup":
        data.lookups.append(Lookup(name, texts, place))
    else:
        for pattern, line in items:
            with skipping(problems):
                data.regexes.append(Regex(name, check_pattern(pattern, line), line))


def _read_block(block: YamlMap, data: TrainingData, problems: Problems) -> None:
    kind = next((kind for kind in KINDS if kind in block), None)
    if kind is None:
        message = "This block names no intent, synonym, regex or lookup, and is skipped."
        fix = did_you_mean(next(iter(block), ""), KINDS, 'Start it with "- intent: name".')
        problems.warn(UNKNOWN_KEY, message, block.place(), fix)
        return
    block.warn_of_unknown_keys((kind, "examples", "metadata"), problems)
    add_block(kind, block.name(kind), example_lines(block, problems), block.place(), data, problems)


def example_lines(block: YamlMap, problems: Problems) -> list[tuple[str, Place]]:
    """`examples:` as a list, or as one text with a dash before each line."""
    given = block.get("examples")
    return list(
        _listed(given, problems) if isinstance(given, YamlList) else _lines(block, problems)
    )


def _listed(examples: YamlList, problems: Problems) -> Iterator[tuple[str, Place]]:
    for index in examples.positions():
        with skipping(problems):
            entry = examples[index]
            text = entry.name("text") if isinstance(entry, YamlMap) else examples.text(index)
            if text and text.strip():
                yield text.strip(), examples.place(index)


def _lines(block: YamlMap, problems: Problems) -> Iterator[tuple[str, Place]]:
    first = block.lines.get("examples", 0) + 1
    for number, line in enumerate((block.text("examples") or "").split("\n"), first):
        text, place = line.strip(), Place(block.file, number)
        if text.startswith("-"):
            if example := text[1:].strip():
                yield example, place
        elif text and not text.startswith("#"):
            message = f'The line "{text[:60]}" is skipped.'
            problems.warn(IGNORED_LINE, message, place, 'Start an example with "- ".')
