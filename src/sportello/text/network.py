"""Builds an int8 ONNX network from the weights of a BERT, RoBERTa, XLM-R or MPNet model."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from sportello.core.jsontext import JsonObject

Weights = Mapping[str, NDArray[Any]]
"""Under the names of Hugging Face's `BertModel`. An int8 matrix has a `.scale` for each row."""

WORDS = "embeddings.word_embeddings.weight"

_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2, "camembert": 2, "mpnet": 2}
_FUSED = "com.microsoft"
_SAFE_CODE = 63
"""Without VNNI, x86 adds pairs of products in 16 bits, which larger signed weights overflow."""


def quantized(weights: Weights) -> dict[str, NDArray[Any]]:
    """The weights with each layer's matrices as int8 and their scales: a quarter of the size."""
    result = dict(weights)
    for name, value in weights.items():
        if name.startswith("encoder.layer.") and value.ndim == 2 and value.dtype != np.int8:
            result[name], result[f"{name}.scale"] = _codes(value, _SAFE_CODE)
    return result


def build_network(config: JsonObject, weights: Weights) -> Any:
    """It has the layers that `weights` has, and reads one sequence, with no padding.

    It gives each piece's last state or, if the weights have a classifier, the logits and then
    the states after two thirds of the layers, where a piece still stands for its own word.
    """
    design = (config["model_type"], config.get("position_embedding_type", "absolute"))
    if design[0] not in _FIRST_POSITION or design[1] != "absolute":
        raise ValueError(f"its design is {design[0]} with {design[1]} positions")
    if config["hidden_act"] != "gelu":
        raise ValueError(f"its activation is {config['hidden_act']}")
    graph = _Graph(config, quantized(weights))
    states = [graph.embeddings()]
    bias = graph.distance_bias() if design[0] == "mpnet" else None
    for number in range(count_layers(weights)):
        states.append(graph.layer(states[-1], f"encoder.layer.{number}", bias))
    last, inner = states[-1], states[2 * count_layers(weights) // 3]
    if "classifier.out_proj.weight" in weights:
        return graph.model(graph.classifier(last, "classifier.dense", "classifier.out_proj"), inner)
    if "classifier.weight" in weights and "pooler.dense.weight" in weights:
        return graph.model(graph.classifier(last, "pooler.dense", "classifier"), inner)
    return graph.model(last)


def count_layers(weights: Weights) -> int:
    return len({name.split(".")[2] for name in weights if name.startswith("encoder.layer.")})


def count_positions(config: JsonObject) -> int:
    return int(config["max_position_embeddings"]) - _FIRST_POSITION[config["model_type"]]


def _codes(matrix: NDArray[Any], largest: int) -> tuple[NDArray[Any], NDArray[Any]]:
    codes, scales = np.empty(matrix.shape, np.int8), np.empty(len(matrix), np.float32)
    # In blocks, as a multilingual table of words is 380 MB.
    for start in range(0, len(matrix), 4096):
        rows = slice(start, start + 4096)
        block = matrix[rows].astype(np.float32)
        scales[rows] = np.abs(block).max(axis=1).clip(1e-9) / largest
        codes[rows] = np.rint(block / scales[rows, None])
    return codes, scales


def _buckets(distances: NDArray[Any], count: int) -> NDArray[Any]:
    """Half are for each direction: one for each short distance, then ever wider ones up to 128."""
    exact, far = count // 4, np.abs(distances)
    wide = exact + exact * np.log2(far.clip(exact) / exact) / np.log2(128 / exact)
    within = np.where(far < exact, far, wide.astype(int).clip(max=2 * exact - 1))
    return np.asarray(within + 2 * exact * (distances > 0))


class _Graph:
    def __init__(self, config: JsonObject, weights: Weights) -> None:
        self._config, self._weights = config, weights
        self._epsilon = float(config["layer_norm_eps"])
        self._is_mpnet = config["model_type"] == "mpnet"
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def embeddings(self) -> str:
        codes, scales = _codes(self._floats(WORDS), 127)
        words = self._node(
            "Mul",
            self._node("Cast", self._node("Gather", codes, "input_ids"), to=TensorProto.FLOAT),
            self._node("Gather", scales[:, None], "input_ids"),
        )
        first = _FIRST_POSITION[self._config["model_type"]]
        positions = self._floats("embeddings.position_embeddings.weight")[first:]
        placed = self._for_each_piece(positions)
        if self._is_mpnet:  # It has no types.
            return self._add_and_norm(words, placed, "embeddings")
        table = self._floats("embeddings.token_type_embeddings.weight")
        # RoBERTa has one type, whatever the tokenizer says.
        types = self._node("Gather", table if len(table) > 1 else table[[0, 0]], "token_type_ids")
        return self._add_and_norm(self._node("Add", words, placed), types, "embeddings")

    def distance_bias(self) -> str:
        """What MPNet adds to each head's attention, by how far apart two pieces are."""
        count = count_positions(self._config)
        table = self._floats("encoder.relative_attention_bias.weight")
        by_distance = table[_buckets(np.arange(1 - count, count), len(table))].T
        places = self._for_each_piece(np.arange(count, dtype=np.int64))
        own = self._node("Unsqueeze", places, np.ones(1, np.int64))
        columns = self._node("Add", self._node("Sub", places, own), np.array(count - 1, np.int64))
        return self._node("Gather", by_distance[None], columns, axis=2)

    def layer(self, state: str, name: str, bias: str | None) -> str:
        roles = [f"{name}.attention.self.{role}" for role in ("query", "key", "value")]
        projected = [self._linear(state, role) for role in roles]
        if bias:
            projected += ["", "", bias]
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *projected, domain=_FUSED, num_heads=heads)
        mixed = self._linear(attended, f"{name}.attention.output.dense")
        state = self._add_and_norm(state, mixed, f"{name}.attention.output")
        wide = self._node("Gelu", self._linear(state, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._add_and_norm(
            state, self._linear(wide, f"{name}.output.dense"), f"{name}.output"
        )

    def classifier(self, state: str, pooler: str, output: str) -> str:
        def dense(value: str, name: str) -> str:
            matrix, bias = self._floats(f"{name}.weight"), self._floats(f"{name}.bias")
            return self._node("Gemm", value, matrix, bias, transB=1)

        first = self._node("Gather", state, np.array(0, np.int64), axis=1)
        return dense(self._node("Tanh", dense(first, pooler)), output)

    def model(self, *names: str) -> Any:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "pieces"])
            for name in ("input_ids", "token_type_ids")
        ]
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
        graph = helper.make_graph(self._nodes, "transformer", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, ir_version=9, opset_imports=opsets)

    def _for_each_piece(self, rows: NDArray[Any]) -> str:
        length = self._node("Shape", "input_ids", start=1)
        return self._node("Slice", rows, np.zeros(1, np.int64), length)

    def _linear(self, value: str, name: str) -> str:
        codes = self._weights[f"{name}.weight"].T
        scales = self._weights[f"{name}.weight.scale"].astype(np.float32).ravel()
        zero: str | NDArray[Any] = ""
        if max(int(codes.max()), -int(codes.min())) > _SAFE_CODE:  # Unsigned is slower, but exact.
            codes = (codes.astype(np.int16) + 128).astype(np.uint8)
            zero = np.full(len(scales), 128, np.uint8)
        bias = self._floats(f"{name}.bias")
        multiply = partial(self._node, "DynamicQuantizeMatMul", domain=_FUSED)
        if not self._is_mpnet:
            return multiply(value, codes, scales, zero, bias)
        # A few of MPNet's pieces have values 30 times the others'. On one scale for all, its
        # vectors have a cosine of 0.9 with the true ones, so each piece gets its own.
        largest = self._node("ReduceMax", self._node("Abs", value), np.array([-1], np.int64))
        size = self._node("Add", largest, np.array(1e-9, np.float32))
        product = multiply(self._node("Div", value, size), codes, scales, zero)
        return self._node("Add", self._node("Mul", product, size), bias)

    def _add_and_norm(self, state: str, change: str, name: str) -> str:
        gain, bias = (self._floats(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        # The fused SkipLayerNormalization is slower. The label is the one that exporters give.
        label = re.sub(r"\.(?=\D)", "/", f"{name}.LayerNorm")
        total = self._node("Add", state, change)
        return self._node(
            "LayerNormalization", total, gain, bias, name=label, epsilon=self._epsilon
        )

    def _floats(self, name: str) -> NDArray[Any]:
        value = np.asarray(self._weights[name], np.float32)
        scales = self._weights.get(f"{name}.scale")
        return value if scales is None else value * scales.astype(np.float32).reshape(-1, 1)

    def _node(self, operator: str, *inputs: str | NDArray[Any], **options: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **options))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
