import sys

import pytest
from typer.testing import CliRunner

from sportello.cli import app
from tests.support.folders import write_files

BOT = {
    "config.yml": "language: en\nencoder: none",
    "domain.yml": """
        version: "3.1"
        intents: [greet, order, inform]
        entities: [drink]
        slots:
          drink: {type: any, mappings: [{type: from_entity, entity: drink}]}
        forms:
          order_form: {required_slots: [drink]}
        responses:
          utter_greet: [{text: Hello there}]
          utter_ask_drink: [{text: Which drink?}]
          utter_done: [{text: "One {drink}, coming up."}]
    """,
    "data/nlu.yml": """
        nlu:
        - intent: greet
          examples: [hello, hello there, hello again, hi there, hi hello, well hello]
        - intent: order
          examples: [I want to order, order a drink, let me order, can I order, order now, an order]
        - intent: inform
          examples: ["[tea](drink) please", "[cola](drink) please", "[milk](drink) please"]
    """,
    "data/rules.yml": """
        rules:
        - rule: greet
          steps: [{intent: greet}, {action: utter_greet}]
        - rule: start
          steps: [{intent: order}, {action: order_form}, {active_loop: order_form}]
        - rule: submit
          condition: [{active_loop: order_form}]
          steps: [{action: order_form}, {active_loop: null}, {action: utter_done}]
    """,
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in a small bot's folder, after adding the given files."""
    monkeypatch.chdir(write_files(tmp_path, BOT))
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(command, files=None):
        write_files(tmp_path, files or {})
        return CliRunner().invoke(app, command.split(), catch_exceptions=False)

    return run
