"""Sentences that Sportello itself says, in the assistant's language."""

from dataclasses import dataclass
from typing import Any

from sportello.core.action import Context
from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.languages import base_language as base_language
from sportello.languages import wording


@dataclass(frozen=True, slots=True)
class Phrase:
    """Its words are in each language's `phrases.toml`, under the name `response`.

    A project rewords it, or translates it, by defining a response of that name.
    """

    response: str
    en: str = ""
    it: str = ""
    zh: str = ""

    def text(self, language: str, /, **values: Any) -> str:
        own = {"it": self.it, "zh": self.zh}.get(base_language(language), self.en)
        return (own or wording(self.response, language)).format(**values)

    def message(
        self, domain: Domain, language: str, buttons: Any = None, /, **values: Any
    ) -> JsonObject:
        """The phrase as an action's message; a response's own buttons replace `buttons`."""
        if variations := domain.responses.get(self.response):
            has_buttons = any(each.content.get("buttons") for each in variations)
            return {
                **values,
                "response": self.response,
                "buttons": None if has_buttons else buttons,
            }
        text = self.text(language, **values)
        return {"text": text, "buttons": buttons, "utter_action": self.response}

    def say(self, context: Context, buttons: Any = None, /, **values: Any) -> None:
        context.messages.append(self.message(context.domain, context.language, buttons, **values))
