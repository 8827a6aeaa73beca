"""The options of every network's training."""

from typing import Literal

from pydantic import Field

from sportello.core.record import Record

REPORT_EVERY = 5
"""Epochs between two lines of progress."""


class FitSettings(Record):
    epochs: int = Field(60, gt=0, description="The most passes over the examples.")
    patience: int = Field(10, gt=0, description="Epochs without improvement that end training.")
    batch_size: int = Field(32, gt=0, description="Examples in a step; fewer in a small project.")
    learning_rate: float = Field(0.002, gt=0, description="Adam's step size.")
    dropout: float = Field(0.3, ge=0, lt=1, description="The share of units dropped in training.")
    random_seed: int = Field(0, ge=0, lt=2**32, description="The same seed gives the same model.")
    device: Literal["auto", "cpu"] = Field("auto", description="`auto` uses a GPU if there is one.")
