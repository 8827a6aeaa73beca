"""The notation that rules are written in, and its compiled form.

A pattern is a sequence of elements with spaces between them:

    from|since     one of these words; `_` joins the words of a phrase, as in `as_of`
    the?           an optional element
    <weekday>      something that another rule found; it becomes an argument of the builder

A builder returns a `Value`, or `None` when the match makes no sense.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple, Protocol

TOKEN = re.compile(r"[0-9]+|[a-zß-öø-ɏ]+|\S")

ANY_WORD = "<word>"

_FOLDED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "İ’‘–—−〜￥￡ìíÌéÉàÀ", "i''---~¥£iiieeaa"
)

Readings = Iterable[tuple[str, Any]]


class Value(Protocol):
    def readings(self) -> Readings:
        """The names under which patterns find this value, and what their builders receive."""


Builder = Callable[..., Value | None]


class Term(NamedTuple):
    """A piece that only other rules use, such as the name of a month."""

    kind: str
    meaning: Any

    def readings(self) -> Readings:
        return ((self.kind, self.meaning),)


class Context(NamedTuple):
    """The neighbouring words that make a doubtful word a value."""

    before: frozenset[str]
    after: frozenset[str]


class Rule(NamedTuple):
    build: Builder
    cost: int
    not_after: frozenset[str]
    not_before: frozenset[str]


class Shape:
    def __init__(self, source: str, build: Builder, initials: str) -> None:
        self._source = source
        self.build = build
        self.initials = initials

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Compiled when first tried: compiling them all would double the time to load."""
        return re.compile(self._source)


class Rules:
    """The rules of one topic in one language."""

    def __init__(self) -> None:
        self.patterns: list[tuple[str, Rule]] = []
        self.shapes: list[Shape] = []
        self.doubts: dict[str, Context] = {}
        self.variants: dict[int, int] = {}

    def add(
        self, pattern: str, build: Builder, cost: int = 1, not_after: str = "", not_before: str = ""
    ) -> None:
        """Of two readings of the same words, the one whose rules cost less in all wins.

        The rule does not apply next to the words in `not_after` and `not_before`; the latter
        may also name a `<kind>`, or be `ANY_WORD`.
        """
        fences = frozenset(not_after.split()), frozenset(not_before.split())
        self.patterns.append((pattern, Rule(build, cost, *fences)))

    def values(self, values: Mapping[str, Value]) -> None:
        for pattern, value in values.items():
            self.add(pattern, _constant(value))

    def terms(self, kind: str, meanings: Mapping[str, Any]) -> None:
        self.values({pattern: Term(kind, meaning) for pattern, meaning in meanings.items()})

    def series(self, kind: str, patterns: Iterable[str], first: int = 1) -> None:
        self.terms(kind, {pattern: index for index, pattern in enumerate(patterns, first)})

    def shape(self, regex: str, build: Builder, initials: str = "0123456789") -> None:
        """A rule over characters, tried at tokens with these initials. It is given its groups."""
        self.shapes.append(Shape(regex, build, initials))

    def idioms(self, *patterns: str) -> None:
        """Phrases that only look as if they held a value."""
        self.terms("idiom", dict.fromkeys(patterns))

    def doubt(self, phrases: str, *, before: str = "", after: str = "") -> None:
        """Alone, these are values only as the whole message, or next to one of the given words."""
        context = Context(frozenset(before.split()), frozenset(after.split()))
        self.doubts |= {phrase.replace("_", " "): context for phrase in phrases.split("|")}


def _constant(value: Value) -> Builder:
    return lambda *_: value


def same(value: Value) -> Value:
    """The builder for words that add nothing, as in "on Monday"."""
    return value


@cache
def _phrases(element: str) -> list[list[str]]:
    return [TOKEN.findall(phrase) for phrase in element.replace("_", " ").split("|")]


class State:
    """A place in the trie of all patterns."""

    __slots__ = ("children", "kinds", "rules", "words")

    def __init__(self) -> None:
        self.children: dict[str, State] = {}
        self.words: dict[str, list[tuple[list[str], State]]] = {}
        self.kinds: dict[str, State] = {}
        self.rules: list[Rule] = []

    def child(self, element: str) -> "State":
        if element not in self.children:
            child = self.children[element] = State()
            if element.startswith("<") and element.endswith(">"):
                self.kinds[element[1:-1]] = child
            else:
                for words in _phrases(element):
                    self.words.setdefault(words[0], []).append((words, child))
        return self.children[element]


class Grammar:
    def __init__(self, rule_sets: Iterable[Rules]) -> None:
        self.root = State()
        self.shapes: dict[str, list[Shape]] = {}
        self.doubts: dict[str, Context] = {}
        self._folded = dict(_FOLDED)
        for rules in rule_sets:
            self.doubts |= rules.doubts
            self._folded |= rules.variants
            for pattern, rule in rules.patterns:
                self._insert(pattern, rule)
            for shape in rules.shapes:
                for initial in shape.initials:
                    self.shapes.setdefault(initial, []).append(shape)

    def fold(self, text: str) -> str:
        """Lower case and one form of each character, at unchanged offsets."""
        return (text if text.isascii() else text.translate(self._folded)).lower()

    def _insert(self, pattern: str, rule: Rule) -> None:
        states = [self.root]
        for element in pattern.split():
            reached = [state.child(element.removesuffix("?")) for state in states]
            states = states + reached if element.endswith("?") else reached
        for state in states:
            state.rules.append(rule)
