"""The conditions of flows, slots and responses, in the language that Rasa takes from pypred.

A condition is parsed once into closures. A value only ever enters as data, also where the
condition says `{{slots.name}}`, so nothing that a person types can change what is tested.
"""

import operator
import re
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import regex

Scope = Mapping[str, Any]
"""`{"slots": {...}, "context": {...}}`."""
Value = Callable[[Scope], Any]

_MAX_DEPTH = 50
_MATCH_SECONDS = 0.5

_PLACEHOLDER = r"\{\{\s*(\w+(?:[.-]\w+)*)\s*\}\}"
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<comment>\#.*)
    | (?P<text>"[^"]*"|'[^']*')
    | (?P<pattern>/(?:[^/\\]|\\.)+/[imsul]*)
    | (?P<word>(?:[\w.:;-]|{_PLACEHOLDER})+)
    | (?P<sign>[<>=!]=|[<>=(){{}},])
    )""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_SLASHED = re.compile(r"/(.+)/([imsul]*)", re.DOTALL)

_EMPTY = frozenset[Any]()
_CONSTANTS = {"true": True, "false": False, "empty": _EMPTY} | dict.fromkeys(
    ("null", "none", "undefined")
)
_KEYWORDS = ("and", "or", "not", "is", "contains", "matches")


class ConditionError(ValueError):
    """Says what is wrong, as the end of a sentence."""


@dataclass(frozen=True, slots=True)
class Condition:
    value: Value
    names: tuple[str, ...]
    """What it reads, as written: `slots.amount`, `context.collect`."""
    is_ambiguous: bool
    """It has `a and b or c`, which Rasa reads as `a and (b or c)`."""


def holds(condition: str, scope: Scope) -> bool:
    return bool(parse(condition).value(scope))


@lru_cache(maxsize=4096)
def parse(condition: str) -> Condition:
    return _Parser(condition).condition()


def fill(text: str, scope: Scope) -> str:
    """`validate_{{context.collect}}` with the value in its place."""
    return re.sub(_PLACEHOLDER, lambda match: _as_text(_look_up(match[1].split("."), scope)), text)


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens = _tokens(source)[::-1]
        self._names: list[str] = []
        self._is_ambiguous = False

    def condition(self) -> Condition:
        value = self._expression(0)
        if self._tokens:
            raise ConditionError(f"{self._tokens[-1][1]} is not expected there")
        return Condition(value, tuple(dict.fromkeys(self._names)), self._is_ambiguous)

    def _take(self, *words: str) -> str | None:
        if self._tokens and self._tokens[-1][1].lower() in words:
            return self._tokens.pop()[1].lower()
        return None

    def _expression(self, depth: int) -> Value:
        """As in pypred, `and` and `or` bind alike, and group from the right."""
        terms, joints = [self._negation(depth)], []
        while joint := self._take("and", "or"):
            self._is_ambiguous |= joint == "or" and "and" in joints
            joints.append(joint)
            terms.append(self._negation(depth))
        if not joints:
            return terms[0]

        def joined(scope: Scope) -> bool:
            for term, joint in zip(terms, joints, strict=False):
                if bool(term(scope)) == (joint == "or"):
                    return joint == "or"
            return bool(terms[-1](scope))

        return joined

    def _negation(self, depth: int) -> Value:
        if depth > _MAX_DEPTH:
            raise ConditionError("it is nested too deeply")
        if self._take("not"):
            inner = self._negation(depth + 1)
            return lambda scope: not inner(scope)
        left = self._operand(depth)
        if self._take("matches"):
            pattern = self._pattern()
            return lambda scope: _matches(left(scope), pattern)
        if not (sign := self._take(*_TESTS)):
            return left
        test = _TESTS["!=" if sign == "is" and self._take("not") else sign]
        right = self._operand(depth)
        return lambda scope: test(left(scope), right(scope))

    def _operand(self, depth: int) -> Value:
        if self._take("("):
            inner = self._expression(depth + 1)
            if not self._take(")"):
                raise ConditionError("a ) is missing")
            return inner
        if not self._take("{"):
            return self._single()
        items = []
        while not self._take("}"):
            items.append(self._single())
            self._take(",")
        return lambda scope: [item(scope) for item in items]

    def _single(self) -> Value:
        if not self._tokens:
            raise ConditionError("it ends where a value should follow")
        kind, written = self._tokens.pop()
        if kind == "text":
            self._names += re.findall(_PLACEHOLDER, written)
            return lambda scope: fill(written[1:-1], scope)
        if kind != "word" or written.lower() in _KEYWORDS:
            raise ConditionError(f"{written} stands where a value should")
        if written.lower() in _CONSTANTS or _NUMBER.fullmatch(written):
            constant = _CONSTANTS.get(written.lower(), _as_number(written))
            return lambda scope: constant
        name = whole[1] if (whole := re.fullmatch(_PLACEHOLDER, written)) else written
        self._names.append(name)
        path = re.findall(r"(?:\{\{.*?\}\}|[^.])+", name)
        if "{{" in name:
            return lambda scope: _look_up([fill(part, scope) for part in path], scope)
        return lambda scope: _look_up(path, scope)

    def _pattern(self) -> regex.Pattern[str]:
        kind, written = self._tokens.pop() if self._tokens else ("", "")
        if kind not in ("text", "pattern"):
            raise ConditionError("matches needs a pattern in quotes")
        source = written[1:-1] if kind == "text" else written
        if slashed := _SLASHED.fullmatch(source):
            flags = "".join(sorted(set(slashed[2]) & set("ims")))
            source = f"(?{flags}){slashed[1]}" if flags else slashed[1]
        try:
            return regex.compile(source)
        except (regex.error, RecursionError, OverflowError) as error:
            raise ConditionError(f"its pattern is not valid ({error})") from None


