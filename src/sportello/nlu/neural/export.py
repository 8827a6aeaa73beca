"""Writes the trained network as an ONNX graph for one message, and its CRF as arrays."""

import numpy as np
import onnx

from sportello.core.jsontext import Files
from sportello.nlu.neural.network import Network
from sportello.text.arrays import Floats, dump_array

# Written out, because PyTorch's exporter cannot trace packed sequences of any length.
_GRAPH = """
<ir_version: 8, opset_import: ["" : 17]>
joint (float[N, D] inputs) => (float[1, I] intents, float[N, T] tags)
<int64[1] second = {1}, int64[2] by_token = {0, -1}>
{
    centred = Sub(inputs, centre)
    words = MatMul(centred, whitening)
    batch = Unsqueeze(words, second)
    both_ways = GRU<direction = "bidirectional", hidden_size = HIDDEN, linear_before_reset = 1>(
        batch, gru_input, gru_state, gru_bias
    )
    states = Reshape(both_ways, by_token)
    relevance = Gemm<transB = 1>(attention_weight, states)
    weights = Softmax(relevance)
    attended = MatMul(weights, states)
    mean_word = ReduceMean<axes = [0]>(words)
    pooled = Concat<axis = 1>(attended, mean_word)
    scores = Gemm<transB = 1>(pooled, intent_weight, intent_bias)
    intents = Softmax(scores)
    tags = Gemm<transB = 1>(states, tag_weight, tag_bias)
}
"""


def export_network(network: Network) -> Files:
    state = {name: value.cpu().numpy() for name, value in network.state_dict().items()}

    def gru(part: str) -> Floats:
        return np.stack([_gate_order(state[f"gru.{part}_l0{way}"]) for way in ("", "_reverse")])

    weights = {
        "gru_input": gru("weight_ih"),
        "gru_state": gru("weight_hh"),
        "gru_bias": np.hstack([gru("bias_ih"), gru("bias_hh")]),
    } | {
        name.replace(".", "_"): value
        for name, value in state.items()
        if not name.startswith(("gru.", "crf."))
    }
    model = onnx.parser.parse_model(_GRAPH.replace("HIDDEN", str(network.gru.hidden_size)))
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(value, name) for name, value in weights.items()
    )
    crf = [state[f"crf.{name}"] for name in ("start_transitions", "transitions", "end_transitions")]
    return {"network.onnx": model.SerializeToString(), "crf.npy": dump_array(np.vstack(crf))}


def _gate_order(weights: Floats) -> Floats:
    """PyTorch stacks the reset gate before the update gate; ONNX, after it."""
    reset, update, new = np.split(weights, 3)
    return np.concatenate([update, reset, new])
