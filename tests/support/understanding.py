"""Trains an interpreter from a few lines of text, through the real readers and model files."""

from dataclasses import dataclass
from textwrap import dedent

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.nlu.interpreter import Interpreter
from sportello.nlu.training import train_nlu
from sportello.project.loading import load_project
from sportello.text.encoders import Encoders


@dataclass
class Trained:
    interpreter: Interpreter
    domain: Domain
    problems: Problems

    async def parse(self, text, now=None):
        return await self.interpreter.parse(text, self.domain, now)

    async def intent(self, text):
        return (await self.parse(text))["intent"]["name"]

    async def entities(self, text, *keys):
        found = (await self.parse(text))["entities"]
        return [tuple(each.get(key) for key in ("entity", "value", *keys)) for each in found]


def nlu_file(items):
    """`items` maps an intent's name, or a heading such as `lookup: city`, to its examples."""
    lines = ["nlu:"]
    for heading, examples in items.items():
        kind, _, name = heading.rpartition(": ")
        lines += [f'- {kind or "intent"}: "{name}"', "  examples: |"]
        lines += [f"    - {example}" for example in examples]
    return "\n".join(lines) + "\n"


def train_in(folder, items, config="", domain=None, encoder="none"):
    (folder / "data").mkdir(parents=True, exist_ok=True)
    files = {"config.yml": dedent(config) + (f"\nencoder: {encoder}\n" if encoder else "")}
    if items:
        files["data/nlu.yml"] = nlu_file(items)
    if domain:
        files["domain.yml"] = dedent(domain)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return train_folder(folder)


def train_folder(folder):
    project, encoders, problems = load_project(folder), Encoders(folder), Problems()
    files = train_nlu(project, encoders, problems).to_files()
    loaded = Interpreter.from_files(files, Encoders.from_files(encoders.to_files()))
    return Trained(loaded, project.domain, problems)


TRAVEL = {
    "greet": ["hello", "hello there", "hi", "hi there", "good morning", "hey", "good evening"],
    "weather": [
        "what is the weather in [Rome](city)",
        "will it rain in [Paris](city)",
        "is it sunny in [Oslo](city) today",
        "how is the weather in [Lima](city)",
        "will it rain tomorrow",
        "weather forecast for [Bari](city) please",
        "tell me the weather",
    ],
    "cancel": [
        "cancel my booking",
        "please cancel the ticket",
        "I want to cancel my trip",
        "cancel the reservation please",
        "call off my booking",
        "drop my ticket",
    ],
}
