"""`endpoints.yml` and `credentials.yml`, which a server reads without the rest of the project."""

from pathlib import Path

from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.project.layout import settings_file, shown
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
    file = read_or_empty(folder, path, faults, expand_settings(faults, required=problems is None))
    if problems is None:
        faults.raise_errors()
    return file.section()


def read_or_empty(folder: Path, path: Path | None, problems: Problems, expand: Expander) -> YamlMap:
    if path:
        with skipping(problems):
            return read_yaml(path, problems, shown(folder, path), expand)
    return YamlMap("")
