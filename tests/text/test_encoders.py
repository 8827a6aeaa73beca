import sqlite3
from contextlib import closing

import numpy as np
import pytest

from sportello.core.errors import SportelloError
from sportello.text.conversion import find_model
from sportello.text.encoders import ENGLISH_ENCODER, Encoders
from sportello.text.hub import MODEL, TOKENIZER


@pytest.fixture(scope="module")
def encoders():
    return Encoders()


@pytest.fixture(scope="module")
def encoder(encoders):
    return encoders.get(ENGLISH_ENCODER)


def test_similar_sentences_get_similar_unit_vectors(encoder):
    card, similar, other = encoder.encode(["I lost my card", "my card is missing", "nice weather"])
    assert np.linalg.norm(card) == pytest.approx(1)
    assert card @ similar > card @ other + 0.4


def test_a_vector_does_not_depend_on_the_other_texts(encoder):
    together = encoder.encode(["hello", "a much longer sentence about something else"])
    assert np.array_equal(together[0], encoder.encode(["hello"])[0])
    assert np.array_equal(encoder.read("hello").tokens, encoder.encode_tokens(["hello"])[0].tokens)


@pytest.mark.parametrize(
    ("text", "rows"),
    [("unbelievably, 成都", 4), ("", 0), ("\ud800 a", 1), ("x " * 9000, 254)],
    ids=["pieces", "empty", "surrogate", "long"],
)
def test_there_is_a_row_for_each_token_read(encoder, text, rows):
    assert encoder.read(text).tokens.shape == (rows, encoder.dimensions)


def test_only_new_texts_are_encoded_and_messages_are_not_kept(tmp_path, encoder):
    Encoders(cache=tmp_path).get(ENGLISH_ENCODER).encode(["one"])
    with closing(sqlite3.connect(tmp_path / "vectors.db")) as database:
        again = Encoders(cache=tmp_path).get(ENGLISH_ENCODER)
        assert np.array_equal(again.encode(["two", "one"]), encoder.encode(["two", "one"]))
        again.read("a private message")
        # Encoding "one" again would have replaced its row with a later one.
        assert database.execute("SELECT rowid FROM vectors ORDER BY 1").fetchall() == [(1,), (2,)]


def test_a_damaged_cache_only_warns(tmp_path, encoder, caplog):
    (tmp_path / "vectors.db").write_bytes(b"not a database" * 100)
    vectors = Encoders(cache=tmp_path).get(ENGLISH_ENCODER).encode(["one"])
    assert np.array_equal(vectors, encoder.encode(["one"]))
    assert "cannot be used" in caplog.text


def test_an_encoder_from_a_folder_travels_in_the_model(tmp_path, encoder):
    (tmp_path / "mine").mkdir()
    for name in (MODEL, TOKENIZER):
        (tmp_path / "mine" / name).write_bytes(encoder.file(name))
    encoders = Encoders(tmp_path)
    encoders.get("mine")
    loaded = Encoders.from_files(encoders.to_files()).get("mine")
    assert np.array_equal(loaded.encode(["hi"]), encoder.encode(["hi"]))


def test_offline_only_an_encoder_never_downloaded_fails(tmp_path, encoder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert find_model(ENGLISH_ENCODER, tmp_path)(TOKENIZER) == encoder.file(TOKENIZER)
    with pytest.raises(SportelloError, match=r"cannot be downloaded.*encoder: none"):
        Encoders().get("example/never-downloaded")


@pytest.mark.parametrize(
    ("name", "code"), [("./no/such/folder", "S301"), ("empty", "S301"), ("broken", "S302")]
)
def test_an_unusable_encoder_names_the_way_out(tmp_path, name, code):
    for folder in ("empty", "broken"):
        (tmp_path / folder).mkdir()
    for file in (MODEL, TOKENIZER):
        (tmp_path / "broken" / file).write_bytes(b"junk")
    with pytest.raises(SportelloError, match="encoder: none") as raised:
        Encoders(tmp_path).get(name)
    assert raised.value.code == code
