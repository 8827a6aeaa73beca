"""The network in PyTorch, and its export: a BiGRU, attention for the intent, a CRF for the tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence
from torchcrf import CRF

from sportello.core.jsontext import Files
from sportello.nlu.neural.inputs import SHAPES
from sportello.nlu.neural.settings import NetworkSettings
from sportello.text.arrays import Floats, dump_array

_LABEL_SMOOTHING = 0.05
_VARIANCE_FLOOR = 1.0
"""Added to each variance, in units of their mean: directions with little are mostly noise."""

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


@dataclass(frozen=True)
class Sample:
    inputs: Floats
    intent: int
    tags: list[int]

    def __len__(self) -> int:
        return len(self.tags)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(
        self, samples: Sequence[Sample], intents: int, tags: int, settings: NetworkSettings
    ) -> None:
        super().__init__()
        self._settings = settings
        centre, whitening = _whitening(samples)
        self.register_buffer("centre", torch.from_numpy(centre))
        self.register_buffer("whitening", torch.from_numpy(whitening))
        width, hidden = len(centre), settings.hidden_size
        self.dropout = nn.Dropout(settings.dropout)
        self.gru = nn.GRU(width, hidden, batch_first=True, bidirectional=True)
        self.attention = nn.Linear(2 * hidden, 1, bias=False)
        self.intent = nn.Linear(2 * hidden + width, intents)
        self.tag = nn.Linear(2 * hidden, tags)
        self.crf = CRF(tags, batch_first=True)

    def forward(self, sentences: Sequence[Floats]) -> tuple[Any, Any, Any]:
        """The scores of intents and of each token's tags, and the mask of real tokens."""
        lengths = torch.tensor([len(each) for each in sentences])
        padded = pad_sequence([torch.from_numpy(each) for each in sentences], batch_first=True)
        mask = (torch.arange(padded.shape[1]) < lengths[:, None]).to(self.centre.device)
        words = (padded.to(self.centre.device) - self.centre) @ self.whitening
        if self.training:
            words = words * (torch.rand_like(words[..., :1]) >= self._settings.word_dropout)
        words = self.dropout(words)
        packed = pack_padded_sequence(words, lengths, batch_first=True, enforce_sorted=False)
        states = self.dropout(pad_packed_sequence(self.gru(packed)[0], batch_first=True)[0])
        weights = self.attention(states).masked_fill(~mask[..., None], -torch.inf).softmax(dim=1)
        # With few examples the words themselves say more than what the GRU makes of them.
        mean_word = (words * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        pooled = torch.cat([(weights * states).sum(dim=1), mean_word], dim=1)
        return self.intent(pooled), self.tag(states), mask

    def loss(self, samples: Sequence[Sample]) -> Any:
        intent_scores, tag_scores, mask = self([each.inputs for each in samples])
        intents = torch.tensor([each.intent for each in samples], device=mask.device)
        loss = nn.functional.cross_entropy(intent_scores, intents, label_smoothing=_LABEL_SMOOTHING)
        if self.crf.num_tags == 1:
            return loss
        tags = pad_sequence([torch.tensor(each.tags) for each in samples], batch_first=True)
        likelihood = self.crf(tag_scores, tags.to(mask.device), mask, reduction="mean")
        return loss - self._settings.entity_weight * likelihood


def _whitening(samples: Sequence[Sample]) -> tuple[Floats, Floats]:
    """Vectors learned from little text all point much the same way; this spreads them out."""
    rows = np.vstack([each.inputs for each in samples])
    words = np.unique(rows[:, : -len(SHAPES)], axis=0).astype(np.float64)
    centred = words - words.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(words))
    scales = (variances + _VARIANCE_FLOOR * variances.mean() + 1e-8) ** -0.5
    whitening = np.eye(rows.shape[1], dtype=np.float32)
    whitening[: len(axes), : len(axes)] = axes * scales @ axes.T
    return np.pad(words.mean(axis=0), (0, len(SHAPES))).astype(np.float32), whitening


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
