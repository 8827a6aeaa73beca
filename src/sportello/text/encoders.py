"""Finds encoders by name, and carries those that were used into the model file."""

from collections.abc import Callable, Mapping
from pathlib import Path
from threading import Lock

from sportello.core.jsontext import Files, dumps, loads
from sportello.text.codes import ENCODER_UNAVAILABLE
from sportello.text.encoder import MODEL, TOKENIZER, Encoder
from sportello.text.vector_cache import VectorCache

ENGLISH_ENCODER = "Xenova/all-MiniLM-L6-v2"

_MODEL_PATHS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
"""Where publishers keep the network, smallest first."""

_NAMES = "names.json"
_FIX = (
    "Check the name and the network, or give a folder that holds the encoder. "
    "To train without one, put `encoder: none` in config.yml."
)


class Encoders:
    """The encoders of one model. Each is loaded once, when it is first asked for."""

    def __init__(self, folder: Path | None = None, cache: Path | None = None) -> None:
        """Relative encoder folders start at `folder`; vectors are cached under `cache`."""
        self.folder = folder or Path()
        self._cache = VectorCache(cache / "vectors.db") if cache else None
        self._sources: dict[str, Callable[[str], bytes]] = {}
        self._loaded: dict[str, Encoder] = {}
        self._lock = Lock()

    def get(self, name: str) -> Encoder:
        """The encoder in the folder `name`, or else the one of that name on the model hub."""
        with self._lock:
            if name not in self._loaded:
                source = self._sources.get(name) or self.find(name)
                self._loaded[name] = Encoder(name, source, self._cache)
                self._sources[name] = source
            return self._loaded[name]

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

        def source(number: int) -> Callable[[str], bytes]:
            return lambda file: files[f"{number}/{file}"]

        encoders = cls()
        encoders._sources = {name: source(i) for i, name in enumerate(loads(files[_NAMES]))}
        return encoders

    def find(self, name: str) -> Callable[[str], bytes]:
        """Reads the files of an encoder, without adding it to the model."""
        folder = self.folder / Path(name).expanduser()
        paths = _in_folder(folder) if folder.is_dir() else _on_hub(name)
        return lambda file: paths[file].read_bytes()


def _in_folder(folder: Path) -> dict[str, Path]:
    model = next((folder / path for path in _MODEL_PATHS if (folder / path).is_file()), None)
    if model is None or not (folder / TOKENIZER).is_file():
        message = f'The encoder folder "{folder}" needs {MODEL} and {TOKENIZER}.'
        raise ENCODER_UNAVAILABLE.error(message, fix="Add them, or set `encoder: none`.")
    return {MODEL: model, TOKENIZER: folder / TOKENIZER}


def _on_hub(name: str) -> dict[str, Path]:
    try:
        paths = _downloaded_before(name) or _download(name)
    except Exception as error:  # The hub client raises its own, its HTTP library's and the OS's.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        message = f'The encoder "{name}" is not a folder and cannot be downloaded: {cause}.'
        raise ENCODER_UNAVAILABLE.error(message, fix=_FIX) from error
    if paths is None:
        message = f'The model hub has no ONNX encoder named "{name}".'
        raise ENCODER_UNAVAILABLE.error(message, fix=_FIX)
    return paths


def _downloaded_before(name: str) -> dict[str, Path] | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(name, TOKENIZER)
    for path in _MODEL_PATHS:
        model = try_to_load_from_cache(name, path)
        if isinstance(model, str) and isinstance(tokenizer, str):
            return {MODEL: Path(model), TOKENIZER: Path(tokenizer)}
    return None


def _download(name: str) -> dict[str, Path] | None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    tokenizer = Path(hf_hub_download(name, TOKENIZER))
    for path in _MODEL_PATHS:
        try:
            return {MODEL: Path(hf_hub_download(name, path)), TOKENIZER: tokenizer}
        except RemoteEntryNotFoundError:
            continue
    return None
