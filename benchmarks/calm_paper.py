"""Runs the 71 test conversations of the CALM paper (Bocklisch et al., 2024) on its own bot.

    python benchmarks/calm_paper.py FOLDER [--readers scripted,own] [--show-failures] [--clinc FILE]

FOLDER is a checkout of github.com/RasaHQ/tod-in-context-learning, which is left as it is. With
`scripted`, each message's commands come from cases/calm_paper.yml, so the dialogue alone is
tested. With `own`, Sportello reads the words. `--clinc` takes CLINC150's sentences, as JSON lines
with `text` and `intent`, to count wrong small talk. docs/flows.md has the figures.
"""

import argparse
import asyncio
import contextlib
import json
import logging
import os
import re
import shutil
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import yaml

import sportello
from sportello.core.commands import parse_command
from sportello.core.errors import Problems
from sportello.runtime.evaluation.conversations import PlayedConversation
from sportello.runtime.evaluation.expectations import Conversation
from sportello.runtime.evaluation.suite import Suite

COMMANDS = Path(__file__).parent / "cases" / "calm_paper.yml"
PUBLISHED = datetime(2024, 2, 19, 10)
"""The tests take 2027 for the future."""

HELPERS = """
import json
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from sportello.values.parser import find_values


def read_json_file(path):
    return json.loads(Path(path).read_bytes())


def write_json_to_file(path, data):
    Path(path).write_text(json.dumps(data))


class Message:
    build = staticmethod(lambda text: SimpleNamespace(data={"text": text}))


class DucklingEntityExtractor:
    get_default_config = dict

    def __init__(self, config):
        self.dimensions = config["dimensions"]

    def process(self, messages):
        for data in (each.data for each in messages):
            data["entities"] = find_values(
                data["text"], locale="en_US", now=datetime.now(), dimensions=self.dimensions
            )
"""


def without_rasa(bot: Path) -> None:
    """Has the actions run in this process, with stand-ins for what they import from `rasa`."""
    for path in bot.glob("actions/*.py"):
        code = path.read_text(encoding="utf-8")
        code = re.sub(r"^from rasa\.\S+ import", "from rasa_helpers import", code, flags=re.M)
        path.write_text(code, encoding="utf-8")
    (bot / "rasa_helpers.py").write_text(HELPERS, encoding="utf-8")
    (bot / "endpoints.yml").write_text("action_endpoint: {actions_module: actions}\n")


def scripted(cases: list[Conversation]) -> Iterator[Conversation]:
    written, seen = yaml.safe_load(COMMANDS.read_bytes()), Counter[str]()
    for case in cases:
        file = Path(case.place.file if case.place else "").stem
        seen[file] += 1
        lines = written[file if seen[file] == 1 else f"{file} {seen[file]}"]
        opening, *messages = case.exchanges
        messages = [
            replace(each, commands=tuple(map(parse_command, line.split(";"))))
            for each, line in zip(messages, lines, strict=True)
        ]
        yield replace(case, exchanges=[opening, *messages])


def failure(played: PlayedConversation) -> Iterator[str]:
    yield f"{played.conversation.place} {played.conversation.name}"
    for each in played.exchanges[1:]:
        yield f"  > {each.exchange.text}\n    {' '.join(each.turn.reply_text.split())}"
    yield from (f"  expected {each.expected}, found {each.found}" for each in played.faults)


def small_talk(model: sportello.Model, sentences: Path) -> str:
    rows = [json.loads(line) for line in sentences.read_bytes().splitlines()]
    fitting = {"greeting": "utter_greet", "goodbye": "utter_goodbye"}
    pairs = [(fitting.get(row["intent"]), model.intentless.closest(row["text"])) for row in rows]
    right = sum(said == wanted for wanted, said in pairs if wanted)
    wrong = sum(said != wanted for wanted, said in pairs if said)
    due = sum(row["intent"] in fitting for row in rows)
    return f"small talk: {right} of {due} answered, and {wrong} wrong answers in {len(rows)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--readers", default="scripted,own")
    parser.add_argument("--show-failures", action="store_true")
    parser.add_argument("--clinc", type=lambda path: Path(path).resolve())
    options = parser.parse_args()
    source = options.folder.resolve()
    logging.getLogger("actions").setLevel(logging.CRITICAL)  # They log each lookup as an error.
    os.environ.pop("OPENAI_API_KEY", None)  # With it, the bot's config would have GPT-4 help.
    warnings.filterwarnings("ignore", module="pydantic")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        tempfile.tempdir, bot, problems = scratch, Path(), Problems()
        shutil.copytree(source / "version_1", bot, dirs_exist_ok=True)
        shutil.copytree(source / "e2e_tests", "tests")
        without_rasa(bot)
        model = sportello.train(bot)
        cases = Suite.find(bot, (), model.domain, problems, PUBLISHED).cases
        problems.raise_errors()
        if options.clinc:
            print(small_talk(model, options.clinc))
        for reader in options.readers.split(","):
            suite = Suite(cases=list(scripted(cases)) if reader == "scripted" else cases)
            played = asyncio.run(suite.run(model, bot, None, problems)).cases
            failed = [each for each in played if each.faults]
            for each in failed if options.show_failures else ():
                print("\n".join(failure(each)))
            print(f"{reader}: {len(failed)} failed, {len(played) - len(failed)} passed")


if __name__ == "__main__":
    main()
