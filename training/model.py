"""The reader's network in PyTorch: the first layers of a sentence encoder, and one scorer."""

from dataclasses import dataclass
from itertools import count, repeat
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from sportello.nlu.reader.layout import ACTS, OUTPUTS, TOKEN_TYPES, Input, Layout, Role
from sportello.text.network import WORDS, quantized
from sportello.text.pieces import Cutter

LAYERS = 6
WIDTH = 384
HEADS = 12
SCORER_WIDTH = 256
ROWS, ROW = 10, 144
"""A batch is always this many rows of this many pieces: each new shape would be compiled."""
PLACES = "embeddings.position_embeddings.weight"
TYPES = "embeddings.token_type_embeddings.weight"
NUMBERS = torch.bfloat16 if torch.cpu.get_capabilities().get("amx_bf16") else torch.float32
"""bfloat16 is twice as fast where the processor has instructions for it, and else far slower."""
_TYPE_PARTS = torch.tensor([[int(part) for part in each] for each in TOKEN_TYPES])


@dataclass(frozen=True)
class Base:
    """A pretrained sentence encoder on the model hub."""

    name: str
    revision: str

    def path(self, file: str) -> Path:
        return Path(hf_hub_download(self.name, file, revision=self.revision))

    def tensors(self) -> dict[str, torch.Tensor]:
        return load_file(self.path("model.safetensors"))

    def layout(self) -> Layout:
        cutter = Cutter(self.path("tokenizer.json").read_bytes())
        return Layout(lambda text, limit: cutter.cut(text, None, limit))


def transform(weights, x, apart):
    """BERT's layers. `apart` keeps the inputs of one row from seeing each other."""

    def linear(x, name):
        matrix, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        return functional.linear(x, matrix.to(NUMBERS), bias.to(NUMBERS))

    def norm(x, name):
        scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(x, (WIDTH,), scale, shift, 1e-12)

    x = norm(x, "embeddings").to(NUMBERS)
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            linear(x, f"{layer}.attention.self.{part}").view(ROWS, ROW, HEADS, -1).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        # Written out, since PyTorch's own attention is six times slower in bfloat16 on a CPU.
        shares = ((query * (WIDTH // HEADS) ** -0.5) @ key.mT).add_(apart).softmax(-1)
        seen = (shares @ value).transpose(1, 2).reshape(-1, WIDTH)
        x = norm(x + linear(seen, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = functional.gelu(linear(x, f"{layer}.intermediate.dense"))
        x = norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x.float()


class Scorer(nn.Module):
    """Scores every query against every target. `nlu/reader/network.py` does the same in NumPy."""

    def __init__(self):
        super().__init__()
        self.query = nn.Linear(WIDTH, SCORER_WIDTH)
        self.target = nn.Linear(WIDTH, SCORER_WIDTH, bias=False)
        self.both = nn.Linear(WIDTH, SCORER_WIDTH, bias=False)
        self.out = nn.Linear(SCORER_WIDTH, OUTPUTS)
        self.out.bias.data[-len(ACTS) :] = -3  # Any one act is rare.

    def forward(self, queries, targets):
        queries, targets = (functional.layer_norm(x, (WIDTH,)) for x in (queries, targets))
        both = self.both(queries[:, None] * targets)
        return self.out(functional.relu(self.query(queries)[:, None] + self.target(targets) + both))


class Network(nn.Module):
    def __init__(self, base: Base):
        super().__init__()
        layers = tuple(f"encoder.layer.{number}." for number in range(LAYERS))
        self.weights = {
            name: tensor.clone()
            for name, tensor in base.tensors().items()
            if name.startswith(("embeddings.", *layers)) and tensor.is_floating_point()
        }
        self.trained = [name for name in self.weights if not _is_frozen(name)]
        self.weights |= {name: nn.Parameter(self.weights[name]) for name in self.trained}
        self.encoder = nn.ParameterList(self.weights[name] for name in self.trained)
        # A token type is the sum of its three parts, so that each is learnt from all its uses.
        self.type_parts = nn.Parameter(torch.randn(3, len(Role), WIDTH) * 0.01)
        self.type_parts.data[:, 0] = 0
        segments = self.weights[TYPES][(_TYPE_PARTS[:, 0] != Role.MESSAGE).long()]
        self.register_buffer("type_start", segments)
        self.scorer = Scorer()

    def type_table(self):
        return self.type_start + sum(self.type_parts[n][_TYPE_PARTS[:, n]] for n in range(3))

    @torch.no_grad()
    def take_up(self, arrays) -> None:
        """Goes on from what `arrays` gave."""
        for name, tensor in (self.weights | self.scorer.state_dict(prefix="scorer.")).items():
            if name in self.trained or name.startswith("scorer."):
                scale = arrays.get(f"{name}.scale", np.ones(1))
                tensor.copy_(torch.from_numpy((arrays[name].T * scale).T))
        self.type_start.copy_(torch.from_numpy(arrays[TYPES]))
        self.type_parts.zero_()

    @torch.no_grad()
    def move_towards(self, other: "Network", share: float) -> None:
        for own, theirs in zip(self.parameters(), other.parameters(), strict=True):
            own.lerp_(theirs, share)

    def forward(self, rows: list[list[Input]]):
        """The scores of each input, row after row."""
        pieces, lengths = [], []
        for row in rows:
            for owner, each in enumerate(row, 1):
                pieces += zip(each.ids, each.types, count(), repeat(owner))
            padding = ROW - sum(len(each.ids) for each in row)
            pieces += [(0, 0, 0, 0)] * padding
            lengths += [*(len(each.ids) for each in row), padding]
        ids, types, places, owners = torch.tensor(pieces).T
        owners = owners.view(ROWS, 1, ROW, 1)
        x = self.weights[WORDS][ids] + self.weights[PLACES][places]
        x = x + functional.embedding(types, self.type_table())
        states = transform(self.weights, x, (owners != owners.mT).to(NUMBERS) * -1e4)
        inputs = [each for row in rows for each in (*row, None)]
        return [
            self.scorer(
                torch.from_numpy(each.pooling(each.queries)) @ own,
                torch.from_numpy(each.pooling(each.targets)) @ own,
            )
            for each, own in zip(inputs, states.split(lengths), strict=True)
            if each
        ]

    def arrays(self) -> dict[str, np.ndarray]:
        """What ships: all but the embeddings of words and places, which are the base model's."""
        tensors = {k: v for k, v in self.weights.items() if k not in (WORDS, PLACES)}
        tensors |= {TYPES: self.type_table(), **self.scorer.state_dict(prefix="scorer.")}
        arrays = quantized({name: each.detach().numpy() for name, each in tensors.items()})
        return {k: v.astype(np.float16) if "scorer." in k else v for k, v in arrays.items()}


def _is_frozen(name: str) -> bool:
    """The lower feed-forward layers keep what they know of words, and save a ninth of the time."""
    is_lower = name.startswith(tuple(f"encoder.layer.{n}." for n in range(LAYERS // 2)))
    is_feed_forward = name.endswith("dense.weight") and "attention" not in name
    return name in (WORDS, PLACES, TYPES) or (is_lower and is_feed_forward)
