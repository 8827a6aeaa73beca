"""Story steps that give words in place of a name: `bot:`, and `user:` without an intent."""

from dataclasses import replace
from urllib.parse import unquote

from sportello.core.domain import Intent, Variation
from sportello.project.examples import Annotation, Example
from sportello.project.model import Project
from sportello.project.stories import ActionStep, StoryStep, UserStep, map_steps

_BOT, _USER = "bot: ", "user: "


def response_name(text: str) -> str:
    return _BOT + _without_slashes(text)


def name_the_words(project: Project) -> Project:
    """Makes each `bot:` text a response, and each new `user:` text an intent with one example."""
    intents, responses = dict(project.domain.intents), dict(project.domain.responses)
    examples = list(project.nlu.examples)
    intent_of = {example.text: example.intent for example in examples}

    def named(step: StoryStep) -> StoryStep:
        if isinstance(step, ActionStep) and step.name.startswith(_BOT):
            content = {"text": unquote(step.name.removeprefix(_BOT))}
            responses[step.name] = (Variation(content=content, place=step.place),)
        if not isinstance(step, UserStep) or step.intent or not step.text:
            return step
        if step.text not in intent_of:
            name = intent_of[step.text] = _USER + _without_slashes(step.text)
            marked = tuple(Annotation(**each) for each in step.entities if "start" in each)
            intents[name] = Intent(name=name, place=step.place)
            examples.append(Example(step.text, name, marked, step.place))
        return step.model_copy(update={"intent": intent_of[step.text]})

    stories, rules = map_steps(project.stories, named), map_steps(project.rules, named)
    return replace(
        project,
        domain=project.domain.model_copy(update={"intents": intents, "responses": responses}),
        nlu=replace(project.nlu, examples=tuple(examples)),
        stories=stories,
        rules=rules,
    )


def _without_slashes(text: str) -> str:
    """A slash in a name would make it a retrieval intent's."""
    return text.replace("%", "%25").replace("/", "%2F")
