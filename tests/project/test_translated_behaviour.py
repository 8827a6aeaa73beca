"""What the readers translate must also behave as it did where it was written."""

import pytest

from sportello.project.loading import load_project
from sportello.runtime.assistant import Assistant
from sportello.runtime.training import train
from tests.support.bots import Chat, build_bot
from tests.support.folders import write_files

POLICIES = "[{name: MemoizationPolicy}, {name: MappingPolicy}, {name: FormPolicy}]"
OLD_BOT = {
    "config.yml": f"encoder: none\npolicies: {POLICIES}",
    "domain.yml": """
        intents:
        - book
        - inform
        - joke: {triggers: utter_joke}
        - login: {triggers: utter_wait}
        - bye: {triggers: utter_bye}
        slots:
          city: {type: unfeaturized}
        forms:
          trip: {city: [{type: from_entity, entity: city}]}
        templates:
          utter_joke: [Ha]
          utter_wait: [Wait]
          utter_welcome: [Welcome]
          utter_bye: [Bye]
          utter_ask_city: [Where?]
          utter_booked: ["To {city}"]
    """,
    "data/stories.md": """
        ## book
        * book
          - trip
          - form{"name": "trip"}
          - form{"name": null}
          - utter_booked
        ## login
        * login
          - utter_wait
          - utter_welcome
        ## a story outranks a trigger
        * joke
          - utter_joke
        * bye
          - utter_joke
    """,
}
KNOWLEDGE = {
    "knowledge/responses/a.yaml": """
        responses: {dalla_regola: [Regola], dal_dialogo: [Dialogo], ciao: [Ciao], boh: [Boh]}
    """,
    "knowledge/rules/a.yaml": """
        rules:
          orari: {default: dalla_regola}
          low_confidence_fallback: {default: boh}
    """,
    "knowledge/intents/a.yaml": "nlu: {intents: [{intent: altro, examples: [altro]}]}",
    "knowledge/conversations/a.yaml": """
        conversations:
          visita:
            steps: [{user: saluto, bot: ciao}, {user: orari, bot: dal_dialogo}]
    """,
}


async def talk(project, messages):
    async with Assistant(train(project), folder=project.folder) as assistant:
        return [await assistant.handle("a", text) for text in messages]


async def replies(project, messages):
    return [turn.reply_text for turn in await talk(project, messages)]


@pytest.mark.parametrize(
    "dialogue",
    [
        {"/joke": "Ha"},
        {"/login": "Wait\n\nWelcome"},
        {"/bye": "Bye"},
        {"/joke": "Ha", "/bye": "Ha"},
        {"/book": "Where?", '/inform{"city": "Bari"}': "To Bari"},
    ],
    ids=" ".join,
)
async def test_triggers_and_stories(load, dialogue):
    assert await replies(load(OLD_BOT), dialogue) == list(dialogue.values())


async def test_a_trigger_inside_a_form_is_followed_by_listening(load):
    turns = await talk(load(OLD_BOT), ["/book", "/joke", '/inform{"city": "Bari"}'])
    assert [turn.reply_text for turn in turns[:2]] == ["Where?", "Ha"]
    assert [turn.active_loop for turn in turns] == ["trip", "trip", None]


@pytest.mark.parametrize(("policy_first", "answer"), [("false", "Regola"), ("true", "Dialogo")])
async def test_a_knowledge_folder_answers_by_rule_or_conversation(load, policy_first, answer):
    project = load(KNOWLEDGE | {"config.yml": f"knowledge: {{policy_first: {policy_first}}}"})
    assert await replies(project, ["/saluto", "/orari", "/altro"]) == ["Ciao", answer, "Boh"]


async def test_end_to_end_steps_become_intents_and_responses(load):
    stories = """
        stories:
        - story: words only
          steps:
          - user: are you open 24/7?
          - bot: Open 24/7, 100%25 of the time.
          - user: hello
          - action: utter_hi
    """
    files = {
        "config.yml": "encoder: none",
        "domain.yml": "intents: [hi]\nresponses: {utter_hi: [{text: Hi}]}",
        "data/nlu.yml": "nlu: [{intent: hi, examples: [hello, hi]}]",
        "data/stories.yml": stories,
    }
    said = await replies(load(files), ["Are you open 24/7?", "hi"])
    assert said == ["Open 24/7, 100%25 of the time.", "Hi"]


TYPED_CASES = {
    "config.yml": "language: it\nencoder: none\n",
    "knowledge/intents/a.yaml": "nlu: {intents: [{intent: orfano, examples: [pizza, una pizza]}]}",
    "knowledge/responses/a.yaml": "responses: {chiedi: ['?'], a: [A], b: [B]}",
    "knowledge/rules/a.yaml": """
        rules:
          scelta: {slots: {OK: {required: true, type: boolean}}, wait: chiedi, cases: {true: a}}
          numero: {slots: {N: {required: true, type: number}}, wait: chiedi, cases: {2.5: b}}
    """,
}


async def test_cases_match_in_the_slots_type_and_no_message_goes_unanswered(tmp_path):
    bot = Chat(build_bot(tmp_path, TYPED_CASES))
    assert await bot.say("/scelta", "sì") == ["A"]
    assert await bot.say("/numero", "7") == ["?"]
    assert await bot.say("2,5") == ["B"]
    assert await bot.say("pizza") == ["Scusa, non ho capito."]


def test_two_stage_options_that_rasa_2_dropped_are_named(tmp_path):
    policy = "{name: TwoStageFallbackPolicy, deny_suggestion_intent_name: deny}"
    write_files(tmp_path, {"config.yml": f"policies: [{policy}]", "domain.yml": "intents: [deny]"})
    [problem] = load_project(tmp_path).problems
    assert "deny_suggestion_intent_name" in problem.message