def _tokens(source: str) -> list[tuple[str, str]]:
    found, position, source = [], 0, source.rstrip()
    while position < len(source):
        if not (match := _TOKEN.match(source, position)):
            sign = source[position:].lstrip()[0]
            raise ConditionError(
                "a quote is not closed" if sign in "\"'" else f"{sign} is not known"
            )
        if (kind := match.lastgroup) and kind != "comment":
            found.append((kind, match[kind]))
        position = match.end()
    return found


def _look_up(path: list[str], scope: Scope) -> Any:
    # The first releases of CALM wrote a slot's name alone.
    value: Any = scope if path and path[0] in scope else scope.get("slots")
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _as_text(value: Any) -> str:
    return "" if value is None else str(value)


def _as_number(value: Any) -> float | None:
    if isinstance(value, str):
        return float(value) if _NUMBER.fullmatch(value.strip()) else None
    return value if isinstance(value, int | float) else None


def _alike(left: Any, right: Any) -> tuple[Any, Any]:
    """Beside a number, the text "3" is the number 3: a button and a text slot give only text."""
    if isinstance(left, str) != isinstance(right, str):
        numbers = _as_number(left), _as_number(right)
        if None not in numbers:
            return numbers
    return left, right


def _equal(left: Any, right: Any) -> bool:
    if left is _EMPTY or right is _EMPTY:
        return all(each is None or (isinstance(each, Sized) and not each) for each in (left, right))
    return bool(operator.eq(*_alike(left, right)))


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def test(left: Any, right: Any) -> bool:
        try:
            return compare(*_alike(left, right))
        except TypeError:
            return False

    return test


def _contains(whole: Any, part: Any) -> bool:
    if isinstance(whole, str):
        return isinstance(part, str) and part in whole
    return isinstance(whole, list | tuple | Mapping) and any(_equal(each, part) for each in whole)


def _matches(value: Any, pattern: regex.Pattern[str]) -> bool:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return False
    text = value if isinstance(value, str) else str(value).removesuffix(".0")
    try:
        return pattern.search(text, timeout=_MATCH_SECONDS) is not None
    except TimeoutError:
        return False


_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("=", "==", "is"), _equal),
    "!=": lambda left, right: not _equal(left, right),
    "<": _ordered(operator.lt),
    "<=": _ordered(operator.le),
    ">": _ordered(operator.gt),
    ">=": _ordered(operator.ge),
    "contains": _contains,
}
