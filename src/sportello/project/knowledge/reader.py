"""A knowledge folder, compiled to the same `Project` as a Rasa bot."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel, Field

from sportello.core.decision import Decision
from sportello.core.domain import Domain, Entity, Intent, SessionConfig
from sportello.core.errors import Place, Problems
from sportello.core.names import GOAL_SLOT
from sportello.core.section import Section
from sportello.core.slots import Slot
from sportello.project.examples import NluData
from sportello.project.knowledge import entries
from sportello.project.knowledge.entries import Sources, read_sources
from sportello.project.layout import Layout, shown
from sportello.project.model import Component, Config, Project
from sportello.project.nodes import skipping
from sportello.project.responses import Responses, read_responses
from sportello.project.stories import ActionStep, Rule, SlotStep, Story, UserStep
from sportello.text.files import read_text

FALLBACK_INTENT = "low_confidence_fallback"


class KnowledgeSettings(BaseModel):
    """`knowledge:` in `config.yml`."""

    confidence_floor: float = Field(
        0.2, ge=0, le=1, description="Below this the intent is `low_confidence_fallback`."
    )
    session_minutes: float = Field(
        60, ge=0, description="Minutes of silence that end a session; 0 means never."
    )
    policy_first: bool = Field(
        False, description="Let a confident dialogue policy speak before an intent's rule."
    )


def read_knowledge(project: Project, layout: Layout, problems: Problems) -> Project:
    """Adds the folder's content to a project that has only its settings."""
    settings = KnowledgeSettings()
    with skipping(problems):
        settings = project.config.settings.child("knowledge").read(KnowledgeSettings, problems)
    sources = read_sources(layout.folder, layout.knowledge, problems)
    responses = _responses(sources, problems)
    decisions: list[Decision] = []
    stories: list[Story] = []
    for intent, rules in sources.rules.items():
        with skipping(problems):
            decisions.append(entries.read_decision(intent, rules, problems))
    for name, section in sources.conversations.items():
        with skipping(problems):
            stories.append(entries.read_conversation(name, section, responses, problems))
    nlu = _nlu(sources, layout, problems)
    session = SessionConfig(
        session_expiration_time=settings.session_minutes, carry_over_slots_to_new_session=False
    )
    domain = Domain(
        intents=_intents(sources, stories),
        entities={name: Entity(name=name) for name in _entity_names(nlu, decisions)},
        slots={name: Slot(name=name) for name in _slot_names(responses, decisions, stories)},
        responses=_default_response(responses, decisions) | responses,
        actions=dict(_operations(decisions, stories)),
        decisions={decision.name: decision for decision in decisions},
        session_config=session,
    )
    return replace(
        project,
        config=_config(project.config, settings),
        domain=domain,
        nlu=nlu,
        stories=tuple(story for story in stories if story.steps),
        rules=tuple(map(_rule, decisions)),
    )


def _nlu(sources: Sources, layout: Layout, problems: Problems) -> NluData:
    examples, texts = [], []
    for intent, blocks in sources.intents.items():
        for block in blocks:
            with skipping(problems):
                examples += list(entries.read_examples(intent, block, problems))
    for path in layout.embeddings:
        with skipping(problems):
            texts.append(read_text(path, shown(layout.folder, path)))
    return NluData(examples=tuple(examples), extra_text="\n".join(texts))


def _responses(sources: Sources, problems: Problems) -> Responses:
    responses: Responses = {}
    for section in {id(each): each for each in sources.responses.values()}.values():
        for name, variations in read_responses(section, problems).items():
            if sources.responses[name] is section:
                responses[name] = tuple(map(entries.as_template, variations))
    return responses


def _default_response(responses: Responses, decisions: list[Decision]) -> Responses:
    """An intent that nothing answers gets the same words as a message that is not understood."""
    said = next((each.default for each in decisions if each.intent == FALLBACK_INTENT), None)
    return {"utter_default": responses[said]} if said in responses else {}


def _intents(sources: Sources, stories: list[Story]) -> dict[str, Intent]:
    """An intent without examples is still declared, since a `/payload` can name it."""
    places: dict[str, Place | None] = {FALLBACK_INTENT: None}
    places |= {name: blocks[0].place() for name, blocks in sources.intents.items()}
    for name, rules in sources.rules.items():
        places.setdefault(name, rules.place(name))
    for story in stories:
        for step in story.steps:
            if isinstance(step, UserStep) and step.intent:
                places.setdefault(step.intent, step.place)
    # Conversations name no entities, so entities must not tell their turns apart.
    return {name: Intent(name=name, use_entities=(), place=place) for name, place in places.items()}


def _entity_names(nlu: NluData, decisions: list[Decision]) -> Iterator[str]:
    yield from (entity.entity for example in nlu.examples for entity in example.entities)
    yield from (slot.entity for decision in decisions for slot in decision.slots)


def _slot_names(
    responses: Responses, decisions: list[Decision], stories: list[Story]
) -> Iterator[str]:
    for decision in decisions:
        yield from (slot.name for slot in decision.slots)
        for name, value in decision.set_slots.items():
            yield from (name, *entries.PLACEHOLDER.findall(str(value)))
    for variations in responses.values():
        for variation in variations:
            yield from entries.PLACEHOLDER.findall(variation.content.get("text", ""))
            yield from variation.sets_slots
    if any(isinstance(step, SlotStep) for story in stories for step in story.steps):
        yield GOAL_SLOT


def _operations(decisions: list[Decision], stories: list[Story]) -> list[tuple[str, Place | None]]:
    steps = (step for story in stories for step in story.steps if isinstance(step, ActionStep))
    named = [(step.name, step.place) for step in steps]
    named += [
        (name, decision.place) for decision in decisions for name in entries.replies_of(decision)
    ]
    return [(name, place) for name, place in named if name.startswith(entries.OPERATION_PREFIX)]


def _rule(decision: Decision) -> Rule:
    place = decision.place
    steps = (
        UserStep(intent=decision.intent, place=place),
        ActionStep(name=decision.name, place=place),
    )
    return Rule(name=str(decision.intent), steps=steps, place=place)


def _config(config: Config, settings: KnowledgeSettings) -> Config:
    floor = {"threshold": settings.confidence_floor, "ambiguity_threshold": 0}
    pipeline = _with(config.pipeline or (), "FallbackClassifier")
    pipeline = tuple(
        _defaults(each, intent=FALLBACK_INTENT, **floor)
        if each.name == "FallbackClassifier"
        else each
        for each in pipeline
    )
    # A conversation may answer an intent differently from its rule: that is no contradiction here.
    policies = tuple(
        _defaults(each, check_for_contradictions=False)
        if each.name == "RulePolicy"
        else _defaults(each, before_rules=settings.policy_first)
        for each in _with(config.policies or (), "RulePolicy")
    )
    if len(policies) == 1:
        options = Section(data={"before_rules": settings.policy_first})
        policies = (*policies, Component(name="LongestSuffixPolicy", options=options))
    return config.model_copy(update={"pipeline": pipeline, "policies": policies})


def _with(components: tuple[Component, ...], name: str) -> tuple[Component, ...]:
    has_it = any(each.name == name for each in components)
    return components if has_it else (*components, Component(name=name))


def _defaults(component: Component, **options: object) -> Component:
    section = component.options.model_copy(update={"data": options | component.options.data})
    return Component(name=component.name, options=section)
