"""Where each settings model is written. A test fails for a model that is missing here."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from sportello.actions.settings import ActionEndpoint, NominatimSettings, ToolSettings
from sportello.answers.settings import AnswerSettings, KumaSettings, StatusSettings
from sportello.core.limits import Limits
from sportello.dialogue.neural.policy import GruSettings
from sportello.dialogue.policies.base import PolicySettings
from sportello.dialogue.policies.rules import RuleSettings
from sportello.dialogue.settings import RepairSettings
from sportello.guards import settings as guards
from sportello.monitor.settings import MonitorSettings
from sportello.nlu import settings as nlu
from sportello.nlu.neural.settings import FastTextSettings, NetworkSettings
from sportello.nlu.settings import ValueSettings
from sportello.outbound.llm import LlmSettings
from sportello.project.knowledge.reader import KnowledgeSettings
from sportello.runtime.accounts import AccountSettings
from sportello.runtime.handover import HandoverSettings, WebhookSettings
from sportello.runtime.readers import ReaderSettings
from sportello.server.channels.loading import BUILT_IN as CHANNELS
from sportello.server.settings import ServerSettings
from sportello.server.signed_in import IdentitySettings
from sportello.store.settings import StoreSettings

CONFIG, ENDPOINTS, CREDENTIALS = "config.yml", "endpoints.yml", "credentials.yml"
VARIABLES = "Environment variables"


class Group(NamedTuple):
    file: str
    path: str
    """Keys from the top of the file. In a list, an entry goes by its `name`; `*` is any name."""
    model: type[BaseModel]
    note: str = ""
    shown_above: type[BaseModel] | None = None
    """A base whose settings an earlier group lists."""

    def fields(self) -> Iterator[tuple[str, FieldInfo]]:
        inherited = self.shown_above.model_fields if self.shown_above else {}
        for name, field in self.model.model_fields.items():
            if name not in inherited:
                yield field.alias or name, field


GROUPS = (
    Group(CONFIG, "", nlu.UnderstandingSettings, "Beside Rasa's `language` and `assistant_id`."),
    Group(CONFIG, "", ReaderSettings),
    Group(CONFIG, "pipeline.FallbackClassifier", nlu.FallbackSettings),
    Group(CONFIG, "pipeline.RegexEntityExtractor", nlu.PatternSettings),
    Group(CONFIG, "pipeline.KeywordIntentClassifier", nlu.KeywordSettings),
    Group(CONFIG, "pipeline.DucklingEntityExtractor", ValueSettings),
    Group(CONFIG, "pipeline.JointNetwork", NetworkSettings, "Training needs the `neural` extra."),
    Group(CONFIG, "pipeline.JointNetwork.fasttext", FastTextSettings),
    Group(CONFIG, "policies.*", PolicySettings, "Every policy takes these."),
    Group(CONFIG, "policies.RulePolicy", RuleSettings, shown_above=PolicySettings),
    Group(
        CONFIG,
        "policies.GRUPolicy",
        GruSettings,
        "Training needs the `neural` extra.",
        shown_above=PolicySettings,
    ),
    Group(CONFIG, "repair", RepairSettings, "Off without the key. `true` takes these defaults."),
    Group(CONFIG, "handoff", HandoverSettings),
    Group(CONFIG, "knowledge", KnowledgeSettings),
    Group(CONFIG, "answers", AnswerSettings),
    Group(CONFIG, "service_status", StatusSettings),
    Group(CONFIG, "guards", guards.GuardSettings, "Off without the key. `true` turns all on."),
    Group(CONFIG, "guards.*", guards.GuardEntry, "A guard is given its mode alone, or a mapping."),
    Group(CONFIG, "guards.message_length", guards.LengthOptions),
    Group(CONFIG, "guards.prompt_injection", guards.PatternOptions),
    Group(CONFIG, "guards.offensive_input", guards.PatternOptions),
    Group(CONFIG, "guards.personal_data", guards.PersonalDataOptions),
    Group(CONFIG, "guards.output_personal_data", guards.PersonalDataOptions),
    Group(CONFIG, "guards.custom.*", guards.CustomEntry),
    Group(CONFIG, "guards.custom.classifier", guards.ClassifierOptions),
    Group(ENDPOINTS, "action_endpoint", ActionEndpoint),
    Group(ENDPOINTS, "tools.*", ToolSettings, "Under the name of an action."),
    Group(ENDPOINTS, "nominatim", NominatimSettings),
    Group(ENDPOINTS, "llm", LlmSettings),
    Group(ENDPOINTS, "uptime_kuma", KumaSettings),
    Group(ENDPOINTS, "handoff", WebhookSettings),
    Group(
        ENDPOINTS,
        "store",
        StoreSettings,
        "Each is also a variable, which wins: `database` is `SPORTELLO_DATABASE`, and so on.",
    ),
    *(
        Group(CREDENTIALS, name, settings)
        for name, path in CHANNELS.items()
        if (settings := resolve_name(path).Settings).model_fields
    ),
    Group(CREDENTIALS, "webchat.identity", IdentitySettings),
    Group(VARIABLES, "Server", ServerSettings, "A flag of `sportello run` wins over its variable."),
    Group(VARIABLES, "Accounts", AccountSettings),
    Group(VARIABLES, "Limits", Limits),
    Group(VARIABLES, "Monitor", MonitorSettings, "These win over the monitor's Settings page."),
)
