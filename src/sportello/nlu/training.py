"""Trains a project's pipeline."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import regex

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.plugins import find_component
from sportello.nlu.codes import BAD_PATTERN, MISALIGNED_ENTITY
from sportello.nlu.components import OwnComponent
from sportello.nlu.entities import collect_synonyms
from sportello.nlu.exact import ExactMatches
from sportello.nlu.interpreter import Interpreter
from sportello.nlu.joint import KEYWORD_MODEL, MODELS, JointModel, Lesson
from sportello.nlu.patterns import Patterns
from sportello.nlu.pipeline import Pipeline
from sportello.nlu.plan import PipelinePlan
from sportello.nlu.settings import PatternSettings
from sportello.nlu.standard.completion import complete_marks
from sportello.nlu.standard.reading import Reader
from sportello.project.examples import Example, NluData, Regex
from sportello.project.model import Project
from sportello.text.encoders import Encoders
from sportello.text.tokens import tokenize


def train_nlu(
    project: Project,
    encoders: Encoders,
    problems: Problems,
    *,
    progress: Callable[[str], None] = lambda step: None,
    cache: Path | None = None,
) -> Interpreter:
    """Trains on `project.nlu`; to train on some of the examples, `replace` that."""
    pipeline = Pipeline(project, problems)
    plan = pipeline.plan()
    data = _usable(project.nlu, problems)
    model: JointModel | None = None
    if data.examples and project.teaches_intents:
        lesson = Lesson(
            data=data,
            language=plan.language,
            options=pipeline.options(plan.model),
            with_entities=plan.extractor is not None,
            encoder=plan.encoder,
            encoders=encoders,
            problems=problems,
            progress=progress,
            cache=cache,
            intent_encoder=pipeline.intent_encoder(),
        )
        for name in filter(None, (lesson.encoder, lesson.intent_encoder)):
            progress(f"Loading the encoder {name}")
        if names := pipeline.spacy_entities():
            examples = complete_marks(data.examples, names, Reader.for_lesson(lesson))
            data = replace(data, examples=examples)
        model = find_component(plan.model, "models", MODELS).train(replace(lesson, data=data))
    else:
        plan = plan.model_copy(update={"encoder": None})
    components = (OwnComponent.train(entry, data, problems) for entry in pipeline.own_components)
    full_names = frozenset(example.intent for example in data.examples)
    intents = full_names | {name.partition("/")[0] for name in full_names}
    interpreter = Interpreter(
        plan=plan,
        encoders=encoders,
        model=model,
        intents=intents,
        exact=ExactMatches.build(data.examples if plan.model != KEYWORD_MODEL else ()),
        patterns=_extracting_patterns(plan, data, project.domain, intents),
        synonyms=collect_synonyms(data),
        components=[each for each in components if each],
    )
    problems.extend(interpreter.warnings)
    return interpreter


def _usable(data: NluData, problems: Problems) -> NluData:
    examples = tuple(each for each in data.examples if _check_example(each, problems))
    regexes = tuple(each for each in data.regexes if _check_regex(each, problems))
    return replace(data, examples=examples, regexes=regexes)


def _check_example(example: Example, problems: Problems) -> bool:
    tokens = tokenize(example.text)
    for each in example.entities:
        for token in tokens:
            if token.start < each.start < token.end or token.start < each.end < token.end:
                message = f'The entity "{each.entity}" marks only part of "{token.text}".'
                fix = "The whole word is learned; mark it all, and give a value if need be."
                problems.warn(MISALIGNED_ENTITY, message, example.place, fix)
    return bool(tokens)


def _check_regex(pattern: Regex, problems: Problems) -> bool:
    try:
        regex.compile(pattern.pattern)
    except regex.error as error:
        message = f'The regex "{pattern.name}" is not valid: {error}.'
        problems.warn(BAD_PATTERN, message, pattern.place, "Mend it; until then it is skipped.")
        return False
    return True


def _extracting_patterns(
    plan: PipelinePlan, data: NluData, domain: Domain, intents: frozenset[str]
) -> Patterns:
    """The patterns that are named after an entity. Others only give the model features."""
    if plan.patterns is None:
        return Patterns.build((), (), PatternSettings())
    entities = {each.entity for example in data.examples for each in example.entities}
    entities |= domain.entities.keys()
    if not domain.intents:
        entities |= {lookup.name for lookup in data.lookups} - intents
    regexes = (each for each in data.regexes if each.name in entities)
    lookups = (each for each in data.lookups if each.name in entities)
    return Patterns.build(regexes, lookups, plan.patterns)
