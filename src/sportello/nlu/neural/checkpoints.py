"""Makes an ONNX encoder of a BERT or RoBERTa model that is published only as safetensors."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from safetensors import SafetensorError
from safetensors.numpy import load_file

from sportello.core.errors import Place
from sportello.core.jsontext import Files, JsonObject, loads
from sportello.nlu.neural.codes import NO_SUCH_LAYER
from sportello.text.codes import BAD_ENCODER
from sportello.text.encoder_files import MODEL, TOKENIZER

_FILES = ("config.json", "model.safetensors", TOKENIZER)
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}

_EMBEDDINGS = """
    codes = Gather(word_codes, input_ids)
    scales = Gather(word_scales, input_ids)
    unscaled = Cast<to = 1>(codes)
    words = Mul(unscaled, scales)
    length = Shape<start = 1>(input_ids)
    placed = Slice(positions, zero, length)
    summed = Add(words, placed)
    x0 = LayerNormalization<epsilon = {epsilon}>(
        summed, embeddings_LayerNorm_weight, embeddings_LayerNorm_bias
    )
"""
_LINEAR = """
    {y}_product = MatMul({x}, {name}_weight)
    {y} = Add({y}_product, {name}_bias)
"""
_ATTENTION = """
    qh{n} = Reshape(query{n}, by_head)
    kh{n} = Reshape(key{n}, by_head)
    vh{n} = Reshape(value{n}, by_head)
    dots{n} = Einsum<equation = "bihd,bjhd->bhij">(qh{n}, kh{n})
    scaled{n} = Mul(dots{n}, attention_scale)
    shares{n} = Softmax(scaled{n})
    heads{n} = Einsum<equation = "bhij,bjhd->bihd">(shares{n}, vh{n})
    attended{n} = Reshape(heads{n}, by_token)
"""
_RESIDUAL = """
    {y}_sum = Add({x}, {change})
    {y} = LayerNormalization<epsilon = {epsilon}>({y}_sum, {name}_weight, {name}_bias)
"""


def find_checkpoint(name: str, project_folder: Path) -> list[Path] | None:
    folder = project_folder / Path(name).expanduser()
    if folder.is_dir():
        paths = [folder / file for file in _FILES]
        return paths if all(map(Path.is_file, paths)) else None
    from huggingface_hub import hf_hub_download

    try:
        return [Path(hf_hub_download(name, file)) for file in _FILES]
    except Exception:  # The caller already has an error that says why the hub did not help.
        return None


def convert_checkpoint(paths: list[Path], layers: int, place: Place | None) -> Files:
    """The files of an encoder of the first `layers` layers, or with 0 of all."""
    config_path, weights_path, tokenizer_path = paths
    try:
        config = loads(config_path.read_bytes())
        available = config["num_hidden_layers"]
        if layers > available:
            message = f"The encoder has {available} layers, not {layers}."
            raise NO_SUCH_LAYER.error(message, place, "Set encoder_layer: 0 to read its last one.")
        model = _model(config, load_file(weights_path), layers or available)
    except (KeyError, ValueError, TypeError, SafetensorError) as error:
        message = f"The encoder is not in ONNX, nor a BERT or RoBERTa model that loads: {error}."
        raise BAD_ENCODER.error(message, place, "Choose another, or export it to ONNX.") from None
    return {MODEL: model.SerializeToString(), TOKENIZER: tokenizer_path.read_bytes()}


def _model(config: JsonObject, checkpoint: dict[str, Any], layers: int) -> Any:
    weights = _weights(config, checkpoint)
    epsilon = f"{config['layer_norm_eps']:.15f}"
    nodes = _EMBEDDINGS.format(epsilon=epsilon) + "".join(_layer(n, epsilon) for n in range(layers))
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["" : 20]>'
        f"encoder (int64[1, N] input_ids) => (float[1, N, D] x{layers}) {{ {nodes} }}"
    )
    produced = {"input_ids", *(name for node in model.graph.node for name in node.output)}
    needed = {name for node in model.graph.node for name in node.input} - produced
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(weights[name], name) for name in sorted(needed)
    )
    return model


def _layer(n: int, epsilon: str) -> str:
    def linear(x: str, part: str, y: str) -> str:
        return _LINEAR.format(x=x, name=f"encoder_layer_{n}_{part}", y=y)

    def residual(x: str, change: str, part: str, y: str) -> str:
        name = f"encoder_layer_{n}_{part}_LayerNorm"
        return _RESIDUAL.format(x=x, change=change, name=name, y=y, epsilon=epsilon)

    roles = ("query", "key", "value")
    steps = [
        *(linear(f"x{n}", f"attention_self_{role}", f"{role}{n}") for role in roles),
        _ATTENTION.format(n=n),
        linear(f"attended{n}", "attention_output_dense", f"mixed{n}"),
        residual(f"x{n}", f"mixed{n}", "attention_output", f"middle{n}"),
        linear(f"middle{n}", "intermediate_dense", f"wide{n}"),
        f"active{n} = Gelu(wide{n})",
        linear(f"active{n}", "output_dense", f"narrow{n}"),
        residual(f"middle{n}", f"narrow{n}", "output", f"x{n + 1}"),
    ]
    return "\n".join(steps)


def _weights(config: JsonObject, checkpoint: dict[str, Any]) -> dict[str, Any]:
    first_position = _FIRST_POSITION[config["model_type"]]
    weights = {}
    for name, value in checkpoint.items():
        plain = name.removeprefix("bert.").removeprefix("roberta.").replace(".", "_")
        plain = plain.replace("_gamma", "_weight").replace("_beta", "_bias")
        weights[plain] = np.asarray(value.T if "encoder_layer" in plain else value, np.float32)
    # The table of words is most of a multilingual model, and loses little as bytes.
    words = weights["embeddings_word_embeddings_weight"]
    scales = np.maximum(words.max(axis=1), -words.min(axis=1))[:, None].clip(1e-9) / 127
    heads = config["num_attention_heads"]
    return weights | {
        "word_codes": np.rint(np.divide(words, scales, out=words), out=words).astype(np.int8),
        "word_scales": scales,
        "positions": weights["embeddings_position_embeddings_weight"][first_position:]
        + weights["embeddings_token_type_embeddings_weight"][0],
        "attention_scale": np.array((config["hidden_size"] / heads) ** -0.5, np.float32),
        "zero": np.array([0], np.int64),
        "by_head": np.array([0, 0, heads, -1], np.int64),
        "by_token": np.array([0, 0, -1], np.int64),
    }
