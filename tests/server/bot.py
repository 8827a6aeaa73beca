"""The small project that the server's tests talk to."""

TOKEN = "the-owners-token-of-more-than-32-bytes"
TELEGRAM_TOKEN, SLACK_SECRET = "123:telegram-secret", "slack-signing-secret"
META_SECRET, TWILIO_TOKEN = "meta-app-secret", "twilio-auth-token"
TWILIO_WEBHOOK = "https://bot.example/webhooks/twilio/webhook"

GREETING = ["Hello!", "How can I help?"]
LONG_TEXT = " ".join(f"Sentence {number} of the terms 😀." for number in range(400))
LONG_PAYLOAD = '/inform{"drink": "' + "very " * 20 + 'strong tea"}'

_RULES = {
    "greet": "utter_greet",
    "menu": "utter_menu",
    "choose": "utter_choose",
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
          utter_choose: [{{text: Which one, buttons: [{{title: Alarm, payload: /alarm}}]}}]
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
            said = context.metadata
            context.say(said.get("say") or context.text, elements=said.get("elements"))
        """,
}

_OWN_CHANNEL = """
    from starlette.responses import Response

    from sportello.server.channels.base import Channel, ChannelSettings

    class PagerSettings(ChannelSettings):
        url: str

    class Pager(Channel):
        name = "pager"
        Settings = PagerSettings

        async def receive(self, request):
            body = await self.hub.read_json(request)
            await self.hub.accept(self.name, body["from"], body["text"], key=body["id"])
            return Response(status_code=202)

        async def send(self, delivery):
            page = {"recipient_id": delivery.conversation_id, "page": delivery.reply.text}
            await self.hub.caller.post(self.settings.url, page)
    """


def credentials(outside_url):
    text = f"""
        rest:
        facebook: {{secret: unused}}
        callback: {{url: {outside_url}/callback, headers: {{X-Key: ours}}}}
        socketio: {{session_persistence: true, metadata_key: customData}}
        webchat: {{title: Bar <b>Roma</b>, suggestions: [show the menu]}}
        pager.Pager: {{url: {outside_url}/pager}}
        telegram:
          access_token: "{TELEGRAM_TOKEN}"
          verify: barista_bot
          webhook_url: https://bot.example/webhooks/telegram/webhook
          api_url: {outside_url}
        whatsapp:
          phone_number_id: 1065
          access_token: meta-token
          app_secret: {META_SECRET}
          verify_token: open-sesame
          late_template: update
          api_url: {outside_url}/v25.0
        twilio:
          account_sid: AC1
          auth_token: {TWILIO_TOKEN}
          twilio_number: +15550100123
          webhook_url: {TWILIO_WEBHOOK}
          late_template: HX1
          api_url: {outside_url}
        slack:
          slack_token: xoxb-test
          slack_signing_secret: {SLACK_SECRET}
          use_threads: true
          api_url: {outside_url}
        """
    return {"credentials.yml": text, "pager.py": _OWN_CHANNEL}


def say(client, sender, message, **more):
    """The texts of the replies over REST."""
    body = {"sender": sender, "message": message, **more}
    response = client.post("/webhooks/rest/webhook", json=body)
    assert response.status_code == 200, response.text
    return [reply["text"] for reply in response.json() if "text" in reply]
