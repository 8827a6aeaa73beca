"""`endpoints.yml` and `credentials.yml`, which a server reads without the rest of the project."""

from collections.abc import Iterator
from pathlib import Path

from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.project.calm import UNUSED_ENDPOINTS, stand_in
from sportello.project.layout import settings_file, shown
from sportello.project.model import Component
from sportello.project.nodes import YamlMap, skipping
from sportello.project.variables import expand_settings
from sportello.project.yaml_file import Expander, read_yaml


def read_endpoints(
    folder: Path, path: Path | None = None, problems: Problems | None = None
) -> Section:
    """Raises for any fault, unless `problems` takes it; an unset variable is then a warning."""
    return _read_settings(folder, settings_file(folder, "endpoints", path), problems)


def read_credentials(
    folder: Path, path: Path | None = None, problems: Problems | None = None
) -> Section | None:
    """Like `read_endpoints`; `None` when there is no such file."""
    found = settings_file(folder, "credentials", path)
    return _read_settings(folder, found, problems) if found else None


def _read_settings(folder: Path, path: Path | None, problems: Problems | None) -> Section:
    faults = Problems() if problems is None else problems
    file = read_settings_file(folder, path, faults, required=problems is None)
    if problems is None:
        faults.raise_errors()
    return file.section()


def read_settings_file(
    folder: Path, path: Path | None, problems: Problems, *, required: bool
) -> YamlMap:
    """A variable need not be set where it has no effect, as a key for Rasa's language model."""
    unset = Problems()
    file = read_or_empty(folder, path, problems, expand_settings(unset, required=required))
    starts = sorted(line for line in _part_starts(file) if line)
    idle = set(_unused_starts(file))
    for problem in unset:
        line = problem.place.line if problem.place else None
        if max((each for each in starts if each <= (line or 0)), default=None) not in idle:
            problems.extend([problem])
    return file


def _part_starts(file: YamlMap) -> Iterator[int | None]:
    yield from file.lines.values()
    yield from (each.line for each in _components(file))


def _unused_starts(file: YamlMap) -> Iterator[int]:
    yield from (line for key, line in file.lines.items() if key in UNUSED_ENDPOINTS)
    for each in _components(file):
        if each.line and stand_in(Component(name=str(each.get("name")), options=each.section())):
            yield each.line


def _components(file: YamlMap) -> Iterator[YamlMap]:
    for entries in (file.get("pipeline"), file.get("policies")):
        if isinstance(entries, list):
            yield from (each for each in entries if isinstance(each, YamlMap))


def read_or_empty(folder: Path, path: Path | None, problems: Problems, expand: Expander) -> YamlMap:
    if path:
        with skipping(problems):
            return read_yaml(path, problems, shown(folder, path), expand)
    return YamlMap("")
