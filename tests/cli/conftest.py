import pytest

from tests.support.command import sportello
from tests.support.folders import write_files

SHOP = {
    "config.yml": "{language: en, encoder: none}",
    "domain.yml": """
        intents: [greet, ask_hours, order]
        entities: [time]
        actions: [action_order]
        responses:
          utter_greet:
            - text: Buongiorno, 你好!
              buttons:
                - {title: Order a caffè, payload: /order}
                - {title: Hours, payload: /ask_hours}
          utter_hours: [{text: From nine to five.}]
    """,
    "data/nlu.yml": """
        nlu:
          - {intent: greet, examples: "- hello\\n- hi there\\n- good morning"}
          - {intent: ask_hours, examples: "- when are you open\\n- are you open today\\n- hours"}
          - {intent: order, examples: "- one caffè please\\n- I want to order\\n- a coffee"}
    """,
    "data/rules.yml": """
        rules:
          - rule: greet
            steps: [{intent: greet}, {action: utter_greet}]
          - rule: hours
            steps: [{intent: ask_hours}, {action: utter_hours}]
          - rule: order
            steps: [{intent: order}, {action: action_order}]
    """,
}


@pytest.fixture
def shop(tmp_path):
    return write_files(tmp_path / "Caffè di città", SHOP)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("trained") / "Caffè di città", SHOP)
    sportello(folder, "train")
    return folder
