"""Trains the policies that a project's config names."""

from collections.abc import Callable
from pathlib import Path

from sportello.core.errors import Problems
from sportello.dialogue.codes import RULES_UNUSED
from sportello.dialogue.ensemble import Ensemble, Voter
from sportello.dialogue.history import Lens
from sportello.dialogue.lessons import Lessons
from sportello.dialogue.policies import catalogue
from sportello.dialogue.policies.base import PolicySettings
from sportello.dialogue.policies.learned import DEFAULT_REACH
from sportello.dialogue.policies.rule_analysis import rule_only_features
from sportello.project.model import Project


def train_dialogue(
    project: Project,
    problems: Problems,
    *,
    progress: Callable[[str], None] = lambda _: None,
    cache: Path | None = None,
    exact_only: bool = False,
) -> tuple[Ensemble, list[str]]:
    """The policies, and what stands in for what. `exact_only` is enough to find contradictions."""
    components, notes = catalogue.choose_policies(project.config.policies, problems)
    rules = project.rules
    if all(component.name != catalogue.RULES for component in components):
        components.append(catalogue.silent_rule_policy())
        if rules:
            message = "The rules have no effect, since config.yml names no RulePolicy."
            problems.warn(RULES_UNUSED, message, rules[0].place, "Add it under policies.")
            rules = ()

    settings = [component.options.read(PolicySettings) for component in components]
    reaches = [
        each.max_history or (None if component.name in catalogue.PRIORITIES else DEFAULT_REACH)
        for component, each in zip(components, settings, strict=True)
        if component.name != catalogue.RULES
    ]
    max_history = None if None in reaches else max(filter(None, reaches), default=1)
    lessons = Lessons(
        project.domain, project.stories, rules, problems, max_history, cache, progress
    )

    voters = []
    for component, each in zip(components, settings, strict=True):
        name = component.name
        if name in catalogue.PRIORITIES or not exact_only:
            policy = catalogue.policy_class(name).train(lessons, component.options)
            priority = catalogue.PRIORITIES.get(name, 1) if each.priority is None else each.priority
            overrules_from = each.before_rules_threshold if each.before_rules else None
            voters.append(Voter(name, priority, overrules_from, policy))

    # One more than the longest story, so that a longer history cannot pass for it.
    depth = max([lessons.longest_story if None in reaches else 1, *filter(None, reaches)]) + 1
    lens = Lens(lessons.observer, depth, *rule_only_features(lessons))
    return Ensemble(project.domain, lens, voters), notes
