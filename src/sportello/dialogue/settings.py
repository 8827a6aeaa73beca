"""`repair:` in `config.yml`: `true`, or a mapping that switches single repairs off."""

from pydantic import BaseModel, Field

from sportello.core.codes import BAD_SETTING
from sportello.core.errors import Problems
from sportello.core.section import Section


class RepairSettings(BaseModel):
    enabled: bool = Field(True, description="Whether conversations repair themselves at all.")
    correct: bool = Field(True, description="Change an earlier answer.")
    early_answers: bool = Field(True, description="Take answers that were not asked for yet.")
    questions: bool = Field(True, description="Answer a question in a task, then return to it.")
    switch_tasks: bool = Field(True, description="Set a task aside for another.")
    cancel: bool = Field(True, description='Understand "never mind".')
    go_back: bool = Field(True, description='Understand "go back".')
    repeat: bool = Field(True, description='Understand "say that again".')
    explain: bool = Field(True, description='Understand "why do you need that?".')
    skip: bool = Field(True, description='Understand "skip".')
    wait: bool = Field(True, description='Understand "one moment".')
    clarify: bool = Field(True, description="Ask which of two likely intents was meant.")
    offer_person: bool = Field(True, description="Offer a person after repeated misses.")
    fresh_start: bool = Field(True, description="A task done again asks its questions again.")

    misses: int = Field(3, gt=0, description="Misses in a row before a person is offered.")
    confident: float = Field(
        0.75, gt=0, le=1, description="The confidence that interrupts a free-text question."
    )
    yes_intent: str = Field("affirm", description="The intent that means yes.")
    no_intent: str = Field("deny", description="The intent that means no.")


def read_repair_settings(config: Section, problems: Problems | None = None) -> RepairSettings:
    value = config.get("repair", False)
    if isinstance(value, dict):
        return config.child("repair").read(RepairSettings, problems)
    if not isinstance(value, bool):
        message = "repair must be true, false or a mapping of settings."
        raise BAD_SETTING.error(message, config.place("repair"))
    return RepairSettings(enabled=value)
