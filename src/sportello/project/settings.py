"""The settings that the readers use."""

from pydantic import BaseModel, Field


class KnowledgeSettings(BaseModel):
    """`knowledge:` in `config.yml`."""

    confidence_floor: float = Field(
        0.2, ge=0, le=1, description="Below this the intent is `low_confidence_fallback`."
    )
    session_minutes: float = Field(
        60, ge=0, description="Minutes of silence that end a session; 0 means never."
    )
    policy_first: bool = Field(
        False, description="Let a confident dialogue policy speak before an intent's rule."
    )
