"""Sets up the guards that config.yml asks for."""

from pathlib import Path
from typing import NamedTuple

from sportello.core.codes import BAD_SETTING
from sportello.core.errors import Problems, SportelloError
from sportello.core.plugins import find_component, make_importable
from sportello.core.section import Section
from sportello.guards.codes import BAD_GUARD
from sportello.guards.guard import Guard, Setup
from sportello.guards.settings import GuardEntry, GuardSettings

STANDARD = {
    "message_length": "sportello.guards.length.MessageLength",
    "prompt_injection": "sportello.guards.patterns.PromptInjection",
    "personal_data": "sportello.guards.personal.PersonalData",
    "offensive_input": "sportello.guards.patterns.OffensiveInput",
    "output_personal_data": "sportello.guards.personal.OutputPersonalData",
    "output_groundedness": "sportello.guards.groundedness.OutputGroundedness",
}
"""In the order in which they run."""
BUILT_IN = STANDARD | {"classifier": "sportello.guards.classifier.Classifier"}


class Armed(NamedTuple):
    guard: Guard
    mode: str


def read_settings(config: Section, problems: Problems) -> GuardSettings | None:
    value = config.data.get("guards", False)
    if value in (False, "off"):
        return None
    if value not in (True, "on", None) and not isinstance(value, dict):
        fix = "Write `guards: true`, or a line for each guard, such as `personal_data: mask`."
        raise BAD_SETTING.error("guards: This is not a mapping.", config.place("guards"), fix)
    return config.child("guards").read(GuardSettings, problems)


def load_guards(
    settings: GuardSettings, config: Section, language: str, folder: Path, problems: Problems
) -> list[Armed]:
    """A guard that cannot be set up is an error: the assistant must not run without it."""
    section = config.child("guards")
    contacts = (*settings.public_contacts, str(config.child("answers").get("contact", "")))
    entries: list[tuple[str, GuardEntry, str]] = [
        *((name, getattr(settings, name), name) for name in STANDARD),
        *((each.name, each, f"custom.{at}") for at, each in enumerate(settings.custom)),
    ]
    if settings.custom:
        make_importable(folder)
    named = config.get("additional_languages")
    others = list(map(str, named if isinstance(named, list) else filter(None, [named])))
    armed = []
    for name, entry, path in entries:
        if entry.mode != "off":
            lines = {"": place.line} if (place := section.place(path)) and place.line else {}
            lines |= section.child(path).lines
            options = Section(data=entry.options, file=section.file, lines=lines)
            guard = _build(name, Setup(options, language, folder, contacts, problems, others))
            armed.append(Armed(guard, entry.mode))
    return armed


def _build(name: str, setup: Setup) -> Guard:
    place = setup.options.place()
    component = find_component(name, "guards", BUILT_IN, place)
    try:
        guard: Guard = component(setup)
    except SportelloError:
        raise
    except Exception as error:  # The owner's code can raise anything.
        message = f'"{name}" cannot be set up: {type(error).__name__}: {error}.'
        raise BAD_GUARD.error(message, place) from error
    is_guard = isinstance(guard, Guard) and guard.stage in ("input", "output")
    if not is_guard or not getattr(guard, "verdict", None):
        fix = "Subclass sportello.Guard, and give it a `verdict` and a `stage`."
        raise BAD_GUARD.error(f'"{name}" is not a guard.', place, fix)
    return guard
