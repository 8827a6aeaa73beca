"""The options of `GRUPolicy` in `policies:`."""

from pydantic import Field

from sportello.dialogue.policies.base import PolicySettings
from sportello.neural.settings import FitSettings


class GruSettings(PolicySettings, FitSettings):
    embedding_size: int = Field(64, gt=0, description="Of each intent, action, slot and form.")
    hidden_size: int = Field(128, gt=0, description="Units of the GRU.")
