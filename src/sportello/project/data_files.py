"""The files under `data/` and `tests/`, each sent to the reader of its format."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from sportello.core.errors import Place, Problems, SportelloError
from sportello.project.codes import IGNORED_FILE
from sportello.project.domain_files import DOMAIN_KEYS
from sportello.project.layout import shown
from sportello.project.legacy.json_nlu import JSON_NLU_KEY, read_json_nlu
from sportello.project.legacy.markdown import read_markdown
from sportello.project.nlu_yaml import read_nlu
from sportello.project.nodes import YamlMap, skipping
from sportello.project.responses import read_responses
from sportello.project.stories import CheckpointStep, Story
from sportello.project.stories_yaml import read_rules, read_stories
from sportello.project.training_data import TrainingData
from sportello.project.yaml_file import parse_yaml
from sportello.text.files import read_text

_TEST_KEYS = ("test_cases", "test_results", "fixtures", "stub_custom_actions", "now", "llm_judge")
_DATA_KEYS = ("nlu", "stories", "rules", "flows", "responses", JSON_NLU_KEY)
_DATA_KEY_LINE = re.compile(rf"^\W*({'|'.join(_DATA_KEYS)}|conversations)\b", re.MULTILINE)
_OTHER_KEYS = (*DOMAIN_KEYS, "version", "config", "metadata", "conversations", *_TEST_KEYS)


def read_data(folder: Path, files: Iterable[Path], problems: Problems) -> TrainingData:
    data = TrainingData()
    for path in files:
        with skipping(problems):
            _read_file(folder, path, data, problems)
    return data


def read_test_stories(folder: Path, files: Iterable[Path], problems: Problems) -> tuple[Story, ...]:
    return split_at_checkpoints(read_data(folder, files, problems).stories)


def split_at_checkpoints(stories: Iterable[Story]) -> tuple[Story, ...]:
    """Other stories can join or leave at a checkpoint in the middle, so it ends one part."""
    return tuple(part for story in stories for part in _parts(story))


def _parts(story: Story) -> Iterator[Story]:
    grouped = groupby(story.steps, key=lambda step: isinstance(step, CheckpointStep))
    runs = [(is_checkpoint, tuple(steps)) for is_checkpoint, steps in grouped]
    bodies = [index for index, (is_checkpoint, _) in enumerate(runs) if not is_checkpoint]
    if len(bodies) < 2:
        yield story
        return
    for index in bodies:
        steps = tuple(step for _, run in runs[max(index - 1, 0) : index + 2] for step in run)
        yield story.model_copy(update={"steps": steps})


def _read_file(folder: Path, path: Path, data: TrainingData, problems: Problems) -> None:
    name, suffix = shown(folder, path), path.suffix.lower()
    if suffix == ".md":
        if path.stem.lower() != "readme":
            read_markdown(read_text(path, name), name, folder, data, problems)
        return
    text = read_text(path, name)
    # Custom actions often keep their own JSON beside the training data.
    if suffix == ".json" and JSON_NLU_KEY not in text:
        return
    try:
        document = parse_yaml(text, name, problems)
    except SportelloError as error:
        if suffix == ".json" or _DATA_KEY_LINE.search(text):
            raise
        # Rasa never opens such a file as YAML, so projects that train there hold broken ones.
        fault = error.problems[0]
        message = f"The file has no nlu, stories, rules or flows, and is skipped. {fault.message}"
        problems.warn(IGNORED_FILE, message, fault.place, fault.fix)
        return
    if isinstance(document, YamlMap):
        _read_mapping(document, folder, data, problems)
    elif document is not None:
        fix = 'Put what it holds under "nlu:", "stories:", "rules:" or "flows:".'
        problems.warn(IGNORED_FILE, "The file holds no training data.", Place(name), fix)


def _read_mapping(file: YamlMap, folder: Path, data: TrainingData, problems: Problems) -> None:
    file.warn_of_unknown_keys((*_DATA_KEYS, *_OTHER_KEYS), problems)
    with skipping(problems):
        read_nlu(file, data, problems)
    with skipping(problems):
        data.stories += read_stories(file, problems)
    with skipping(problems):
        data.rules += read_rules(file, problems)
    with skipping(problems):
        data.flows += [file.mapping("flows")] if file.get("flows") else []
    with skipping(problems):
        read_json_nlu(file, folder, data, problems)
    data.responses |= read_responses(file.mapping("responses"), problems)
