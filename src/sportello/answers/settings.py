"""`answers:` and `service_status:` in config.yml; `llm:` and `uptime_kuma:` in endpoints.yml."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, HttpUrl, SecretStr

from sportello.core.record import Record

Status = Literal["up", "down", "pending", "maintenance", "unknown"]
Names = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class _Settings(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class AnswerSettings(_Settings):
    threshold: float | None = Field(
        None,
        ge=0,
        le=1,
        description="The chance of being right from which a passage is the answer. By default "
        "0.67, or what the project's test questions call for.",
    )
    offer_threshold: float | None = Field(
        None,
        ge=0,
        le=1,
        description="The chance that the pages cover the subject above which the closest are "
        "offered; 1 offers none. By default 0.5, or what the test questions call for.",
    )
    contact: str | None = Field(
        None, description="How to reach the help desk; said when there is no answer."
    )
    encoder: str | None = Field(
        None,
        description="A hub name, a folder or `none`. By default the project's `encoder`, "
        "or else MiniLM: English, or multilingual for other or several languages.",
    )
    reranker: str | None = Field(
        None,
        description="A scorer of text pairs that reads doubtful questions again: a hub name, a "
        "folder or `none`. By default MS MARCO's MiniLM. It is not used without an encoder.",
    )


class StatusSettings(_Settings):
    aliases: dict[str, Names] = Field(
        {}, description="For each monitor's name, what people call that service."
    )
    samples: dict[str, Status] = Field(
        {}, description="Statuses to show, labelled as samples, while no Uptime Kuma is set up."
    )


class KumaSettings(_Settings):
    url: HttpUrl = Field(description="The address of Uptime Kuma, with or without `/metrics`.")
    api_key: SecretStr | None = Field(None, description="A key from Settings, API Keys.")
    username: str = Field("", description="With `password`, for a Kuma that has no API key.")
    password: SecretStr | None = Field(None, description="That account's password.")
    timeout: float = Field(5, gt=0, description="Seconds to wait for Kuma.")
    cache_seconds: float = Field(
        30, ge=1, description="Seconds between two requests. Kuma allows 60 a minute in all."
    )
