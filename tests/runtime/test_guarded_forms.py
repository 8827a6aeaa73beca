from tests.support.bots import Chat, build_bot

FILES = {
    "config.yml": "{encoder: none, guards: true, repair: true}",
    "domain.yml": """
        intents: [start, inform]
        entities: [email]
        slots:
          email: {type: text, mappings: [{type: from_entity, entity: email}]}
        forms:
          contact_form: {required_slots: [email], confirm: true}
        responses:
          utter_ask_email: [{text: "Your address?"}]
    """,
    "data/rules.yml": """
        rules:
          - rule: start
            steps: [{intent: start}, {action: contact_form}, {active_loop: contact_form}]
    """,
}


async def test_an_address_can_be_corrected_at_the_read_back_and_is_blocked_after_it(tmp_path):
    chat = Chat(build_bot(tmp_path, FILES))
    await chat.say("/start", '/inform{"email": "a@example.org"}')
    await chat.say('/inform{"email": "b@example.org"}')
    assert (chat.turn.input_verdict, chat.turn.slots["email"]) == (None, "b@example.org")
    await chat.say("card 4111111111111111")
    assert chat.turn.input_verdict == "personal_data"
    await chat.say("/affirm", "c@example.org")
    assert chat.turn.input_verdict == "personal_data"
