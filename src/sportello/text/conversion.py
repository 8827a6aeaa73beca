"""Turns a published model into the two files that are run: an int8 network and its tokenizer."""

import logging
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

from sportello.core.jsontext import JsonObject, loads
from sportello.text import hub
from sportello.text.codes import BAD_ENCODER
from sportello.text.hub import CONFIG, MODEL, POOLING, PROMPTS, TOKENIZER, WEIGHTS

ModelFiles = Callable[[str], bytes]
"""Reads `MODEL` or `TOKENIZER`. Their bytes are large, and are not kept in memory."""

_VERSION = 4
"""Of the conversion. Raising it makes every cached network be built again."""

_OTHER_NAMES = {
    ".gamma": ".weight",
    ".beta": ".bias",
    ".attn.q.": ".self.query.",
    ".attn.k.": ".self.key.",
    ".attn.v.": ".self.value.",
    ".attn.o.": ".output.dense.",
    ".attention.LayerNorm.": ".attention.output.LayerNorm.",
}
"""What early BERT checkpoints and MPNet call the same weights."""


def find_model(name: str, start: Path, tuned: Path | None = None) -> ModelFiles:
    """The model in the folder `name`, or else on the hub, converted when it is first read.

    `tuned` is an `.npz` file of layers to run in place of the model's own.
    """
    paths = hub.find_files(name, start)

    def read(file: str) -> bytes:
        # The default is published as it is needed, which spares `train` the converter's imports.
        if file == TOKENIZER or (name == hub.ENGLISH_ENCODER and not tuned):
            return paths[file].read_bytes()
        return _cached(name, paths, tuned)

    return read


def checksum(files: ModelFiles) -> str:
    """Tells when a model was replaced under the same name. SHA-256 is five times slower."""
    return "".join(f"{crc32(files(name)):08x}" for name in (MODEL, TOKENIZER))


def _cached(name: str, paths: Mapping[str, Path], tuned: Path | None) -> bytes:
    sources = [
        (path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in paths.values()
    ]
    layers = tuned and sha256(tuned.read_bytes()).hexdigest()
    key = sha256(repr((_VERSION, name, sources, layers)).encode()).hexdigest()
    kept = hub.converted_folder() / f"{key[:32]}.onnx"
    with suppress(OSError):
        return kept.read_bytes()
    try:
        content = _convert(name, paths, tuned)
    except Exception as error:  # The libraries have no common base for their errors.
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        fix = "Use ONNX, or a BERT, XLM-R or MPNet model in safetensors; or set `encoder: none`."
        raise BAD_ENCODER.error(
            f'The model "{name}" cannot be loaded: {cause}.', fix=fix
        ) from error
    with suppress(OSError):  # A read-only cache only costs time.
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(content)
        partial.replace(kept)
    return content


def _convert(name: str, paths: Mapping[str, Path], tuned: Path | None) -> bytes:
    from onnx.helper import set_model_props

    from sportello.text.network import build_network, count_positions

    usage = _usage(name, paths)
    if MODEL in paths and not tuned:
        network = _as_int8(paths[MODEL])
    else:
        config = _json(paths, CONFIG)
        network = build_network(config, read_weights(paths[WEIGHTS], tuned))
        usage["positions"] = str(count_positions(config))
    set_model_props(network, usage)
    content: bytes = network.SerializeToString()
    return content


def _usage(name: str, paths: Mapping[str, Path]) -> dict[str, str]:
    """The model's own pooling and prefixes, which travel in the network's metadata."""
    prompts = _json(paths, PROMPTS).get("prompts") or {}
    if not prompts and "e5" in Path(name).name.lower().split("-"):  # Only its card says so.
        prompts = {"query": "query: ", "passage": "passage: "}
    return {
        "pooling": "first" if _json(paths, POOLING).get("pooling_mode_cls_token") else "mean",
        "query_prefix": prompts.get("query", ""),
        "passage_prefix": prompts.get("passage") or prompts.get("document", ""),
    }


def _json(paths: Mapping[str, Path], file: str) -> JsonObject:
    content: JsonObject = loads(paths[file].read_bytes()) if file in paths else {}
    return content


def read_weights(path: Path, tuned: Path | None = None) -> dict[str, Any]:
    """A safetensors file under the names of `BertModel`, whatever wrapped it."""
    import numpy as np
    from safetensors import safe_open

    weights = {}
    with safe_open(path, "numpy") as file:
        for stored in file.keys():  # noqa: SIM118 (It is not a dictionary.)
            name = stored.removeprefix("bert.").removeprefix("roberta.").removeprefix("mpnet.")
            for theirs, berts in _OTHER_NAMES.items():
                name = name.replace(theirs, berts)
            if not tuned or name.startswith("embeddings."):
                weights[name] = file.get_tensor(stored)
    if tuned:
        with np.load(tuned, allow_pickle=False) as layers:
            parts = ("embeddings.", "encoder.layer.")
            weights |= {name: layers[name] for name in layers if name.startswith(parts)}
    return weights


def _as_int8(path: Path) -> Any:
    import onnx

    # By its content, so that a network cannot name other files as its weights.
    network = onnx.load_from_string(path.read_bytes())
    if any("Quantize" in node.op_type for node in network.graph.node):
        return network
    if any(map(onnx.external_data_helper.uses_external_data, network.graph.initializer)):
        raise ValueError("its weights are not in the ONNX file itself")
    from onnxruntime.quantization import quantize_dynamic

    logging.disable(logging.WARNING)  # It gives the root logger advice that no user can act on.
    try:
        with TemporaryDirectory() as folder:
            small = Path(folder, MODEL)
            quantize_dynamic(network, small, ["MatMul", "Gather"], True, reduce_range=True)
            return onnx.load(small)
    finally:
        logging.disable(logging.NOTSET)
