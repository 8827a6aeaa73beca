"""Cuts a transformer short. Its early layers know more about single words, and cost less."""

import re

import onnx
from onnx.utils import Extractor

from sportello.core.errors import Place
from sportello.nlu.neural.codes import NO_SUCH_LAYER


def first_layers(encoder: bytes, count: int, place: Place | None) -> bytes:
    model = onnx.load_from_string(encoder)
    # Nodes are in running order, so each layer is left with the output of its last one.
    outputs = {
        int(found[1]) + 1: node.output[0]
        for node in model.graph.node
        if node.op_type in ("Add", "LayerNormalization")
        and (found := re.search(r"layers?\.(\d+)/.*(?:LayerNorm|layer_norm)", node.name))
    }
    if count not in outputs:
        message = f"The encoder has {len(outputs)} layers that can be told apart, not {count}."
        raise NO_SUCH_LAYER.error(message, place, "Set encoder_layer: 0 to read its last one.")
    result = onnx.helper.make_tensor_value_info(outputs[count], onnx.TensorProto.FLOAT, None)
    model.graph.value_info.append(result)
    inputs = [each.name for each in model.graph.input]
    shortened = Extractor(model).extract_model(inputs, [result.name])
    shortened.metadata_props.extend(model.metadata_props)
    content: bytes = shortened.SerializeToString()
    return content
