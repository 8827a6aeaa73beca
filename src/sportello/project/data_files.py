"""The files under `data/` and `tests/`, each sent to the reader of its format."""

from collections.abc import Iterable
from pathlib import Path

from sportello.core.errors import Problems
from sportello.project.domain_files import DOMAIN_KEYS
from sportello.project.layout import YAML, shown
from sportello.project.nlu_yaml import read_nlu
from sportello.project.nodes import YamlMap, skipping
from sportello.project.responses import read_responses
from sportello.project.stories_yaml import read_rules, read_stories
from sportello.project.training_data import TrainingData
from sportello.project.yaml_file import read_yaml

_DATA_KEYS = ("nlu", "stories", "rules", "responses")


def read_data(folder: Path, files: Iterable[Path], problems: Problems) -> TrainingData:
    data = TrainingData()
    for path in files:
        with skipping(problems):
            if path.suffix.lower() in YAML:
                _read_yaml_data(read_yaml(path, problems, shown(folder, path)), data, problems)
    return data


def _read_yaml_data(file: YamlMap, data: TrainingData, problems: Problems) -> None:
    file.warn_of_unknown_keys((*_DATA_KEYS, *DOMAIN_KEYS, "version", "conversations"), problems)
    with skipping(problems):
        read_nlu(file, data, problems)
    with skipping(problems):
        data.stories += read_stories(file, problems)
    with skipping(problems):
        data.rules += read_rules(file, problems)
    data.responses |= read_responses(file.mapping("responses"), problems)
