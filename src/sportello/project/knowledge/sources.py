"""The entries of `knowledge/` and `training_data/`, merged by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sportello.core.errors import Place, Problems
from sportello.project.codes import DEFINED_TWICE
from sportello.project.layout import shown
from sportello.project.nodes import YamlMap, skipping
from sportello.project.yaml_file import read_yaml

_BY_NAME = ("responses", "rules", "conversations")


@dataclass
class Sources:
    intents: dict[str, list[YamlMap]] = field(default_factory=dict)
    """Each intent's blocks; within one of the two folders it may have several."""
    responses: dict[str, YamlMap] = field(default_factory=dict)
    """The mapping that holds the definition of each name; so too for rules and conversations."""
    rules: dict[str, YamlMap] = field(default_factory=dict)
    conversations: dict[str, YamlMap] = field(default_factory=dict)


def read_sources(folder: Path, files: Sequence[Path], problems: Problems) -> Sources:
    """Later files win, and those of `training_data/` come last."""
    sources = Sources()
    for path in files:
        with skipping(problems):
            file = read_yaml(path, problems, shown(folder, path))
            file.warn_of_unknown_keys(("nlu", *_BY_NAME, "version", "description"), problems)
            for name, block in _intent_blocks(file, problems):
                _add_intent(name, block, sources, problems)
            for kind in _BY_NAME:
                _add_named(file.mapping(kind), getattr(sources, kind), problems)
    return sources


def _intent_blocks(file: YamlMap, problems: Problems) -> Iterator[tuple[str, YamlMap]]:
    blocks = file.mapping("nlu").sequence("intents")
    for index in blocks.positions():
        with skipping(problems):
            yield blocks.mapping(index).name("intent"), blocks.mapping(index)


def _add_intent(name: str, block: YamlMap, sources: Sources, problems: Problems) -> None:
    blocks = sources.intents.setdefault(name, [])
    if blocks and blocks[0].file.split("/")[0] != block.file.split("/")[0]:
        _warn_of_clash(name, block.place(), blocks[0].place(), problems)
        blocks.clear()
    blocks.append(block)


def _add_named(section: YamlMap, merged: dict[str, YamlMap], problems: Problems) -> None:
    for name in section:
        if name in merged:
            _warn_of_clash(name, section.place(name), merged[name].place(name), problems)
        merged[name] = section


def _warn_of_clash(name: str, place: Place, replaced: Place, problems: Problems) -> None:
    message = f'"{name}" replaces the one at {replaced}.'
    problems.warn(DEFINED_TWICE, message, place, "Rename one to keep both.")
