"""From a folder to a `Project`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sportello.core.errors import Place, Problems
from sportello.core.names import ACTION_ANSWER
from sportello.project.calm import search_source, sub_agents, with_calm_defaults
from sportello.project.codes import NO_EXAMPLES, NO_PROJECT
from sportello.project.config_file import read_config
from sportello.project.data_files import read_data, read_test_stories, split_at_checkpoints
from sportello.project.domain_files import DOMAIN_KEYS, DomainEntries, read_domain
from sportello.project.examples import NluData
from sportello.project.flows_yaml import read_flows
from sportello.project.knowledge.reader import read_knowledge
from sportello.project.layout import (
    DATA,
    YAML,
    Layout,
    config_file,
    files_in,
    named,
    warn_of_near_misses,
    warn_of_unread_documents,
)
from sportello.project.legacy.domain import modernise_domain, rename_actions, trigger_rules
from sportello.project.legacy.policies import modernise_config
from sportello.project.model import Config, Project
from sportello.project.services import (
    read_credentials,
    read_endpoints,
    read_or_empty,
    read_settings_file,
)
from sportello.project.stories import all_steps
from sportello.project.stories_yaml import name_the_words
from sportello.project.translations import with_language_slot
from sportello.project.variables import expand_content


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
    problems = Problems()
    warn_of_near_misses(layout, problems)
    if not layout.is_project:
        message = "There is no project here: no domain.yml, data/, knowledge/ or documents/."
        fix = 'Go to the project\'s folder, or start one with "sportello init".'
        fix = " ".join(f"{each.place}: {each.fix}" for each in problems) or fix
        raise NO_PROJECT.error(message, Place(str(folder.absolute())), fix)
    written = read_settings_file(folder, layout.config, problems, required=False)
    settings = read_config(written, problems, "it" if layout.knowledge else "en")
    test_files = files_in([named(folder, path) for path in tests], (*YAML, ".md"))
    project = Project(
        folder=folder,
        config=settings,
        test_stories=read_test_stories(folder, test_files, problems),
        endpoints=read_endpoints(folder, endpoints, problems),
        credentials=read_credentials(folder, credentials, problems),
        documents=search_source(folder, settings, problems) or layout.documents,
        files=layout.files,
    )
    project = (read_knowledge if layout.knowledge else _read_rasa)(project, layout, problems)
    if _wants_documents(project) and not (project.documents and any(project.documents.glob("*"))):
        warn_of_unread_documents(folder, problems)
    return replace(with_language_slot(project), problems=tuple(problems))


def load_examples(folder: Path, paths: Sequence[Path] = ()) -> NluData:
    """The NLU data in `paths`, or else the project's. Raises for any fault, or if there is none."""
    problems = Problems()
    if paths:
        files = files_in([named(folder, path) for path in paths], DATA)
        data = read_data(folder, files, problems).nlu()
    else:
        project = load_project(folder)
        problems.extend(project.problems)
        data = project.nlu
    problems.raise_errors()
    if not data.examples:
        place = Place(paths[0].as_posix()) if paths else None
        raise NO_EXAMPLES.error("No examples were found.", place, "Name their file with --nlu.")
    return data


def source_files(
    folder: Path,
    *,
    config: Path | None = None,
    domain: Path | None = None,
    data: Sequence[Path] = (),
) -> tuple[Path, ...]:
    """`Project.files`, reading only the older formats, which can name further files."""
    layout = Layout.find(folder, config, domain, data)
    older = [path for path in layout.data if path.suffix.lower() not in YAML]
    return (*layout.files, *read_data(folder, older, Problems()).lookup_files)


def searched_folder(folder: Path) -> Path | None:
    """`Project.documents` where `config.yml` names the folder, reading no other file."""
    return search_source(folder, config_alone(folder), Problems())


def config_alone(folder: Path) -> Config:
    """As far as it can be read; its faults are left for training to report."""
    ignored = Problems()
    written = read_settings_file(folder, config_file(folder), ignored, required=False)
    return read_config(written, ignored)


def _wants_documents(project: Project) -> bool:
    told = all_steps((*project.stories, *project.rules))
    flows = (step for flow in project.domain.flows.values() for step in flow.steps.values())
    actions = {step.name for step in told if step.kind == "action"}
    actions |= {step.action for step in flows if step.kind == "action"}
    if ACTION_ANSWER in actions.difference(project.domain.actions):
        return True
    return any(project.config.settings.get(key, None) for key in ("answers", "documents"))


def _read_rasa(project: Project, layout: Layout, problems: Problems) -> Project:
    found = read_data(layout.folder, layout.data, problems)
    files = [read_or_empty(layout.folder, path, problems, expand_content) for path in layout.domain]
    files = [file for file in files if len(files) == 1 or file.keys() & DOMAIN_KEYS]
    entries = DomainEntries.gather(files, problems)
    domain = read_domain(entries, problems)
    flows = read_flows(found.flows, domain, list(sub_agents(layout.folder)), problems)
    responses = domain.responses | found.responses
    domain = domain.model_copy(update={"responses": responses, "flows": flows})
    has_markdown = any(path.suffix.lower() == ".md" for path in layout.data)
    project = replace(
        project,
        domain=modernise_domain(domain, entries, has_markdown, problems),
        nlu=found.nlu(),
        stories=split_at_checkpoints(found.stories),
        rules=tuple(found.rules),
        files=(*project.files, *found.lookup_files),
    )
    project = with_calm_defaults(project, entries)
    triggers = trigger_rules(entries.intents, domain, problems)
    return name_the_words(rename_actions(modernise_config(project, triggers, problems)))
