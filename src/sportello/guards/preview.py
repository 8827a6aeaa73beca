"""Tells the owner at training which pages the output guard would keep from visitors."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from sportello.core.errors import Place, Problems
from sportello.core.section import Section
from sportello.guards.codes import WITHHELD_PAGES
from sportello.guards.guard import Subject
from sportello.guards.loading import load_guards, read_settings

_PASSAGES_CHECKED = 2000
"""A few seconds' work; the Review page shows any other answer that is withheld."""
_VALUES_NAMED = 5


def warn_of_withheld(
    passages: Iterable[tuple[str, str]], config: Section, language: str, problems: Problems
) -> None:
    """`passages` are pairs of a file's name and a text."""
    settings = read_settings(config, Problems())
    if settings is None or settings.output_personal_data.mode != "block":
        return
    built_in = settings.model_copy(update={"custom": ()})
    armed = load_guards(built_in, config, language, Path(), Problems())
    guard = next(each.guard for each in armed if each.guard.verdict == "output_personal_data")
    found: dict[str, dict[str, None]] = {}
    for file, text in islice(passages, _PASSAGES_CHECKED):
        for span in getattr(guard.check(Subject(text)), "spans", ()):
            found.setdefault(file, {})[text[span.start : span.end]] = None
    for file, values in found.items():
        named = ", ".join(islice(values, _VALUES_NAMED))
        fix = "If it is public, list it under guards.public_contacts in config.yml."
        problems.warn(
            WITHHELD_PAGES, f"An answer that quotes {named} is withheld.", Place(file), fix
        )
