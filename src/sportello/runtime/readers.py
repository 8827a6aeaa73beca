"""Which readers a project gets: the learned one at training, a language model at the start."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from sportello.core.errors import Problems
from sportello.core.jsontext import Files, JsonObject, dumps
from sportello.core.section import Section
from sportello.dialogue.ensemble import Ensemble
from sportello.dialogue.repertoire import Repertoire
from sportello.dialogue.settings import read_repair_settings
from sportello.languages import base_language
from sportello.outbound.llm import LlmSettings
from sportello.project.model import Config, Project
from sportello.runtime.codes import MODEL_NOT_CALLED
from sportello.text.encoders import Encoders

if TYPE_CHECKING:
    from sportello.dialogue.readers.language_model import LanguageModelReader

EXAMPLES = "examples.json"
_MOST_EXAMPLES = 30

# The base of each provider's OpenAI-compatible API, and the variable that holds its key.
_PROVIDERS: dict[str, tuple[str | None, str | None]] = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "mistral": ("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "groq": ("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "ollama": ("http://127.0.0.1:11434", None),
    **dict.fromkeys(("self-hosted", "vllm", "hosted_vllm"), (None, None)),
}


class ReaderSettings(BaseModel):
    reader: Literal["learned", "none"] | None = Field(
        None,
        description="`none` leaves messages to the intents and the word lists. By default a "
        "project with flows, or with tasks and `repair`, has the learned reader, unless it has "
        "`encoder: none`.",
    )


def learned_reader(project: Project, ensemble: Callable[[], Ensemble], encoders: Encoders) -> Files:
    """The model's part for it, or nothing where it is not wanted."""
    config, domain = project.config, project.domain
    wanted = config.settings.read(ReaderSettings).reader
    repair = read_repair_settings(config.settings)
    has_encoder = str(config.settings.get("encoder", "")).lower() != "none"
    is_default = has_encoder and bool(domain.flows or repair.enabled)
    if wanted == "none" or not (wanted or is_default):
        return {}
    repertoire = Repertoire(ensemble(), repair)
    if not (repertoire.has_stack and repertoire.tasks):
        return {}
    from sportello.nlu.reader.learned import LearnedReader

    by_intent: dict[str, list[str]] = {}
    for example in project.nlu.examples:
        by_intent.setdefault(example.intent, []).append(example.text)
    repertoire.examples = {
        task: [text for intent in intents for text in by_intent.get(intent, ())][:_MOST_EXAMPLES]
        for task, intents in repertoire.opening_intents.items()
    }
    language = next((each for each in config.languages if base_language(each) != "en"), "en")
    reader = LearnedReader.build(language, encoders, repertoire.at_start.values())
    return reader.to_files() | {EXAMPLES: dumps(repertoire.examples)}


def language_model(
    config: Config, endpoints: Section, problems: Problems
) -> "LanguageModelReader | None":
    """`llm:` in `endpoints.yml` comes before the model that a CALM pipeline names."""
    if endpoints.get("llm"):
        if (
            not (wanted := endpoints.child("llm").get("read", config.named_llm))
            or wanted == "never"
        ):
            return None
        settings: LlmSettings | None = endpoints.child("llm").read(LlmSettings)
    else:
        settings = _named(config.named_llm, endpoints, problems) if config.named_llm else None
    if settings is None:
        return None
    from sportello.dialogue.readers.language_model import LanguageModelReader

    return LanguageModelReader(settings)


def _named(named: JsonObject, endpoints: Section, problems: Problems) -> LlmSettings | None:
    if group := named.get("model_group"):
        groups = (each for each in endpoints.get("model_groups") or () if isinstance(each, dict))
        models = next((each.get("models") for each in groups if each.get("id") == group), None)
        named = models[0] if models and isinstance(models[0], dict) else {"provider": group}
    provider = str(named.get("provider") or named.get("type") or "openai")
    model = str(named.get("model") or named.get("model_name") or "default")
    base, variable = _PROVIDERS.get(provider, (None, None))
    url, key = named.get("api_base") or base, named.get("api_key") or os.environ.get(variable or "")
    if str(key).startswith("${"):
        variable, key = str(key).strip("${}"), None
    if provider not in _PROVIDERS or not str(url).startswith(("http://", "https://")):
        cause, fix = (
            "Sportello has no address for it",
            "Name its server under llm: in endpoints.yml.",
        )
    elif variable and not key:
        cause, fix = f"{variable} is not set", "Set it, if the model is to help the reader."
    else:
        url = f"{str(url).rstrip('/').removesuffix('/v1')}/v1" if provider == "ollama" else url
        return LlmSettings.model_validate({"url": url, "model": model, "api_key": key})
    message = f"The language model {model} ({provider}) is never called: {cause}."
    problems.warn(MODEL_NOT_CALLED, message, fix=fix)
    return None
