"""The policies and pipeline templates that Rasa 3 dropped, as components and rules."""

from dataclasses import replace

from pydantic import BaseModel

from sportello.core import names
from sportello.core.errors import Problems
from sportello.core.jsontext import JsonObject
from sportello.core.section import Section
from sportello.project.codes import UNKNOWN_KEY
from sportello.project.model import Component, Project
from sportello.project.nodes import skipping
from sportello.project.stories import ActionStep, LoopStep, Rule, StoryStep, UserStep

_TRAINED_PIPELINE = tuple(
    Component(name=name) for name in ("RegexFeaturizer", "DIETClassifier", "EntitySynonymMapper")
)
_TEMPLATES = {
    **dict.fromkeys(
        (
            *("supervised_embeddings", "tensorflow_embedding", "pretrained_embeddings_spacy"),
            *("spacy_sklearn", "pretrained_embeddings_convert", "mitie", "mitie_sklearn"),
        ),
        _TRAINED_PIPELINE,
    ),
    "keyword": (Component(name="KeywordIntentClassifier"),),
}
_LEARNED = ("KerasPolicy", "EmbeddingPolicy", "SklearnPolicy")
_FALLBACKS = ("FallbackPolicy", "TwoStageFallbackPolicy")
_RULE_BASED = ("MappingPolicy", "FormPolicy", *_FALLBACKS)
_DEFAULT_POLICIES = tuple(
    Component(name=name) for name in ("TEDPolicy", "MemoizationPolicy", "MappingPolicy")
)
# A memorised story outranked MappingPolicy, so it may differ from a trigger's rule, and wins.
_BELOW_STORIES = {"priority": 2, "check_for_contradictions": False}
_FIXED_SINCE_2 = {
    "fallback_nlu_action_name": names.ACTION_DEFAULT_FALLBACK,
    "deny_suggestion_intent_name": names.OUT_OF_SCOPE,
}


class _FallbackOptions(BaseModel):
    nlu_threshold: float = 0.3
    ambiguity_threshold: float = 0.1
    core_threshold: float = 0.3
    fallback_action_name: str = names.ACTION_DEFAULT_FALLBACK
    fallback_core_action_name: str = names.ACTION_DEFAULT_FALLBACK


def modernise_config(project: Project, triggers: list[Rule], problems: Problems) -> Project:
    project = _expand_template(replace(project, rules=(*project.rules, *triggers)))
    policies = project.config.policies or (_DEFAULT_POLICIES if triggers else ())
    notes = [
        f"{'Rules stand' if name in _RULE_BASED else 'TEDPolicy stands'} in for {name}."
        for name in (each.short_name for each in policies)
        if name in (*_LEARNED, *_RULE_BASED)
    ]
    if not notes and not triggers:
        return project
    kept = [
        each.model_copy(update={"name": "TEDPolicy"}) if each.short_name in _LEARNED else each
        for each in policies
        if each.short_name not in _RULE_BASED
    ]
    options = Section(data={"enable_fallback_prediction": False})
    for policy in policies:
        if policy.short_name in _FALLBACKS:
            with skipping(problems):
                project, options = _with_fallback(project, policy)
            _warn_of_fixed_options(policy, problems)
    if all(each.name != "RulePolicy" for each in kept):
        options = options.model_copy(update={"data": options.data | _BELOW_STORIES})
        kept.append(Component(name="RulePolicy", options=options))
    update = {"policies": tuple(kept), "notes": (*project.config.notes, *notes)}
    return replace(project, config=project.config.model_copy(update=update))


def _warn_of_fixed_options(policy: Component, problems: Problems) -> None:
    for key, used in _FIXED_SINCE_2.items():
        if policy.options.get(key, used) != used:
            message = f'"{key}" has no effect: two-stage fallback uses {used}, as since Rasa 2.'
            problems.warn(UNKNOWN_KEY, message, policy.options.place(key), "Rename yours to that.")


def _expand_template(project: Project) -> Project:
    config = project.config
    if not config.pipeline or (name := config.pipeline[0].name) not in _TEMPLATES:
        return project
    note = f'The pipeline template "{name}" is read as its components.'
    update = {"pipeline": (*_TEMPLATES[name], *config.pipeline[1:]), "notes": (*config.notes, note)}
    return replace(project, config=config.model_copy(update=update))


def _with_fallback(project: Project, policy: Component) -> tuple[Project, Section]:
    """The project with the policy's NLU half, and the options of `RulePolicy` for its core half."""
    options, place = policy.options.read(_FallbackOptions), policy.options.place()
    steps: list[StoryStep] = [UserStep(intent=names.NLU_FALLBACK, place=place)]
    if policy.short_name == "FallbackPolicy":
        core_action = options.fallback_action_name
        steps.append(ActionStep(name=core_action, place=place))
    else:
        core_action, loop = options.fallback_core_action_name, names.ACTION_TWO_STAGE_FALLBACK
        steps += [ActionStep(name=loop, place=place), LoopStep(name=loop, place=place)]

    def at_policy(data: JsonObject) -> Section:
        return policy.options.model_copy(update={"data": data})

    thresholds = {
        "threshold": options.nlu_threshold,
        "ambiguity_threshold": options.ambiguity_threshold,
    }
    classifier = Component(name="FallbackClassifier", options=at_policy(thresholds))
    pipeline = project.config.pipeline or _TRAINED_PIPELINE
    if all(each.name != classifier.name for each in pipeline):
        pipeline = (*pipeline, classifier)
    project = replace(
        project,
        config=project.config.model_copy(update={"pipeline": pipeline}),
        rules=(*project.rules, Rule(name=policy.name, steps=tuple(steps), place=place)),
    )
    core = {
        "core_fallback_threshold": options.core_threshold,
        "core_fallback_action_name": core_action,
    }
    return project, at_policy(core)
