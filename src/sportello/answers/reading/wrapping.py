"""Joins the lines that a typesetter broke."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

UNSPACED = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]")
"""Scripts that put no space between words."""
_WORD = re.compile(r"\w+(?:-\w+)*")


class Unwrapper:
    """The document's own words tell "self-service" from "regis-tration"."""

    def __init__(self, texts: Sequence[str] = ()) -> None:
        self._words = {word for text in texts for word in _WORD.findall(text.lower())}
        self._counts = Counter(part for text in texts for part in re.findall(r"\w+", text.lower()))

    def join(self, lines: Iterable[str]) -> str:
        text, *others = [*lines] or [""]
        for line in others:
            last = text.rpartition(" ")[2]
            if text.endswith("\xad") or self._is_one_word(last, line):
                text = text[:-1] + line
            elif re.search(r"\w[-‐–/]$", last) or UNSPACED.search(text[-1:] + line[:1]):
                text += line
            else:
                text += f" {line}"
        return text

    def _is_one_word(self, last: str, line: str) -> bool:
        head = re.fullmatch(r"\W*(?:\w+['’])?([^\W\d]{2,})[-‐]", last.lower())
        tail = re.match(r"[^\W\d]+(?![\w@/-]|\.\w)", line)
        if not (head and tail and (tail[0].islower() or last.isupper())):
            return False
        first, second = head[1], tail[0].lower()
        if first + second in self._words:
            return True
        are_words = self._counts[first] > 1 and self._counts[second] > 1
        return not (are_words or f"{first}-{second}" in self._words)
