"""What keeps a server small and quick, without timing it."""

import asyncio
import subprocess
import sys
import threading

import pytest

import sportello
from sportello.nlu.standard.model import StandardModel
from sportello.text.hub import ENGLISH_ENCODER
from tests.support.folders import write_files

FILES = {
    "config.yml": "language: en\n",
    "domain.yml": """
        intents: [greet, bye]
        responses: {utter_greet: [text: Hello], utter_bye: [text: Goodbye]}
    """,
    "data/data.yml": """
        nlu:
          - {intent: greet, examples: [hello, hi, good morning, hey there]}
          - {intent: bye, examples: [bye, goodbye, see you, good night]}
        rules:
          - {rule: greet, steps: [intent: greet, action: utter_greet]}
          - {rule: bye, steps: [intent: bye, action: utter_bye]}
    """,
}

ONE_TURN = """
import asyncio, sys
import sportello.server.launch
from sportello.text.transformer import Transformer

load = Transformer.__init__
Transformer.__init__ = lambda self, name, *rest: print(name) or load(self, name, *rest)
print(asyncio.run(sportello.Assistant.load().handle("anna", "hello there")).reply_text)
print(*sys.modules)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("rules"), FILES)
    sportello.train(folder).save(folder / "models" / "rules.sportello")
    return folder


def test_a_bot_of_rules_loads_neither_the_reader_nor_a_reranker(folder):
    output = subprocess.check_output([sys.executable, "-c", ONE_TURN], cwd=folder, text=True)
    *networks, reply, modules = output.splitlines()
    assert (networks, reply) == ([ENGLISH_ENCODER], "Hello")
    unused = ("sportello.nlu.reader", "sportello.answers.reranker", "chardet", "fastapi", "jinja2")
    assert [name for name in modules.split() if name.startswith(unused)] == []


async def test_turns_that_overlap_are_understood_off_the_loop_and_alike(folder, monkeypatch):
    assistant, predict, threads = sportello.Assistant.load(folder=folder), StandardModel.predict, []
    texts = ["hello there", "see you soon", "hi everyone", "bye for now"]

    def watched(*arguments):
        threads.append(threading.current_thread())
        return predict(*arguments)

    monkeypatch.setattr(StandardModel, "predict", watched)
    alone = [await assistant.handle(f"alone {text}", text) for text in texts]
    assert set(threads) == {threading.main_thread()}
    # A long message is read in a thread, so its turn is still running when the others begin.
    everyone = (assistant.handle(str(n), text) for n, text in enumerate(["hi " * 200, *texts]))
    together = (await asyncio.gather(*everyone))[1:]
    assert threading.main_thread() not in threads[len(texts) :]
    assert [(t.reply_text, t.confidence) for t in together] == [
        (t.reply_text, t.confidence) for t in alone
    ]
