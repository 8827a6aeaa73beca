"""Each language's own words, in a folder of its own.

`phrases.toml` holds what Sportello says, by the name of the response that rewords it. Any other
file holds what a part of Sportello listens for, as regular expressions or as lists.
"""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "it", "zh")

_LINE_BREAK = re.compile(r"\s*\n\s*")
_REFERENCE = re.compile(r"(?<!\?P)<([a-z_]+)>")


def base_language(language: str) -> str:
    """`zh` for `zh-CN`, `zh_Hans` or `ZH`."""
    return language.replace("_", "-").split("-")[0].lower()


def closest(wanted: object, languages: Sequence[str]) -> str | None:
    """The one of `languages` that is `wanted`, or else the first that differs only by region."""
    code = str(wanted).strip().replace("_", "-").lower()
    same = (each for each in languages if each.replace("_", "-").lower() == code)
    near = (each for each in languages if base_language(each) == base_language(code))
    return (next(same, None) or next(near, None)) if isinstance(wanted, str) else None


@cache
def table(language: str, file: str) -> dict[str, Any]:
    """Empty for a language that has no folder."""
    if (language := base_language(language)) not in LANGUAGES:
        return {}
    return tomllib.loads(
        Path(__file__).with_name(language).joinpath(f"{file}.toml").read_text("utf-8")
    )


def wording(name: str, language: str) -> str:
    """A sentence in the language, or else in English."""
    return str(table(language, "phrases").get(name) or table("en", "phrases")[name])


def all_words(file: str, name: str) -> tuple[str, ...]:
    """The words of a list, in all languages."""
    return tuple(word for each in LANGUAGES for word in table(each, file).get(name, ()))


@cache
def pattern(file: str, name: str) -> str:
    """A regular expression for the words of all languages, since people mix them.

    In a file, an expression may run over several lines, and `<name>` stands for another.
    """
    parts = [table(each, file)[name] for each in LANGUAGES if name in table(each, file)]
    if not parts:
        raise KeyError(f"{name} is in no language's {file}.toml")
    joined = "|".join(_LINE_BREAK.sub("", each.strip() if "\n" in each else each) for each in parts)
    return _REFERENCE.sub(lambda found: f"(?:{pattern(file, found[1])})", joined)
