"""`responses:`, in a domain or among the training data."""

from typing import Any

from sportello.core.domain import Variation
from sportello.core.errors import Problems
from sportello.project.codes import BAD_TEMPLATE, WRONG_SHAPE
from sportello.project.nodes import Key, Node, YamlList, YamlMap, skipping
from sportello.project.slot_entries import read_condition

Responses = dict[str, tuple[Variation, ...]]

_CONTENT = (
    *("text", "buttons", "image", "custom", "attachment"),
    *("elements", "quick_replies", "metadata", "id", "translation", "allow_interruptions"),
)


def read_responses(responses: YamlMap, problems: Problems) -> Responses:
    found: Responses = {}
    for name, given in responses.items():
        variations = []
        entries: list[tuple[Node, Key]] = [(responses, name)]
        if isinstance(given, YamlList):
            entries = [(given, index) for index in given.positions()]
        if not entries:
            message, fix = f'"{name}" has nothing to say.', 'Add "- text: ..." below it.'
            problems.warn(WRONG_SHAPE, message, responses.place(name), fix)
        for parent, key in entries:
            with skipping(problems):
                variations.append(_variation(parent, key, problems))
        # A faulty response is still declared, so that its one fault is not reported at every use.
        found[name] = tuple(variations)
    return found


def _variation(parent: Node, key: Key, problems: Problems) -> Variation:
    place = parent.place(key)
    if parent.at(key) in (None, [], {}):
        raise parent.wrong(key, "a list of variations", 'Add "- text: ..." below it.')
    if not isinstance(parent.at(key), Node):
        return Variation(content={"text": parent.text(key)}, place=place)
    entry = parent.mapping(key)
    entry.warn_of_unknown_keys((*_CONTENT, "channel", "condition"), problems)
    content = {name: entry.value(name) for name in entry if name not in ("channel", "condition")}
    if "text" in entry:
        content["text"] = entry.text("text")
    if "translation" in entry:
        content["translation"] = _translation(entry, "text")
    if "buttons" in entry:
        content["buttons"] = [_button(button) for button in entry.mappings("buttons")]
    is_predicate = isinstance(entry.get("condition"), str | bool)
    tests = [] if is_predicate else entry.mappings("condition")
    variation = Variation(
        content={name: value for name, value in content.items() if value is not None},
        channel=entry.text("channel"),
        condition={each.name("name"): each.value("value") for each in tests},
        predicate=read_condition(entry, "condition", problems) if is_predicate else None,
        place=place,
    )
    if variation.is_jinja:
        _check_templates(entry)
    return variation


def _check_templates(node: Node) -> None:
    from jinja2 import Environment, TemplateSyntaxError

    for key in node.lines:
        if isinstance(part := node.at(key), Node) and key != "metadata":
            _check_templates(part)
        elif isinstance(part, str) and "{" in part:
            try:
                Environment(autoescape=True).compile(part, raw=True)
            except TemplateSyntaxError as error:
                message = f"The template is not valid: {str(error.message).rstrip('.')}."
                raise BAD_TEMPLATE.error(message, node.place(key)) from None


def _button(button: YamlMap) -> dict[str, Any]:
    fields = {
        key: button.text(key) if key in ("title", "payload") else button.value(key)
        for key in button
    }
    if "translation" in button:
        fields["translation"] = _translation(button, "title")
    return fields


def _translation(entry: YamlMap, key: str) -> dict[str, Any]:
    """By language: words for `key`, or a mapping of the fields that differ."""
    section, found = entry.mapping("translation"), dict[str, Any]()
    for language in section:
        if isinstance(section[language], YamlMap):
            found[language] = _button(section.mapping(language))
        elif words := section.text(language):
            found[language] = words if key == "text" else {key: words}
    return found
