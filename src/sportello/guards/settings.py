"""`guards:` in config.yml."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from sportello.core.jsontext import JsonObject
from sportello.core.record import Record


def _as_mode(value: Any) -> Any:
    return {True: "block", False: "off"}[value] if isinstance(value, bool) else value


Mode = Annotated[Literal["block", "mask", "record", "off"], BeforeValidator(_as_mode)]
Texts = Annotated[
    tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str | int) else v)
]
Kind = Literal["email", "phone", "iban", "card", "codice_fiscale", "resident_id"]


class _Settings(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class GuardEntry(_Settings):
    """One guard: just its mode, or a mapping with `mode` and the guard's own options."""

    model_config = ConfigDict(extra="allow")

    mode: Mode = Field("block", description="`block`, `mask`, `record` or `off`.")

    @property
    def options(self) -> JsonObject:
        return self.model_extra or {}


class CustomEntry(GuardEntry):
    name: str = Field(description="A class path, an entry point, or `classifier`.")


Choice = Annotated[GuardEntry, BeforeValidator(lambda v: v if isinstance(v, dict) else {"mode": v})]
Custom = Annotated[CustomEntry, BeforeValidator(lambda v: {"name": v} if isinstance(v, str) else v)]


class GuardSettings(_Settings):
    message_length: Choice = Field({}, validate_default=True, description="Over-long messages.")
    prompt_injection: Choice = Field(
        {}, validate_default=True, description="Attempts to change or reveal the instructions."
    )
    personal_data: Choice = Field(
        {}, validate_default=True, description="Personal data in a message."
    )
    offensive_input: Choice = Field(
        {}, validate_default=True, description="Insults, slurs, threats and strong swearing."
    )
    output_personal_data: Choice = Field(
        {}, validate_default=True, description="Personal data in an answer."
    )
    output_groundedness: Choice = Field(
        {}, validate_default=True, description="A link, address or number that no source holds."
    )
    custom: tuple[Custom, ...] = Field((), description="The project's guards; they run last.")
    public_contacts: Texts = Field(
        (),
        description="Addresses and numbers that are not personal, besides `answers.contact`. "
        "`@example.edu` stands for a whole domain.",
    )
    store_personal_data: bool = Field(
        False, description="Keep blocked or masked personal data in events and in the log."
    )
    timeout: float = Field(5, gt=0, description="Seconds that an `async` guard may take.")


class LengthOptions(_Settings):
    limit: int = Field(2000, gt=0, description="Characters in a message. `mask` cuts the rest.")


class PatternOptions(_Settings):
    phrases: Texts = Field((), description="More words or phrases to catch.")
    allow: Texts = Field((), description="Words or phrases never to catch.")


class PersonalDataOptions(_Settings):
    kinds: tuple[Kind, ...] = Field(
        ("email", "phone", "iban", "card", "codice_fiscale", "resident_id"),
        description="What counts as personal data.",
    )
    regions: Texts = Field(
        (),
        description="Countries whose phone numbers are recognised without a prefix, such as "
        "`[IT, CH]`. By default, those of the languages named.",
    )


class ClassifierOptions(_Settings):
    model: str = Field(description="A folder with model.onnx, tokenizer.json and config.json.")
    labels: Texts = Field(description="The labels of config.json that count as a hit.")
    verdict: str = Field(max_length=64, description="The verdict, such as `prompt_injection`.")
    threshold: float = Field(0.8, ge=0, le=1, description="The probability that makes a hit.")
    stage: Literal["input", "output"] = Field("input", description="`input` or `output`.")
