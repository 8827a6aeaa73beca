"""Which policy each name in `config.yml` stands for."""

from typing import NamedTuple, cast

from sportello.core.errors import Problems, SportelloError
from sportello.core.plugins import find_component
from sportello.core.section import Section
from sportello.dialogue.codes import UNKNOWN_POLICY
from sportello.dialogue.policies.base import Policy
from sportello.project.calm import stand_in
from sportello.project.model import Component

RULES = "RulePolicy"

_HERE = "sportello.dialogue.policies"
_BUILT_IN = {
    RULES: f"{_HERE}.rules:RulePolicy",
    "MemoizationPolicy": f"{_HERE}.memoization:MemoizationPolicy",
    "AugmentedMemoizationPolicy": f"{_HERE}.memoization:AugmentedMemoizationPolicy",
    "LearnedPolicy": f"{_HERE}.learned:LearnedPolicy",
    "LongestSuffixPolicy": f"{_HERE}.suffix:LongestSuffixPolicy",
    "GRUPolicy": "sportello.dialogue.neural.policy:GRUPolicy",
}
_STAND_INS = {"TEDPolicy": "LearnedPolicy"}
_WITHOUT_EFFECT = {"UnexpecTEDIntentPolicy": "never predicts action_unlikely_intent"}

PRIORITIES = {RULES: 6, "MemoizationPolicy": 3, "AugmentedMemoizationPolicy": 3}
DEFAULT_POLICIES = tuple(
    Component(name=name) for name in ("MemoizationPolicy", RULES, "LearnedPolicy")
)


class Lineup(NamedTuple):
    components: list[Component]
    notes: list[str]


def policy_class(name: str) -> type[Policy]:
    return cast(type[Policy], find_component(name, "policies", _BUILT_IN))


def choose_policies(configured: tuple[Component, ...] | None, problems: Problems) -> Lineup:
    lineup = Lineup([], [])
    for component in configured or DEFAULT_POLICIES:
        name = component.short_name
        if stand_in(component):
            continue  # One of CALM's, whose work the dialogue stack does.
        if name in _WITHOUT_EFFECT:
            lineup.notes.append(f"{name} is left out: Sportello {_WITHOUT_EFFECT[name]}.")
            continue
        if name in _STAND_INS:
            lineup.notes.append(f"{_STAND_INS[name]} stands in for {name}, with its max_history.")
            name = _STAND_INS[name]
        if reason := _why_unusable(name):
            namesake = _namesake(name)
            outcome = f"is replaced by {namesake}" if namesake else "is left out"
            problems.warn(
                UNKNOWN_POLICY,
                f'The policy "{name}" {outcome}. {reason}',
                component.options.place(),
                "To port a policy of your own, see docs/dialogue.md.",
            )
            if not namesake:
                continue
            name = namesake
        lineup.components.append(Component(name=name, options=component.options))
    return lineup


def silent_rule_policy() -> Component:
    """For a config without one, since forms and `/restart` depend on it."""
    return Component(name=RULES, options=Section(data={"enable_fallback_prediction": False}))


def _namesake(path: str) -> str | None:
    """A project's `addons.MyRulePolicy` is nearly always Rasa's `RulePolicy` with a patch."""
    known = sorted((*PRIORITIES, *_STAND_INS), key=len, reverse=True)
    found = next((name for name in known if path.endswith(name) and "." in path), None)
    return found and _STAND_INS.get(found, found)


def _why_unusable(name: str) -> str | None:
    try:
        found = policy_class(name)
    except SportelloError as error:
        return error.problems[0].message
    return None if hasattr(found, "vote") else "It was written for Rasa's own classes."
