"""Trains the entity tagger."""

from sportello.nlu.bio import to_tags
from sportello.nlu.standard.crf import Crf
from sportello.nlu.standard.reading import Reader
from sportello.nlu.standard.tagger import EntityTagger
from sportello.nlu.standard.token_features import describe_tokens
from sportello.project.examples import NluData


def train_tagger(data: NluData, reader: Reader) -> EntityTagger:
    readings = reader.read_examples([example.text for example in data.examples])
    pairs = zip(data.examples, readings, strict=True)
    return EntityTagger(
        Crf.train(
            ((describe_tokens(r, e.intent), to_tags(r.tokens, e.entities)) for e, r in pairs), 60
        )
    )
