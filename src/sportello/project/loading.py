"""From a folder to a `Project`."""

from collections.abc import Sequence
from pathlib import Path

from sportello.core.errors import Place, Problems
from sportello.core.section import Section
from sportello.project.codes import NO_PROJECT
from sportello.project.config_file import read_config
from sportello.project.data_files import read_data
from sportello.project.domain_files import DOMAIN_KEYS, DomainEntries, read_domain
from sportello.project.layout import DATA, Layout, files_in, named, settings_file, shown
from sportello.project.model import Project
from sportello.project.nodes import YamlMap, skipping
from sportello.project.variables import expand_content, expand_settings
from sportello.project.yaml_file import Expander, read_yaml


def load_project(
    folder: Path,
    *,
    config: Path | None = None,
    domain: Path | None = None,
    data: Sequence[Path] = (),
    tests: Sequence[Path] = (),
    endpoints: Path | None = None,
    credentials: Path | None = None,
) -> Project:
    """Raises only when there is no project or a named path is missing: see `Project.problems`."""
    layout = Layout.find(folder, config, domain, data)
    if not (layout.domain or layout.data or layout.knowledge or layout.documents):
        message = "There is no project here: no domain.yml, data/, knowledge/ or documents/."
        fix = 'Go to the project\'s folder, or start one with "sportello init".'
        raise NO_PROJECT.error(message, Place(str(folder.absolute())), fix)
    problems = Problems()
    expand = expand_settings(problems, required=False)
    config_file = _read(folder, layout.config, problems, expand)
    files = [_read(folder, path, problems, expand_content) for path in layout.domain]
    files = [file for file in files if len(files) == 1 or file.keys() & DOMAIN_KEYS]
    read = read_domain(DomainEntries.gather(files, problems), problems)
    found = read_data(folder, layout.data, problems)
    test_files = files_in([named(folder, path) for path in tests], DATA)
    return Project(
        folder=folder,
        config=read_config(config_file, problems),
        domain=read.model_copy(update={"responses": read.responses | found.responses}),
        nlu=found.nlu(),
        stories=tuple(found.stories),
        rules=tuple(found.rules),
        test_stories=tuple(read_data(folder, test_files, problems).stories),
        endpoints=read_endpoints(folder, endpoints, problems),
        credentials=read_credentials(folder, credentials, problems),
        documents=layout.documents,
        files=layout.files,
        problems=tuple(problems),
    )


def source_files(
    folder: Path,
    *,
    config: Path | None = None,
    domain: Path | None = None,
    data: Sequence[Path] = (),
) -> tuple[Path, ...]:
    """`Project.files`, without reading any."""
    return Layout.find(folder, config, domain, data).files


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
    file = _read(folder, path, faults, expand_settings(faults, required=problems is None))
    if problems is None:
        faults.raise_errors()
    return file.section()


def _read(folder: Path, path: Path | None, problems: Problems, expand: Expander) -> YamlMap:
    if path:
        with skipping(problems):
            return read_yaml(path, problems, shown(folder, path), expand)
    return YamlMap("")
