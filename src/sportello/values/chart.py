"""A chart parser. It reads from right to left, so all that may follow a word is already known."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

from sportello.values.grammar import ANY_WORD, TOKEN, Grammar, State, Value

# These bound the work at each token, which keeps any message linear.
_MAX_TOKENS = 40
_MAX_VALUES_PER_TOKEN = 48
_MAX_STEPS = 21_000
"""Bounds the whole. Prose of the longest permitted length takes fewer."""


Edge = tuple[int, Any, int]
"""A reading that starts where it is filed: the token after it, its meaning and its cost."""


class Chart:
    def __init__(self, grammar: Grammar, text: str) -> None:
        self._grammar = grammar
        self._text = grammar.fold(text)
        self._words: list[str] = TOKEN.findall(self._text)
        self._offsets: list[int] = []
        self._stops: dict[int, int] = {}
        self._edges: dict[int, dict[str, list[Edge]]] = {}
        self._agenda: list[tuple[int, int, int, Value]] = []
        self._order = count()
        self._word_before = ""
        self._steps = 0
        self._trusted_from = 0
        for start in reversed(range(len(self._words))):
            if self._steps > _MAX_STEPS:
                # What follows may be the tail of a value that began in the unread part.
                self._trusted_from = start + _MAX_TOKENS
                break
            word = self._words[start]
            if word in grammar.root.words or word[0] in grammar.shapes:
                self._fill(start)

    def found(
        self, kinds: frozenset[str], *, doubtful_too: bool = False
    ) -> Iterator[tuple[int, int, int, str, Any]]:
        """The start and end in characters, cost, kind and meaning of what stands by itself."""
        for start, by_kind in self._edges.items():
            for kind in kinds.intersection(by_kind) if start >= self._trusted_from else ():
                for stop, meaning, cost in by_kind[kind]:
                    begin, end = self._offset(start), self._end(stop)
                    if doubtful_too or not self._is_doubtful(self._text[begin:end], start, stop):
                        yield begin, end, cost, kind, meaning

    def _fill(self, start: int) -> None:
        root = self._grammar.root
        self._word_before = self._words[start - 1] if start else ""
        self._match_shapes(start)
        self._match_words(root, start, (), 0)
        seen: set[tuple[int, type, Value]] = set()
        while self._agenda and len(seen) < _MAX_VALUES_PER_TOKEN:
            cost, _, stop, value = heappop(self._agenda)
            known = len(seen)
            seen.add((stop, type(value), value))
            if len(seen) == known or stop - start > _MAX_TOKENS:
                continue
            edges = self._edges.setdefault(start, {})
            for kind, meaning in value.readings():
                edges.setdefault(kind, []).append((stop, meaning, cost))
                if state := root.kinds.get(kind):
                    self._advance(state, stop, (meaning,), cost)
        self._agenda.clear()

    def _match_shapes(self, start: int) -> None:
        for shape in self._grammar.shapes.get(self._words[start][0], ()):
            self._steps += 1
            match = shape.regex.match(self._text, self._offset(start))
            stop = match and self._stops.get(match.end())
            if match and stop and (value := shape.build(*match.groups())) is not None:
                heappush(self._agenda, (1, next(self._order), stop, value))

    def _match_words(self, state: State, at: int, taken: tuple[Any, ...], cost: int) -> None:
        for words, child in state.words.get(self._words[at], ()):
            stop = at + len(words)
            if stop == at + 1 or self._words[at:stop] == words:
                self._advance(child, stop, taken, cost)

    def _advance(self, state: State, at: int, taken: tuple[Any, ...], cost: int) -> None:
        self._steps += 1
        for build, own_cost, not_after, not_before in state.rules:
            if (not_after or not_before) and self._is_fenced(at, not_after, not_before):
                continue
            if (value := build(*taken)) is not None:
                heappush(self._agenda, (cost + own_cost, next(self._order), at, value))
        if at < len(self._words) and self._words[at] in state.words:
            self._match_words(state, at, taken, cost)
        if state.kinds and at in self._edges:
            for kind, edges in self._edges[at].items():
                if child := state.kinds.get(kind):
                    for stop, meaning, more in edges:
                        self._advance(child, stop, (*taken, meaning), cost + more)

    def _is_fenced(self, stop: int, not_after: frozenset[str], not_before: frozenset[str]) -> bool:
        word = self._words[stop] if stop < len(self._words) else ""
        following = [word, *(f"<{kind}>" for kind in self._edges.get(stop, ()))]
        if word.isalnum():
            following.append(ANY_WORD)
        return self._word_before in not_after or not not_before.isdisjoint(following)

    def _offset(self, index: int) -> int:
        if not self._offsets:  # Many messages never need them.
            spans = [match.span() for match in TOKEN.finditer(self._text)]
            self._offsets = [begin for begin, _ in spans]
            self._stops = {end: stop for stop, (_, end) in enumerate(spans, 1)}
        return self._offsets[index]

    def _end(self, stop: int) -> int:
        return self._offset(stop - 1) + len(self._words[stop - 1])

    def _is_doubtful(self, phrase: str, start: int, stop: int) -> bool:
        context = self._grammar.doubts.get(phrase)
        if context is None:
            return False
        before, after = self._words[max(start - 1, 0) : start], self._words[stop : stop + 2]
        if not before and not any(map(str.isalnum, after)):
            return False
        return context.before.isdisjoint(before) and context.after.isdisjoint(after[:1])
