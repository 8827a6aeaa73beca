"""Loads encoders by name, and carries those that were used into the model file."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from sportello.core.jsontext import Files, dumps, loads
from sportello.text.encoder_files import MODEL, TOKENIZER, EncoderFiles, checksum, find_encoder

if TYPE_CHECKING:
    from sportello.text.encoder import Encoder

ENGLISH_ENCODER = "Xenova/all-MiniLM-L6-v2"

_NAMES = "names.json"


class Encoders:
    """The encoders of one model. Each is loaded once, when it is first asked for."""

    def __init__(self, folder: Path | None = None, cache: Path | None = None) -> None:
        """Relative encoder folders start at `folder`; vectors are cached under `cache`."""
        self.folder = folder or Path()
        self._cache = cache
        self._sources: dict[str, EncoderFiles] = {}
        self._loaded: dict[str, Encoder] = {}
        self._lock = Lock()

    def get(self, name: str) -> "Encoder":
        from sportello.text.encoder import Encoder  # A retraining may need no NumPy.

        with self._lock:
            if name not in self._loaded:
                source = self._sources.get(name) or find_encoder(name, self.folder)
                self._loaded[name] = Encoder(name, source, self._cache)
                self._sources[name] = source
            return self._loaded[name]

    def include(self, name: str) -> str:
        """Adds an encoder to the model without loading it, and gives its checksum."""
        if name not in self._sources:
            self._sources[name] = find_encoder(name, self.folder)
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

        def source(number: int) -> EncoderFiles:
            return lambda file: files[f"{number}/{file}"]

        encoders = cls()
        encoders._sources = {name: source(i) for i, name in enumerate(loads(files[_NAMES]))}
        return encoders
