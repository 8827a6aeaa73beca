"""Finds a pretrained model's files, in a folder or on the model hub."""

import os
from collections.abc import Collection
from pathlib import Path

from sportello.text.codes import ENCODER_UNAVAILABLE

ENGLISH_ENCODER = "Xenova/all-MiniLM-L6-v2"
ENGLISH_BASE = "sentence-transformers/all-MiniLM-L6-v2"
"""The same model as `ENGLISH_ENCODER`, as weights that can be trained further."""
LARGE_ENGLISH_ENCODER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

MODEL, TOKENIZER = "model.onnx", "tokenizer.json"
WEIGHTS, CONFIG = "model.safetensors", "config.json"
POOLING, PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"

_SMALL_ONNX = "onnx/model_quantized.onnx"
_NETWORKS = (
    _SMALL_ONNX,
    "onnx/model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    MODEL,
    WEIGHTS,
)
"""Where publishers keep the network. Their own export comes first: it may be of any design."""

PINNED = {
    ENGLISH_ENCODER: ("751bff37182d3f1213fa05d7196b954e230abad9", _SMALL_ONNX),
    ENGLISH_BASE: ("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", WEIGHTS),
    LARGE_ENGLISH_ENCODER: ("e8c3b32edf5434bc2275fc9bab85f82640a19130", WEIGHTS),
    MULTILINGUAL_ENCODER: ("e8f8c211226b894fcb81acc59f3b34ba3efd5f42", WEIGHTS),
    ENGLISH_RERANKER: ("233902d25c440f23af6f7d6e94d2946bac0bee0a", WEIGHTS),
    MULTILINGUAL_RERANKER: ("1427fd652930e4ba29e8149678df786c240d8825", WEIGHTS),
}
"""The revision and the file of each default, which is what its figures were measured on."""

_PATIENCE = 5
"""Seconds to wait for the hub's first reply."""

_FIX = (
    "Check the name and the network, or give a folder that holds the model. "
    "To train without one, put `encoder: none` in config.yml."
)


def find_files(name: str, start: Path) -> dict[str, Path]:
    """The files of the model in the folder `name`, or else of the one of that name on the hub.

    There is always `TOKENIZER`, and either `MODEL` or else `WEIGHTS` and `CONFIG`.
    """
    folder = start / Path(name).expanduser()
    if not folder.is_dir():
        return _on_hub(name)
    if found := _in_folder(folder, _NETWORKS):
        return found
    message = f'The folder "{folder}" needs {TOKENIZER}, and {MODEL} or {WEIGHTS} with {CONFIG}.'
    raise ENCODER_UNAVAILABLE.error(message, fix="Add them, or set `encoder: none`.")


def converted_folder() -> Path:
    """Beside the hub's cache, so that `HF_HOME` moves both."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "sportello")


def _chosen(present: Collection[str], networks: Collection[str]) -> dict[str, str]:
    """The network comes last, so that a download which has it has everything."""
    network = next((each for each in networks if each in present), None)
    if not network or TOKENIZER not in present or (network == WEIGHTS and CONFIG not in present):
        return {}
    small = {each: each for each in (TOKENIZER, CONFIG, POOLING, PROMPTS) if each in present}
    return small | {WEIGHTS if network == WEIGHTS else MODEL: network}


def _in_folder(folder: Path, networks: Collection[str]) -> dict[str, Path]:
    known = (TOKENIZER, CONFIG, POOLING, PROMPTS, *networks)
    present = [each for each in known if (folder / each).is_file()]
    return {role: folder / file for role, file in _chosen(present, networks).items()}


def _on_hub(name: str) -> dict[str, Path]:
    revision, networks = (PINNED[name][0], PINNED[name][1:]) if name in PINNED else ("", _NETWORKS)
    try:
        found = _downloaded_before(name, revision, networks) or _download(name, revision, networks)
    except Exception as error:  # The hub client raises its own, its HTTP library's and the OS's.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        message = f'The model "{name}" is not a folder and cannot be downloaded: {cause}.'
        raise ENCODER_UNAVAILABLE.error(message, fix=_FIX) from error
    if not found:
        message = f'The model "{name}" has no {TOKENIZER}, or is neither in ONNX nor safetensors.'
        raise ENCODER_UNAVAILABLE.error(message, fix=_FIX)
    return found


def _downloaded_before(name: str, revision: str, networks: Collection[str]) -> dict[str, Path]:
    """Follows the hub's documented cache layout, since its client is slow to import."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    latest = folder / "refs" / "main"
    if not revision and not latest.is_file():
        return {}
    snapshot = revision or latest.read_text(encoding="utf-8")
    return _in_folder(folder / "snapshots" / snapshot, networks)


def _download(name: str, revision: str, networks: Collection[str]) -> dict[str, Path]:
    from huggingface_hub import constants, hf_hub_download, model_info

    # The client reads the constant, and its native downloader the variable.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # Unlike a download, this is not retried, so an unreachable hub is reported at once.
    listed = model_info(name, revision=revision or None, timeout=_PATIENCE).siblings or ()
    chosen = _chosen({each.rfilename for each in listed}, networks)
    return {
        role: Path(hf_hub_download(name, file, revision=revision or None))
        for role, file in chosen.items()
    }
