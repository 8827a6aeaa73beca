"""Which rules make up the grammar of a locale. Only those that are needed get imported."""

import re
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from sportello.nlu.values.grammar import Grammar

DIMENSIONS = (
    "time",
    "duration",
    "amount-of-money",
    "number",
    "ordinal",
    "email",
    "phone-number",
    "url",
)
LANGUAGES = {"en": "english", "it": "italian", "zh": "chinese"}

_TOPICS = {
    "number": ("numbers",),
    "ordinal": ("numbers",),
    "amount-of-money": ("numbers", "money"),
    "duration": ("numbers", "durations"),
    "time": ("numbers", "durations", "dates", "clock", "ranges"),
}
_DECIMAL_POINT_LANGUAGES = {"en", "zh", "ja", "ko", "he", "hi", "th", "ar", "bn", "ta", "sw", "ga"}
_DECIMAL_POINT_REGIONS = {"MX", "US", "CH"}
_MONTH_FIRST_REGIONS = {"", "US", "CA", "PH"}


class Locale(NamedTuple):
    language: str
    region: str

    @classmethod
    def parse(cls, name: str) -> "Locale":
        """Reads `en`, `en_GB`, `en-gb`, `zh-Hans-CN` and `it_IT.UTF-8`."""
        language, *rest = re.split(r"[-_.]", name.strip())
        return cls(language.lower(), next((part.upper() for part in rest if len(part) == 2), ""))

    def __str__(self) -> str:
        return "_".join(filter(None, self))

    @property
    def has_decimal_comma(self) -> bool:
        if self.language not in LANGUAGES and self.region in _DECIMAL_POINT_REGIONS:
            return False
        return self.language not in _DECIMAL_POINT_LANGUAGES

    @property
    def has_month_first(self) -> bool:
        return self.language == "zh" or (
            self.language == "en" and self.region in _MONTH_FIRST_REGIONS
        )


@lru_cache(maxsize=64)
def load_grammar(locale_name: str, dimensions: frozenset[str]) -> Grammar:
    from sportello.nlu.values import digits

    locale = Locale.parse(locale_name)
    topics = dict.fromkeys(
        topic for name, needed in _TOPICS.items() if name in dimensions for topic in needed
    )
    rule_sets = [digits.number_rules(locale.has_decimal_comma)] if topics else []
    if package := LANGUAGES.get(locale.language):
        if "time" in dimensions:
            from sportello.nlu.values.common import time_rules

            rule_sets.append(
                time_rules(
                    has_month_first=locale.has_month_first, is_twelve_hour=locale.language != "it"
                )
            )
        rule_sets += [import_module(f"{__package__}.{package}.{topic}").RULES for topic in topics]
    return Grammar(rule_sets)
