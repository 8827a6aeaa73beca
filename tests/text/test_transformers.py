"""The model layer, on real checkpoints and on a tiny random one whose results NumPy can check."""

import json
import math
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from sportello.core.errors import SportelloError
from sportello.text import hub
from sportello.text.encoders import Encoders
from sportello.text.network import quantized
from sportello.text.pieces import Cutter

WIDTH, HEADS = 16, 2
PIECES = ["▁", "a", "b", "c", "ab", "▁ab", "bc", "▁query", ":", "成", "成都", "都", "▁c"]


def unigram():
    specials = [(each, 0.0) for each in ("<s>", "<pad>", "</s>", "<unk>")]
    scored = [(piece, -3 - number / 7) for number, piece in enumerate(PIECES)]
    tokenizer = Tokenizer(models.Unigram(specials + scored, 3))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", "<s> $A </s> $B:1 </s>:1", [("<s>", 0), ("</s>", 2)]
    )
    return tokenizer


def random_weights(layers, seed=0):
    shapes = {
        "embeddings.word_embeddings.weight": (20, WIDTH),
        "embeddings.position_embeddings.weight": (32, WIDTH),
        "embeddings.token_type_embeddings.weight": (2, WIDTH),
    }
    parts = {"embeddings.LayerNorm": (WIDTH,)}
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            parts[f"{layer}.attention.{part}"] = (WIDTH, WIDTH)
        parts[f"{layer}.intermediate.dense"] = (32, WIDTH)
        parts[f"{layer}.output.dense"] = (WIDTH, 32)
        parts[f"{layer}.attention.output.LayerNorm"] = parts[f"{layer}.output.LayerNorm"] = (WIDTH,)
    for part, shape in parts.items():
        shapes |= {f"{part}.weight": shape, f"{part}.bias": shape[:1]}
    random = np.random.default_rng(seed)
    return {
        name: random.normal("Norm.weight" in name, 0.3, shape).astype(np.float32)
        for name, shape in shapes.items()
    }


