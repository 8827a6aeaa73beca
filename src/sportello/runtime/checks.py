"""Everything that can be found wrong with a project without training it."""

from sportello.actions.operations.files import check_operations
from sportello.core.errors import Problems, SportelloError
from sportello.core.plugins import make_importable
from sportello.dialogue.readers.words.vocabulary import with_repair_vocabulary
from sportello.dialogue.settings import read_repair_settings
from sportello.dialogue.training import train_dialogue
from sportello.guards.chain import Guards
from sportello.nlu.settings import read_understanding_settings
from sportello.project.model import Project
from sportello.project.validation import validate_project


def check_project(project: Project) -> Problems:
    """The faults in the files, and the contradictions between rules and stories."""
    problems = Problems()
    project = prepare(project, problems)
    try:
        train_dialogue(project, problems, exact_only=True)
    except SportelloError as error:
        problems.extend(error.problems)
    return problems


def prepare(project: Project, problems: Problems, *, validate: bool = True) -> Project:
    """Checks the files and settings, and adds the intents that the engine itself listens for."""
    make_importable(project.folder)
    config = project.config
    try:
        repair = read_repair_settings(config.settings, problems)
        project = with_repair_vocabulary(project, repair)
        Guards.load(config.settings, config.language, project.folder, problems)
        read_understanding_settings(config.settings)
    except SportelloError as error:
        problems.extend(error.problems)
    problems.extend(validate_project(project) if validate else project.problems)
    check_operations(project.folder, project.domain.actions, problems)
    return project
