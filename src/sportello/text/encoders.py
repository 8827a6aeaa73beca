"""Loads transformers by name, and carries those that were used into the model file."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from sportello.core.jsontext import Files, dumps, loads
from sportello.text.conversion import ModelFiles, checksum, find_model
from sportello.text.hub import ENGLISH_ENCODER as ENGLISH_ENCODER
from sportello.text.hub import MODEL, TOKENIZER

if TYPE_CHECKING:
    from sportello.text.encoder import Encoder
    from sportello.text.transformer import Transformer

_NAMES = "names.json"


class Encoders:
    """The transformers of one model. Each is loaded once, when it is first asked for."""

    def __init__(self, folder: Path | None = None, cache: Path | None = None) -> None:
        """Relative encoder folders start at `folder`; vectors are cached under `cache`."""
        self.folder = folder or Path()
        self._cache = cache
        self._sources: dict[str, ModelFiles] = {}
        self._loaded: dict[str, Encoder] = {}
        self._transformers: dict[str, Transformer] = {}
        self._lock = Lock()

    def get(self, name: str) -> "Encoder":
        from sportello.text.encoder import Encoder  # A retraining may need no NumPy.

        with self._lock:
            if name not in self._loaded:
                source = self._sources.get(name) or find_model(name, self.folder)
                self._loaded[name] = Encoder(name, source, self._cache)
                self._sources[name] = source
            return self._loaded[name]

    def transformer(self, name: str) -> "Transformer":
        """A scorer of pairs, or a tuned network that the model holds."""
        from sportello.text.transformer import Transformer

        with self._lock:
            if name not in self._transformers:
                source = self._sources.get(name) or find_model(name, self.folder)
                self._transformers[name] = Transformer(name, source)
                self._sources[name] = source
            return self._transformers[name]

    def tuned(self, name: str, base: str, weights: Path) -> "Transformer":
        """The layers in the `.npz` file `weights`, on the embeddings of the model `base`."""
        self.include_tuned(name, base, weights)
        return self.transformer(name)

    def include_tuned(self, name: str, base: str, weights: Path) -> None:
        """Adds what `tuned` gives to the model, without loading it."""
        if name not in self._sources:
            self._sources[name] = find_model(base, self.folder, weights)

    def __contains__(self, name: str) -> bool:
        return name in self._sources

    def include(self, name: str) -> str:
        """Adds an encoder to the model without loading it, and gives its checksum."""
        if name not in self._sources:
            self._sources[name] = find_model(name, self.folder)
        return checksum(self._sources[name])

    def checksums(self) -> dict[str, str]:
        return {name: checksum(source) for name, source in self._sources.items()}

    def to_files(self) -> Files:
        names = sorted(self._sources)
        return {_NAMES: dumps(names)} | {
            f"{number}/{file}": self._sources[name](file)
            for number, name in enumerate(names)
            for file in (MODEL, TOKENIZER)
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Encoders":
        """`files` is read only when an encoder is asked for, so it can be lazy."""

        def source(number: int) -> ModelFiles:
            return lambda file: files[f"{number}/{file}"]

        encoders = cls()
        encoders._sources = {name: source(i) for i, name in enumerate(loads(files[_NAMES]))}
        return encoders
