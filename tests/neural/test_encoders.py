"""Pretrained encoders as the network's embeddings."""

from pathlib import Path

import numpy as np
import pytest

from sportello.core.errors import Problems, SportelloError
from sportello.core.section import Section
from sportello.nlu.joint import Lesson
from sportello.nlu.neural.model import JointNetwork
from sportello.project.examples import Example, NluData
from sportello.text.encoders import ENGLISH_ENCODER, Encoders
from sportello.text.hub import ENGLISH_BASE, find_files
from sportello.text.tokens import tokenize

DATA = NluData((Example("hello there", "greet"), Example("pay my bill", "pay")))


def train(**options):
    lesson = Lesson(
        data=DATA,
        language="en",
        options=Section(data={"hidden_size": 8, "epochs": 10, **options}),
        with_entities=True,
        encoder=None,
        encoders=Encoders(),
        problems=Problems(),
        progress=print,
    )
    return JointNetwork.from_files(JointNetwork.train(lesson).to_files(), Encoders())


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    """A folder with the same model as the English encoder, but as safetensors."""
    from shutil import copy

    paths = find_files(ENGLISH_BASE, Path()).values()
    folder = tmp_path_factory.mktemp("checkpoint")
    for path in paths:
        if path.parent.name != "1_Pooling":
            copy(path, folder)
    return str(folder)


def test_a_checkpoint_and_its_onnx_export_give_the_same_layer(checkpoint):
    text = "please settle my bill in Bari"
    converted, cut = train(encoder=checkpoint), train(encoder=ENGLISH_ENCODER)
    first, second = (each.embedder.embed(text, tokenize(text)) for each in (converted, cut))
    np.testing.assert_allclose(first, second, atol=0.05)
    intents = converted.predict(text, tokenize(text)).intents
    assert intents["pay"] > intents["greet"]
    long = "bill " * 2000
    assert cut.predict(long, tokenize(long)).intents.keys() == {"greet", "pay"}


def test_a_layer_that_does_not_exist_is_refused(checkpoint):
    for name in (checkpoint, ENGLISH_ENCODER):
        with pytest.raises(SportelloError, match=r"S380.* 6 layers"):
            train(encoder=name, encoder_layer=7)
