"""The learned reader, as a model file holds it."""

import asyncio
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from sportello.core.commands import Command, SetSlot, StartTask
from sportello.core.events import UserUttered
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.situation import Situation, Task
from sportello.nlu.reader.deciding import Decision
from sportello.nlu.reader.hearing import Hearing
from sportello.nlu.reader.layout import MAX_CHARACTERS, Layout
from sportello.nlu.reader.network import ENGLISH, HEAD, MULTILINGUAL, WEIGHTS, Network
from sportello.nlu.reader.respelling import respelt
from sportello.nlu.reader.shortlist import Candidate, shared_words, shortlist, texts_of
from sportello.text.arrays import Floats
from sportello.text.encoders import Encoders
from sportello.values.locales import Locale

_ABOUT, _ARRAYS = "reader.json", "reader.npz"
_VECTORS = "vectors"


class LearnedReader:
    """Understands a message from the names and descriptions of tasks and slots alone."""

    name = "learned"

    def __init__(
        self,
        encoders: Encoders,
        names: tuple[str, str],
        head: Mapping[str, Floats],
        vectors: dict[str, Floats],
    ) -> None:
        """`names` are those of the tuned network and of the sentence encoder, in `encoders`."""
        self._names, self._head, self._vectors = names, head, vectors
        transformer = encoders.transformer(names[0])
        self._network = Network(transformer, head)
        self._layout = Layout(transformer.cut)
        self._encoder = encoders.get(names[1])
        self._label_vector = lru_cache(2048)(lambda label: self._encoder.read(label).sentence)

    @classmethod
    def build(
        cls, language: str, encoders: Encoders, tasks: Iterable[Task] = (), weights: Path = WEIGHTS
    ) -> "LearnedReader":
        """Adds its networks to `encoders`. Naming the `tasks` spares the first turn their cost."""
        edition = ENGLISH if Locale.parse(language).language == "en" else MULTILINGUAL
        name, path = f"reader-{edition.name}", weights / f"{edition.name}.npz"
        encoders.include_tuned(name, edition.base, path)
        with np.load(path) as arrays:
            head = {key: arrays[key].astype(np.float32) for key in arrays if key.startswith(HEAD)}
        reader = cls(encoders, (name, edition.encoder), head, {})
        reader._encode([text for task in tasks for text in texts_of(task)])
        return reader

    def to_files(self) -> Files:
        """The networks themselves are stored by `Encoders`."""
        content = io.BytesIO()
        vectors = np.array(list(self._vectors.values()), np.float32)
        np.savez(content, allow_pickle=False, **self._head, **{_VECTORS: vectors})
        about = {"names": self._names, "texts": list(self._vectors)}
        return {_ABOUT: dumps(about), _ARRAYS: content.getvalue()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> "LearnedReader":
        about = loads(files[_ABOUT])
        with np.load(io.BytesIO(files[_ARRAYS])) as arrays:
            head = dict(arrays)
        vectors = dict(zip(about["texts"], head.pop(_VECTORS), strict=True))
        return cls(encoders, tuple(about["names"]), head, vectors)

    async def read(self, situation: Situation, message: UserUttered) -> Sequence[Command]:
        return await asyncio.to_thread(self.understand, situation, message.text or "")

    def understand(self, situation: Situation, text: str) -> list[Command]:
        found = self._understand(situation, text)
        if any(isinstance(e, StartTask | SetSlot) and not e.is_doubtful for e in found):
            return found
        if (mended := respelt(text, situation.startable, self._layout.is_one_piece)) == text:
            return found
        second = self._understand(situation, mended)
        if not any(isinstance(each, StartTask) and not each.is_doubtful for each in second):
            return found
        # A name that was respelt is not the person's any more.
        return [each for each in second if not isinstance(each, SetSlot) or each.words in text]

    def _understand(self, situation: Situation, text: str) -> list[Command]:
        message = self._layout.message(text, situation.language)
        if not message.spans.size:
            return []
        hearing = Hearing(self._network, self._layout, self._shortlist, self._likeness, situation)
        commands = Decision(hearing, self._network.calibrated, situation, message).commands()
        return [replace(each, reader=self.name) for each in commands]

    def _shortlist(self, text: str, tasks: Sequence[Task]) -> list[Candidate]:
        vector = self._encoder.read(text).sentence
        listed = shortlist(vector, tasks, lambda task: np.array(self._encode(texts_of(task))))
        shared = shared_words(text[:MAX_CHARACTERS], tasks)
        return [each._replace(shared=shared[each.task.name]) for each in listed]

    def _likeness(self, text: str, labels: Sequence[str]) -> Floats:
        vectors = np.array([self._label_vector(each) for each in labels])
        return np.asarray(vectors @ self._encoder.read(text).sentence)

    def _encode(self, texts: list[str]) -> list[Floats]:
        if fresh := [text for text in texts if text not in self._vectors]:
            self._vectors.update(zip(fresh, self._encoder.encode(fresh), strict=True))
        return [self._vectors[text] for text in texts]
