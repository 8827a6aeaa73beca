"""`config.yml`."""

import re

from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.project.codes import WRONG_SHAPE
from sportello.project.model import Component, Config
from sportello.project.nodes import YamlList, YamlMap, skipping

SETTINGS = (
    *("encoder", "preset", "nlu", "neural", "repair", "reader"),
    *("guards", "answers", "documents", "handoff", "knowledge", "service_status"),
    "additional_languages",
)
_MAPPINGS = ("nlu", "neural", "repair", "guards", "answers", "handoff", "service_status")
_LANGUAGE_CODE = re.compile(r"[a-zA-Z]{2,3}([-_][\w-]+)?")
_READ_HERE = ("language", "assistant_id", "pipeline", "policies")
_WITHOUT_MEANING = ("recipe", "version")


def read_config(file: YamlMap, problems: Problems, default_language: str = "en") -> Config:
    file.warn_of_unknown_keys((*_READ_HERE, *_WITHOUT_MEANING, *SETTINGS), problems)
    for key in _MAPPINGS:
        if isinstance(text := file.get(key), str) and ":" in text:
            message = f'What is under "{key}" is taken for text, and is ignored.'
            problems.warn(WRONG_SHAPE, message, file.place(key), "Put a space after each colon.")
    language = assistant_id = None
    with skipping(problems):
        language = file.text("language")
        assistant_id = file.text("assistant_id")
    if language and not _LANGUAGE_CODE.fullmatch(language):
        message = f'"{language}" is not a language code, so no language\'s own rules are used.'
        problems.warn(WRONG_SHAPE, message, file.place("language"), "Write one such as en or it.")
    language = language or default_language
    return Config(
        language=language,
        additional_languages=_additional_languages(file, language, problems),
        assistant_id=assistant_id,
        pipeline=_components(file, "pipeline", problems),
        policies=_components(file, "policies", problems),
        settings=file.section(without=(*_READ_HERE, *_WITHOUT_MEANING)),
    )


def _additional_languages(file: YamlMap, main: str, problems: Problems) -> tuple[str, ...]:
    key = "additional_languages"
    with skipping(problems):
        codes = file.names(key)
        if wrong := [each for each in codes if not _LANGUAGE_CODE.fullmatch(each)]:
            message, fix = f'"{wrong[0]}" is not a language code.', "Write a list such as [it, zh]."
            raise WRONG_SHAPE.error(message, file.place(key), fix)
        return tuple(each for each in dict.fromkeys(codes) if each != main)
    return ()


def _components(file: YamlMap, key: str, problems: Problems) -> tuple[Component, ...] | None:
    if isinstance(file.get(key), str):
        return (_bare_component(file, key),)
    components = []
    with skipping(problems):
        entries = file.sequence(key)
        for index in entries.positions():
            with skipping(problems):
                components.append(_component(entries, index))
    return tuple(components) or None


def _component(entries: YamlList, index: int) -> Component:
    if isinstance(entries[index], str):
        return _bare_component(entries, index)
    entry = entries.mapping(index)
    return Component(name=entry.name("name"), options=entry.section(without=("name",)))


def _bare_component(parent: YamlMap | YamlList, key: str | int) -> Component:
    options = Section(file=parent.file, lines={"": parent.lines[key]})
    return Component(name=(parent.text(key) or "").strip(), options=options)
