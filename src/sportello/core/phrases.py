"""Sentences that Sportello itself says, in the conversation's language."""

from dataclasses import dataclass
from typing import Any

from sportello.core.action import Context
from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.languages import wording


@dataclass(frozen=True, slots=True)
class Phrase:
    """Its words are in each language's `phrases.toml`, under the name `response`.

    A project rewords it, or translates it, by defining a response of that name.
    """

    response: str

    def text(self, language: str, /, **values: Any) -> str:
        return wording(self.response, language).format(**values)

    def worded(self, context: Context, /, **values: str) -> str:
        """For a label, or a part of a message: in the project's words, if it has its own."""
        if not (variations := context.domain.responses.get(self.response)):
            return self.text(context.language, **values)
        text = variations[0].text_in(context.language)
        for name, value in values.items():
            text = text.replace(f"{{{name}}}", value)
        return text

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
