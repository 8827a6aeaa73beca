"""Sentences that Sportello itself says, in the assistant's language."""

from dataclasses import dataclass
from typing import Any

from sportello.core.action import Context


def base_language(language: str) -> str:
    """`zh` for `zh-CN`, `zh_Hans` or `ZH`."""
    return language.replace("_", "-").split("-")[0].lower()


@dataclass(frozen=True, slots=True)
class Phrase:
    """A project rewords it, or translates it, by defining a response named `response`."""

    response: str
    en: str
    it: str
    zh: str

    def text(self, language: str, /, **values: Any) -> str:
        template = {"it": self.it, "zh": self.zh}.get(base_language(language), self.en)
        return template.format(**values)

    def say(self, context: Context, buttons: Any = None, /, **values: Any) -> None:
        if variations := context.domain.responses.get(self.response):
            has_own_buttons = any(each.content.get("buttons") for each in variations)
            context.respond(self.response, **values, buttons=None if has_own_buttons else buttons)
        else:
            text = self.text(context.language, **values)
            context.say(text, buttons=buttons, utter_action=self.response)
