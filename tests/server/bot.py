"""The small project that the server's tests talk to."""

LONG_TEXT = " ".join(f"Sentence {number} of the terms 😀." for number in range(400))
LONG_PAYLOAD = '/inform{"drink": "' + "very " * 20 + 'strong tea"}'

_RULES = {
    "greet": "utter_greet",
    "menu": "utter_menu",
    "terms": "utter_terms",
    "inform": "utter_drink",
    "alarm": "utter_alarm",
    "remind": "action_remind",
    "slow": "action_slow",
    "echo": "action_echo",
    "human": "action_handoff",
}

FILES = {
    "config.yml": "language: en\nencoder: none\n",
    "domain.yml": f"""
        version: "3.1"
        intents: [{", ".join(_RULES)}]
        entities: [drink]
        slots:
          drink:
            type: text
            influence_conversation: false
            mappings: [{{type: from_entity, entity: drink}}]
        actions: [action_remind, action_slow, action_echo]
        responses:
          utter_greet: [text: "Hello!\\n\\nHow can I help?"]
          utter_drink: [text: "One {{drink}}, coming up."]
          utter_alarm: [text: "Time is up."]
          utter_terms: [text: "{LONG_TEXT}"]
          utter_menu:
            - text: "What would you like?"
              image: "/chat/static/icon.svg"
              buttons:
                - {{title: Coffee, payload: '/inform{{{{"drink": "coffee"}}}}'}}
                - {{title: Tea, payload: '{LONG_PAYLOAD.replace("{", "{{").replace("}", "}}")}'}}
        """,
    "data/nlu.yml": """
        version: "3.1"
        nlu:
          - {intent: greet, examples: "- hello\\n- hi there\\n- good morning"}
          - {intent: menu, examples: "- show the menu\\n- what drinks are there"}
          - {intent: remind, examples: "- remind me\\n- set a timer"}
          - {intent: echo, examples: "- echo this\\n- echo that\\n- echo"}
        """,
    "data/rules.yml": 'version: "3.1"\nrules:\n'
    + "".join(
        f"- {{rule: {intent}, steps: [intent: {intent}, action: {action}]}}\n"
        for intent, action in _RULES.items()
    ),
    "actions/actions.py": """
        import asyncio
        from datetime import UTC, datetime, timedelta
        from pathlib import Path

        from sportello.actions.native import action
        from sportello.core.events import ReminderScheduled

        @action
        async def action_remind(context):
            due = datetime.now(UTC) + timedelta(seconds=0.5)
            context.emit(ReminderScheduled("alarm", due.isoformat(), kill_on_user_msg=False))
            context.say("I will.")

        @action
        async def action_slow(context):
            Path(f"started-{context.conversation_id}").touch()
            await asyncio.sleep(1)
            context.say("Done at last.")

        @action
        async def action_echo(context):
            context.say(context.metadata.get("say") or context.text)
        """,
}
