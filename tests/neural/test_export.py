"""What is served gives the answers of what was trained."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.dialogue.neural.policy import GruSettings
from sportello.dialogue.observation import Observation
from sportello.nlu.neural.inputs import Embedder
from sportello.nlu.neural.model import JointNetwork, TagDecoder
from sportello.nlu.neural.settings import FastTextSettings, NetworkSettings
from sportello.nlu.neural.vectors import WordVectors, words_of
from sportello.project.examples import Annotation, Example
from sportello.text.tokens import tokenize

EXAMPLES = [
    Example("vado a Città di Castello", "go", (Annotation(7, 24, "city", "", role="to"),)),
    Example("我想去成都", "go", (Annotation(3, 5, "city", "", role="to"),)),
    Example("parto da Bari", "go", (Annotation(9, 13, "city", "", role="from"),)),
    Example("ciao a tutti", "greet"),
]


@pytest.fixture(scope="module")
def fasttext():
    from sportello.nlu.neural.fasttext import export_vectors, train_fasttext

    sentences = [words_of(tokenize(each.text)) for each in EXAMPLES] * 20
    trained = train_fasttext(sentences, FastTextSettings(dimensions=12, buckets=500), 0, print)
    return trained, WordVectors.from_files(export_vectors(trained).to_files())


@given(st.sampled_from(["città", "成", "cittadina", "🙂"]) | st.text(min_size=1, max_size=12))
def test_word_vectors_agree_with_gensim_for_any_word(fasttext, word):
    trained, exported = fasttext
    np.testing.assert_allclose(exported.vector(word), trained[word], atol=1e-3)


def test_an_unseen_word_resembles_the_one_it_shares_subwords_with(fasttext):
    _, exported = fasttext
    assert "castelli" not in exported.words
    assert exported.vector("castelli") @ exported.vector("castello") > 0


def test_gensim_reads_the_word2vec_export(fasttext, tmp_path):
    from gensim.models import KeyedVectors

    trained, exported = fasttext
    (tmp_path / "words.vec").write_text(exported.to_word2vec(), encoding="utf-8")
    read = KeyedVectors.load_word2vec_format(str(tmp_path / "words.vec"))
    assert read.index_to_key == trained.index_to_key
    np.testing.assert_allclose(read.vectors, trained.vectors, atol=1e-3)


def test_the_onnx_network_agrees_with_pytorch(fasttext):
    from sportello.nlu.neural.training import Trainer

    embedder = Embedder(fasttext[1])
    settings = NetworkSettings(hidden_size=16, epochs=25, learning_rate=0.01)
    trainer = Trainer(EXAMPLES, embedder, settings, "it")
    network = trainer.fit(print)
    served = JointNetwork(embedder.to_files() | trainer.export(network))
    texts = ["parto da Barletta domattina", "x", "我想去北京", "vado a Città di Castello"]
    inputs = [embedder.embed(text, tokenize(text)) for text in texts]
    intents, tags, mask = network(inputs)
    paths = network.crf.decode(tags, mask)
    for number, rows in enumerate(inputs):
        probabilities, emissions = served.scores(rows)
        np.testing.assert_allclose(probabilities, intents[number].softmax(0).tolist(), atol=1e-4)
        np.testing.assert_allclose(emissions, tags[number, : len(rows)].tolist(), atol=1e-3)
        assert served.decoder.best_path(emissions) == paths[number]
    (city,) = served.predict(texts[3], tokenize(texts[3])).entities
    assert (city.start, city.end, city.entity, city.role) == (7, 24, "city", "to")


@given(st.integers(0, 2**32 - 1), st.integers(1, 4))
def test_the_crf_agrees_with_trying_every_path(seed, length):
    random = np.random.default_rng(seed)
    scores, emissions = random.normal(size=(5, 3)), 3 * random.normal(size=(length, 3))
    paths = np.array(list(product(range(3), repeat=length)))
    totals = scores[0, paths[:, 0]] + scores[-1, paths[:, -1]]
    totals += emissions[range(length), paths].sum(1) + scores[1 + paths[:, :-1], paths[:, 1:]].sum(
        1
    )
    expected = np.einsum("p,pnt->nt", np.exp(totals) / np.exp(totals).sum(), np.eye(3)[paths])
    decoder = TagDecoder(scores)
    assert decoder.best_path(emissions) == paths[totals.argmax()].tolist()
    np.testing.assert_allclose(decoder.marginals(emissions), expected)


def test_the_numpy_policy_agrees_with_pytorch_and_remembers():
    from sportello.dialogue.neural.policy import GRUPolicy, fit_policy

    tea, coffee, yes = (Observation("action_listen", each) for each in ("tea", "coffee", "yes"))
    asked = Observation("utter_sure", slots=(("size", "set"),), loop="order")
    taught = [((tea, asked, yes), "serve_tea"), ((coffee, asked, yes), "serve_coffee")]
    trained, network = fit_policy(taught, 8, GruSettings(), print)
    served = GRUPolicy.from_files(trained.to_files(), None)
    for steps in (*dict(taught), (yes, Observation("unseen", "unseen"), tea)):
        expected = network([served.rows(steps)])[0].softmax(0).tolist()
        np.testing.assert_allclose(served.probabilities(steps), expected, atol=1e-5)
    assert [served.actions[served.probabilities(steps).argmax()] for steps, _ in taught] == [
        "serve_tea",
        "serve_coffee",
    ]


def test_the_policy_abstains_rather_than_guess_at_the_unknown_or_stay_silent():
    from sportello.dialogue.neural.policy import fit_policy

    hi, hmm, odd = (Observation("action_listen", each) for each in ("hi", "hmm", "odd"))
    taught = [((hi,), "utter_hi"), ((hmm,), "action_listen")]
    policy, _ = fit_policy(taught, 8, GruSettings(epochs=10), print)
    histories = (
        SimpleNamespace(for_stories=(now,), rejected_action=None) for now in (hi, hmm, odd)
    )
    assert [vote and vote.action for vote in map(policy.vote, histories)] == [
        "utter_hi",
        None,
        None,
    ]
