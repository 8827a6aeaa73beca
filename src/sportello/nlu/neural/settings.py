"""The options of `JointNetwork` in `pipeline:`."""

from typing import Self

from pydantic import Field, model_validator

from sportello.core.record import Record
from sportello.neural.settings import FitSettings


class FastTextSettings(Record):
    """`fasttext:`"""

    dimensions: int = Field(300, gt=0, description="The length of a word vector.")
    epochs: int = Field(25, gt=0, description="Passes over the text.")
    learning_rate: float = Field(0.1, gt=0, le=1, description="The first step size.")
    skip_gram: bool = Field(True, description="`false` trains a continuous bag of words.")
    window: int = Field(5, gt=0, description="Words of context on each side.")
    min_count: int = Field(1, gt=0, description="Rarer words are known by their subwords only.")
    min_subword: int = Field(2, gt=1, description="Characters in the shortest subword.")
    max_subword: int = Field(5, gt=1, description="Characters in the longest subword.")
    buckets: int = Field(
        100_000, gt=0, description="Rows that subwords are hashed into. Only those used are kept."
    )

    @model_validator(mode="after")
    def _has_subwords(self) -> Self:
        if self.max_subword < self.min_subword:
            raise ValueError("max_subword must be at least min_subword")
        return self


class NetworkSettings(FitSettings):
    encoder: str | None = Field(
        None, description="A pretrained encoder, by hub name or folder, in place of FastText."
    )
    encoder_layer: int = Field(
        4, ge=0, description="The layer of the encoder that is read; 0 is the last."
    )
    fasttext: FastTextSettings = Field(FastTextSettings(), description="The word vectors.")
    hidden_size: int = Field(256, gt=0, description="Units of the GRU in each direction.")
    word_dropout: float = Field(
        0.1, ge=0, lt=1, description="The share of words hidden in training, as if unknown."
    )
    entity_weight: float = Field(1, ge=0, description="The loss on entities, to that on intents.")
    held_out: float = Field(
        0.1, ge=0, le=0.5, description="The share of examples that early stopping is judged on."
    )
    final_epochs: int = Field(
        10, ge=0, description="Epochs on all the examples, held-out ones too, after stopping."
    )
    augment: bool = Field(False, description="Vary the examples of intents with few or short ones.")
    augment_to: int = Field(20, gt=0, description="The number of examples that counts as enough.")
