"""Finds an encoder's two files, in a folder or on the model hub."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from sportello.text.codes import ENCODER_UNAVAILABLE

MODEL = "model.onnx"
TOKENIZER = "tokenizer.json"

EncoderFiles = Callable[[str], bytes]
"""Reads `MODEL` or `TOKENIZER`. Their bytes are large, and are not kept in memory."""

_MODEL_PATHS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
"""Where publishers keep the network, smallest first."""

_FIX = (
    "Check the name and the network, or give a folder that holds the encoder. "
    "To train without one, put `encoder: none` in config.yml."
)


def find_encoder(name: str, start: Path) -> EncoderFiles:
    """The encoder in the folder `name`, or else the one of that name on the model hub."""
    folder = start / Path(name).expanduser()
    paths = _in_folder(folder) if folder.is_dir() else _on_hub(name)
    if paths is None:
        message = f'The encoder folder "{folder}" needs {MODEL} and {TOKENIZER}.'
        raise ENCODER_UNAVAILABLE.error(message, fix="Add them, or set `encoder: none`.")
    return lambda file: paths[file].read_bytes()


def checksum(files: EncoderFiles) -> str:
    """Tells when an encoder was replaced under the same name. SHA-256 is five times slower."""
    return "".join(f"{crc32(files(name)):08x}" for name in (MODEL, TOKENIZER))


def _in_folder(folder: Path) -> dict[str, Path] | None:
    model = next((folder / path for path in _MODEL_PATHS if (folder / path).is_file()), None)
    if model is None or not (folder / TOKENIZER).is_file():
        return None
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
    """Follows the hub's documented cache layout, since its client is slow to import."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    latest = folder / "refs" / "main"
    if not latest.is_file():
        return None
    return _in_folder(folder / "snapshots" / latest.read_text(encoding="utf-8"))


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
