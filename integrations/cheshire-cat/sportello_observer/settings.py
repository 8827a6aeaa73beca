"""The plugin's form in the Cat's admin panel."""

from cat.mad_hatter.decorators import plugin
from pydantic import BaseModel, Field


class ObserverSettings(BaseModel):
    # Every field needs a default, or the Cat creates no settings file.
    url: str = Field(
        "",
        title="Sportello address",
        description="Such as https://sportello.example.org. Empty turns the plugin off.",
    )
    key: str = Field(
        "", title="Ingest key", description="Made on the Settings page of the monitor."
    )
    send_tool_text: bool = Field(
        False,
        title="Send what tools receive and return",
        description="It may hold personal data. The names of tools are always sent.",
    )


@plugin
def settings_model() -> type[BaseModel]:
    return ObserverSettings
