"""Cuts text into the word pieces that a transformer reads."""

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram

from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.text.arrays import Integers

_CHARACTERS_A_PIECE = 10
"""More than any text averages: what lies beyond would be cut off anyway."""


class Pieces(NamedTuple):
    ids: Integers
    types: Integers
    offsets: Integers
    """Where each piece starts and ends in its own text, in code points."""
    texts: Integers
    """0 for a piece of the first text, 1 for one of the second, and -1 for a separator."""


class Cutter:
    def __init__(self, content: bytes) -> None:
        self._vocabulary: _Vocabulary | None = None
        if b'"Unigram"' in content and _Vocabulary.can_hold(description := loads(content)):
            self._vocabulary = _Vocabulary(description["model"])
            description["model"]["vocab"] = self._vocabulary.essential
            content = dumps(description | {"added_tokens": []})
        self._tokenizer = Tokenizer.from_buffer(content)
        self._tokenizer.no_padding()
        self._limited: dict[int, Any] = {}

    def cut(self, first: str, second: str | None, limit: int) -> Pieces:
        """A pair that is too long loses the end of its longer text."""
        # The tokenizer refuses lone surrogates, which JSON and terminals can deliver.
        texts = [
            text[: limit * _CHARACTERS_A_PIECE].encode(errors="replace").decode()
            for text in (first, second)
            if text is not None
        ]
        if self._vocabulary:
            model, numbers = self._vocabulary.model_for(self._words(texts))
            tokenizer: Any = Tokenizer(model)
            for part in ("normalizer", "pre_tokenizer", "post_processor"):
                setattr(tokenizer, part, getattr(self._tokenizer, part))
            tokenizer.enable_truncation(limit)
            found = tokenizer.encode(*texts)
            ids = np.where(
                found.special_tokens_mask, found.ids, numbers.take(found.ids, mode="clip")
            )
        else:
            found = self._up_to(limit).encode(*texts)
            ids = np.array(found.ids, np.int64)
        owners = [-1 if each is None else each for each in found.sequence_ids]
        offsets = np.array(found.offsets, np.int64).reshape(-1, 2)
        return Pieces(ids, np.array(found.type_ids, np.int64), offsets, np.array(owners))

    def _words(self, texts: list[str]) -> set[str]:
        normalizer, splitter = self._tokenizer.normalizer, self._tokenizer.pre_tokenizer
        plain = map(normalizer.normalize_str, texts)
        return {word for text in plain for word, _ in splitter.pre_tokenize_str(text)}

    def _up_to(self, limit: int) -> Any:
        """The limit is the tokenizer's own state, and threads share the tokenizer."""
        if limit not in self._limited:
            # A copy is as slow as loading, so the first limit, set at the start, does without.
            tokenizer = copy(self._tokenizer) if self._limited else self._tokenizer
            tokenizer.enable_truncation(limit)
            self._limited[limit] = tokenizer
        return self._limited[limit]


class _Vocabulary:
    """XLM-R's 250,000 pieces take 280 MB in the library's trie, and 6 MB here, as hashes.

    Each text gets a small model of only the pieces that occur in it, which cuts it the same way.
    """

    def __init__(self, model: JsonObject) -> None:
        entries = model["vocab"]
        hashes = _hashes(piece for piece, _ in entries)
        self._scores = np.fromiter((score for _, score in entries), np.float64, len(entries))
        self._numbers = np.argsort(hashes)
        self._hashes = hashes[self._numbers]
        self._longest = max(len(piece) for piece, _ in entries)
        self._unknown: int = model["unk_id"]
        # The rarest piece sets the price of an unknown one.
        self._essential_numbers = [*range(self._unknown + 1), int(self._scores.argmin())]
        # A copy, since these few strings would keep the memory around all the others in use.
        self.essential = loads(dumps([entries[number] for number in self._essential_numbers]))

    @staticmethod
    def can_hold(description: JsonObject) -> bool:
        model = description["model"]
        return (
            model.get("type") == "Unigram"
            and model.get("unk_id") is not None
            and not model.get("byte_fallback")
            and all(
                description.get(part) for part in ("normalizer", "pre_tokenizer", "post_processor")
            )
            and all(each["special"] for each in description["added_tokens"])
        )

    def model_for(self, words: set[str]) -> tuple[Any, Integers]:
        """The small model, and the true number of each of its pieces."""
        parts = list(
            {
                word[start:end]
                for word in words
                for start in range(len(word))
                for end in range(start + 1, min(start + self._longest, len(word)) + 1)
            }
            - {piece for piece, _ in self.essential}
        )
        hashes = _hashes(parts)
        places = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        known = np.flatnonzero(self._hashes[places] == hashes)
        numbers = self._numbers[places[known]]
        found = zip((parts[at] for at in known), self._scores[numbers].tolist(), strict=True)
        model = Unigram([*map(tuple, self.essential), *found], self._unknown)
        return model, np.concatenate([self._essential_numbers, numbers])


def _hashes(pieces: Iterable[str]) -> Integers:
    """Of their UTF-8: a string's own hash is the same for "ab" and U+6261."""
    return np.fromiter((hash(piece.encode()) for piece in pieces), np.int64)