def reference(weights, layers, pieces, first_position=0, bias=0):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": pieces.ids, "token_type": pieces.types}
    rows["position"] = np.arange(len(pieces.ids)) + first_position
    x = sum(weights[f"embeddings.{kind}_embeddings.weight"][at] for kind, at in rows.items())
    x = norm(x, "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        q, k, v = (
            dense(x, f"{layer}.attention.self.{role}").reshape(len(x), HEADS, -1)
            for role in ("query", "key", "value")
        )
        shares = np.exp(np.einsum("ihd,jhd->hij", q, k) / math.sqrt(WIDTH / HEADS) + bias)
        seen = np.einsum("hij,jhd->ihd", shares / shares.sum(2, keepdims=True), v).reshape(x.shape)
        x = norm(x + dense(seen, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        wide *= (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        x = norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x


def checkpoint(folder, design="bert", prefix=""):
    folder.mkdir()
    config = {"model_type": design, "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    config |= {"num_attention_heads": HEADS, "max_position_embeddings": 32}
    (folder / hub.CONFIG).write_text(json.dumps(config), encoding="utf-8")
    unigram().save(str(folder / hub.TOKENIZER))
    save_file(
        {prefix + name: each for name, each in random_weights(2).items()}, folder / hub.WEIGHTS
    )
    return str(folder)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / "assets" / "sportello"


@pytest.mark.parametrize(
    ("design", "prefix", "first"), [("bert", "", 0), ("xlm-roberta", "roberta.", 2)]
)
def test_a_checkpoint_computes_what_its_weights_say(tmp_path, cache, design, prefix, first):
    transformer = Encoders().transformer(checkpoint(tmp_path / "m", design, prefix))
    (vectors, pieces), long = transformer.read([("ab c", "成都"), "ab " * 99])
    np.testing.assert_allclose(vectors, reference(random_weights(2), 2, pieces, first), atol=0.2)
    assert pieces.texts.tolist() == [-1, 0, 0, -1, 1, 1, -1]
    assert pieces.offsets[5].tolist() == [0, 2]
    assert len(long.vectors) == 32 - first


def test_mpnet_weighs_distances_and_has_no_types(tmp_path, cache):
    weights, name = random_weights(2), checkpoint(tmp_path / "m", "mpnet")
    table = np.random.default_rng(1).normal(0, 2, (32, HEADS)).astype(np.float32)
    stored = {"encoder.relative_attention_bias.weight": table}
    for part, value in weights.items():
        part = re.sub(r"self\.(\w)\w+", r"attn.\1", part).replace("n.output.dense", "n.attn.o")
        stored[part.replace("attention.output", "attention")] = value
    del stored["embeddings.token_type_embeddings.weight"]
    save_file(stored, Path(name, hub.WEIGHTS))
    [(vectors, pieces)] = Encoders().transformer(name).read(["ab c 成都 bc " * 3])
    buckets = [*range(8), *[8] * 4, *[9] * 4, *[10] * 7, *[11] * 9]  # By distance.
    places = range(len(vectors))
    bias = table[[[buckets[abs(j - i)] + 16 * (j > i) for j in places] for i in places]]
    weights["embeddings.token_type_embeddings.weight"][:] = 0
    expected = reference(weights, 2, pieces, 2, bias.transpose(2, 0, 1))
    assert len(vectors) > 16
    np.testing.assert_allclose(vectors, expected, atol=0.2)


@pytest.mark.parametrize("doubled", [1, 2], ids=["seven bits", "eight bits"])
def test_tuned_layers_join_the_bases_embeddings_and_travel_in_the_model(tmp_path, cache, doubled):
    tuned = {name: each for name, each in random_weights(1, 5).items() if "layer" in name}
    small = quantized(tuned)
    for name in [name for name in tuned if f"{name}.scale" in small]:
        small[name], small[f"{name}.scale"] = (
            small[name] * doubled,
            small[f"{name}.scale"] / doubled,
        )
    np.savez(tmp_path / "layers.npz", **small, **{"classifier.out_proj.weight": np.ones(3)})
    encoders = Encoders()
    encoders.include_tuned("mine", checkpoint(tmp_path / "m"), tmp_path / "layers.npz")
    [(vectors, pieces)] = (
        Encoders.from_files(encoders.to_files()).transformer("mine").read(["ab c"])
    )
    np.testing.assert_allclose(vectors, reference(random_weights(2) | tuned, 1, pieces), atol=0.2)


def test_a_model_is_converted_once_and_again_when_it_changes(tmp_path, cache):
    name = checkpoint(tmp_path / "m")
    before = Encoders().get(name).encode(["ab"])
    [kept] = cache.iterdir()
    written = kept.stat().st_mtime_ns
    assert np.array_equal(Encoders().get(name).encode(["ab"]), before)
    assert kept.stat().st_mtime_ns == written
    save_file(random_weights(1), Path(name, hub.WEIGHTS))
    assert not np.allclose(Encoders().get(name).encode(["ab"]), before)


def test_a_models_own_pooling_and_prefixes_travel_with_it(tmp_path, cache):
    name = checkpoint(tmp_path / "m")
    Path(name, hub.POOLING).parent.mkdir()
    Path(name, hub.POOLING).write_bytes(b'{"pooling_mode_cls_token": true}')
    Path(name, hub.PROMPTS).write_bytes(b'{"prompts": {"query": "query: ", "document": "c: "}}')
    trained = Encoders()
    query, passage = (
        each.vectors[0] for each in trained.transformer(name).read(["query: ab", "c: ab"])
    )
    encoder = Encoders.from_files(trained.to_files()).get(name)
    assert encoder.read("ab").sentence @ query == pytest.approx(np.linalg.norm(query))
    assert encoder.encode(["ab"], as_passages=True)[0] @ passage == pytest.approx(
        np.linalg.norm(passage)
    )
    assert len(encoder.read("ab").tokens) == 1


def test_a_float_onnx_export_is_made_int8(tmp_path, cache):
    table, matrix = np.random.default_rng(0).normal(size=(2, 64, 64)).astype(np.float32)
    network = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["" : 20]> g (int64[1, N] input_ids) => (float[1, N, 64] y)'
        "{ x = Gather(table, input_ids)\n y = MatMul(x, matrix) }"
    )
    network.graph.initializer.extend(
        map(onnx.numpy_helper.from_array, (table, matrix), ("table", "matrix"))
    )
    onnx.save(network, tmp_path / hub.MODEL)
    unigram().save(str(tmp_path / hub.TOKENIZER))
    [(vectors, pieces)] = Encoders().transformer(str(tmp_path)).read(["ab"])
    np.testing.assert_allclose(vectors, table[pieces.ids] @ matrix, atol=1)
    assert next(cache.iterdir()).stat().st_size < (tmp_path / hub.MODEL).stat().st_size / 2


def test_another_design_or_a_missing_weight_is_named(tmp_path, cache):
    with pytest.raises(SportelloError, match=r"S302.*design is t5"):
        Encoders().get(checkpoint(tmp_path / "t5", "t5"))
    name = checkpoint(tmp_path / "m")
    weights = load_file(Path(name, hub.WEIGHTS))
    del weights["embeddings.LayerNorm.bias"]
    save_file(weights, Path(name, hub.WEIGHTS))
    with pytest.raises(SportelloError, match=r"has no 'embeddings\.LayerNorm\.bias'"):
        Encoders().get(name)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.text("abc 成都扡?ｂ\n", max_size=14)] * 2)
def test_the_small_vocabulary_cuts_as_the_whole_one_does(first, second):
    whole = unigram()
    pieces = Cutter(whole.to_str().encode()).cut(first, second, 20)
    whole.enable_truncation(20)
    expected = whole.encode(first, second)
    assert pieces.ids.tolist() == expected.ids
    assert list(map(tuple, pieces.offsets)) == expected.offsets


def test_a_scorer_tells_the_passage_that_answers_and_is_no_encoder():
    question = "How many people live in Berlin?"
    passages = ("Berlin has 3.5 million inhabitants.", "Berlin is known for its museums.")
    scorer = Encoders().transformer(hub.ENGLISH_RERANKER)
    right, wrong = (scorer.score((question, each)).log_odds for each in passages)
    assert right > 5 > 0 > wrong
    with pytest.raises(SportelloError, match="gives no vectors"):
        Encoders().get(hub.ENGLISH_RERANKER)


def test_a_failing_hub_is_asked_once_for_the_pinned_revision_with_no_telemetry(
    tmp_path, monkeypatch
):
    from huggingface_hub import constants, hf_api

    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, self.headers["User-Agent"]))
            self.send_error(503)

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(hf_api.api, "endpoint", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        try:
            with pytest.raises(SportelloError, match=r"cannot be downloaded.*503"):
                Encoders().get(hub.ENGLISH_ENCODER)
        finally:
            server.shutdown()
    [(path, agent)] = requests
    assert hub.PINNED[hub.ENGLISH_ENCODER][0] in path
    assert "torch" not in agent and "agent/" not in agent
