"""Everything that is wrong with a project, in one pass."""

from sportello.core.codes import UNREADABLE_FILE
from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.names import LANGUAGE_SLOT
from sportello.project.codes import BAD_YAML, NO_DOMAIN, YAML_LIMIT
from sportello.project.flow_checks import check_flows
from sportello.project.loose_ends import check_loose_ends
from sportello.project.model import Project
from sportello.project.references import References
from sportello.project.translations import check_translations

_WHOLE_FILE_LOST = (BAD_YAML.id, YAML_LIMIT.id, UNREADABLE_FILE.id)


def validate_project(project: Project) -> Problems:
    """The readers' problems and the cross-checks. What Rasa only warns of is a warning here."""
    problems = Problems()
    problems.extend(project.problems)
    # What an unreadable file defines would be reported as unknown wherever it is used.
    lost = [each.place.file for each in problems if each.place and each.code in _WHOLE_FILE_LOST]
    if _is_empty(project.domain):
        flows = [each.place for each in project.domain.flows.values()]
        if not lost and (
            places := [each.place for each in (*project.stories, *project.rules)] + flows
        ):
            fix = "Add domain.yml, or name it with --domain."
            problems.error(NO_DOMAIN, "The project has no domain.", places[0], fix)
    elif not any("domain" in file for file in lost):
        References(project, problems).check()
        if not lost:
            check_flows(project.domain, problems)
            check_loose_ends(project, problems)
            check_translations(project, problems)
    return problems


def _is_empty(domain: Domain) -> bool:
    declared = domain.slots.keys() - {LANGUAGE_SLOT}
    return not (domain.intents or domain.responses or domain.actions or declared)
