"""Which rules make up the grammar of a locale. Only those that are needed get imported."""

from functools import lru_cache
from importlib import import_module

from sportello.nlu.values.digits import number_rules
from sportello.nlu.values.grammar import Grammar
from sportello.nlu.values.locales import Locale

LANGUAGES = {"en": "english", "it": "italian", "zh": "chinese"}

_TOPICS = {
    "number": ("numbers",),
    "ordinal": ("numbers",),
    "amount-of-money": ("numbers", "money"),
    "duration": ("numbers", "durations"),
    "time": ("numbers", "durations", "dates", "holidays", "clock", "ranges"),
}


@lru_cache(maxsize=64)
def load_grammar(locale_name: str, dimensions: frozenset[str]) -> Grammar:
    locale = Locale.parse(locale_name)
    topics = dict.fromkeys(
        topic for name, needed in _TOPICS.items() if name in dimensions for topic in needed
    )
    rule_sets = [number_rules(locale.has_decimal_comma)] if topics else []
    if package := LANGUAGES.get(locale.language):
        if "time" in dimensions:
            from sportello.nlu.values.common import time_rules

            rule_sets.append(time_rules(locale))
        rule_sets += [import_module(f"{__package__}.{package}.{topic}").RULES for topic in topics]
    return Grammar(rule_sets)
