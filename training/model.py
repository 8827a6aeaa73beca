"""The reader's network in PyTorch: the first layers of a sentence encoder, and one scorer."""

from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional

from sportello.nlu.reader.layout import ACTS, OUTPUTS, TOKEN_TYPES, Role

LAYERS = 6
WIDTH = 384
HEADS = 12
SCORER_WIDTH = 256
WORDS = "embeddings.word_embeddings.weight"
TYPES = "embeddings.token_type_embeddings.weight"


@dataclass(frozen=True)
class Base:
    """A pretrained sentence encoder on the model hub."""

    name: str
    revision: str

    def path(self, file: str) -> Path:
        return Path(hf_hub_download(self.name, file, revision=self.revision))

    def tensors(self) -> dict[str, torch.Tensor]:
        return load_file(self.path("model.safetensors"))

    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self.path("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer


def transform(weights, ids, type_rows, mask, layers):
    """BERT's forward pass. Padding is there for attention alone, and costs nothing elsewhere."""

    def linear(x, name):
        return functional.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def norm(x, name):
        scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(x, (WIDTH,), scale, shift, 1e-12)

    rows, length = ids.shape
    real = mask.flatten().nonzero()[:, 0]

    def padded(x):
        return x.new_zeros(rows * length, WIDTH).index_copy(0, real, x).view(rows, length, WIDTH)

    places = weights["embeddings.position_embeddings.weight"][:length]
    x = norm((weights[WORDS][ids] + type_rows + places).flatten(0, 1)[real], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        query, key, value = (
            padded(linear(x, f"{layer}.attention.self.{part}"))
            .view(rows, length, HEADS, -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        seen = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        seen = seen.transpose(1, 2).reshape(-1, WIDTH).index_select(0, real)
        x = norm(x + linear(seen, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = functional.gelu(linear(x, f"{layer}.intermediate.dense"))
        x = norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output")
    return padded(x)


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
        self.scorer = Scorer()

    def type_table(self):
        parts = torch.tensor([[int(part) for part in each] for each in TOKEN_TYPES])
        segments = self.weights[TYPES][(parts[:, 0] != Role.MESSAGE).long()]
        return segments + sum(self.type_parts[number][parts[:, number]] for number in range(3))

    def forward(self, inputs):
        ids, types = (
            nn.utils.rnn.pad_sequence([torch.tensor(each) for each in rows], batch_first=True)
            for rows in ([each.ids for each in inputs], [each.types for each in inputs])
        )
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(e.ids) for e in inputs])[:, None]
        type_rows = functional.embedding(types, self.type_table())
        states = transform(self.weights, ids, type_rows, mask, LAYERS)
        return [
            self.scorer(
                torch.from_numpy(each.pooling(each.queries)) @ rows[: len(each.ids)],
                torch.from_numpy(each.pooling(each.targets)) @ rows[: len(each.ids)],
            )
            for each, rows in zip(inputs, states.unbind(), strict=True)
        ]


def _is_frozen(name: str) -> bool:
    """The lower feed-forward layers keep what they know of words, and save a ninth of the time."""
    is_lower = name.startswith(tuple(f"encoder.layer.{n}." for n in range(LAYERS // 2)))
    is_feed_forward = name.endswith("dense.weight") and "attention" not in name
    return name in (WORDS, TYPES) or (is_lower and is_feed_forward)
