"""Text with its disguises removed, and the way back to positions in the original."""

import unicodedata
from functools import lru_cache

from sportello.guards.guard import Span

_LOOKALIKES = dict(zip("аеорсухіѕјοαινρ’‘‐‑–", "aeopcyxisjoaivp''---", strict=True))


class PlainText:
    """Lower case, no accents or invisible characters, plain widths, and single spaces."""

    def __init__(self, original: str) -> None:
        characters: list[str] = []
        self._origins: list[int] = []
        for position, character in enumerate(original):
            for plain in _plain(character):
                if plain != " " or (characters and characters[-1] != " "):
                    characters.append(plain)
                    self._origins.append(position)
        self.text = "".join(characters)

    def span(self, start: int, end: int, mask: str = "[removed]") -> Span:
        return Span(self._origins[start], self._origins[end - 1] + 1, mask)


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if character.isspace():
        return " "
    parts = unicodedata.normalize("NFKD", character).casefold()
    visible = (part for part in parts if unicodedata.category(part) not in ("Mn", "Cf", "Cc"))
    return "".join(_LOOKALIKES.get(part, part) for part in visible)
