"""A small assistant for the pages that need a live one."""

FILES = {
    "config.yml": """
language: en
encoder: none
guards: {personal_data: block, output_personal_data: block}
pipeline:
- name: CountVectorsFeaturizer
- name: DIETClassifier
- {name: FallbackClassifier, threshold: 0.8}
""",
    "domain.yml": """
intents: [greet, hours, order, person]
slots:
  cake:
    type: any
    mappings: [{type: from_text, conditions: [{active_loop: order_form, requested_slot: cake}]}]
forms:
  order_form: {required_slots: [cake]}
responses:
  utter_greet: [{text: Hello!, buttons: [{title: Opening hours, payload: /hours}]}]
  utter_hours: [{text: We open at seven.}]
  utter_ask_cake: [{text: "Which cake?"}]
  utter_ordered: [{text: It is ordered.}]
  utter_default: [{text: I did not understand.}]
""",
    "data/data.yml": """
nlu:
- {intent: greet, examples: [hello, hi, hello there, good morning, hi there]}
- {intent: hours, examples: [when do you open, opening hours, are you open, when do you close]}
- {intent: order, examples: [order a cake, I want a cake, can I order, a cake please]}
- {intent: person, examples: [talk to a person, a person please, get me a human, human]}
rules:
- {rule: greet, steps: [{intent: greet}, {action: utter_greet}]}
- {rule: hours, steps: [{intent: hours}, {action: utter_hours}]}
- {rule: person, steps: [{intent: person}, {action: action_handoff}]}
- {rule: fallback, steps: [{intent: nlu_fallback}, {action: utter_default}]}
- {rule: order, steps: [{intent: order}, {action: order_form}, {active_loop: order_form}]}
- rule: ordered
  condition: [{active_loop: order_form}]
  steps: [{action: order_form}, {active_loop: null}, {action: utter_ordered}]
""",
}

SHOP = FILES | {
    "config.yml": FILES["config.yml"] + "repair: true\n",
    "domain.yml": FILES["domain.yml"]
    .replace("person]", "person, ask]\nactions: [action_order]")
    .replace("[cake]", "[cake, email]")
    .replace(
        "forms:",
        """  email:
    type: any
    mappings: [{type: from_text, conditions: [{active_loop: order_form, requested_slot: email}]}]
forms:""",
    )
    + "  utter_ask_email: [{text: Your address}]\n",
    "data/data.yml": FILES["data/data.yml"].replace("utter_ordered", "action_order"),
    "data/ask.yml": """
nlu:
- {intent: ask, examples: [where can I park, is there parking, what does delivery cost]}
rules:
- {rule: ask, steps: [{intent: ask}, {action: action_answer}]}
""",
    "actions.py": """
from pathlib import Path

from sportello import action


@action
def action_order(context):
    Path(__file__).with_name("ordered").touch()
    context.say("It is ordered.")
""",
    "documents/parking.md": "# Where can I park?\n\nYou can park behind the bakery, for free.\n",
    "documents/bread.md": "# Bread\n\nWe bake rye and spelt loaves every morning.\n",
    "tests/conversations.yml": """
conversations:
- conversation: Asking for the hours
  steps: [{user: when do you open today}, {response: utter_hours}]
""",
}
"""The bakery with documents, repair, a test, and an action that leaves a file behind."""


def write_project(folder, files=FILES):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
