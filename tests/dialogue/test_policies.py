"""Rules, stories and the learned policy, on bots of our own."""

import pytest

from sportello.core.errors import SportelloError
from sportello.project.loading import load_project
from sportello.runtime.checks import check_project
from tests.support.bots import Chat, actions_of, build_bot
from tests.support.folders import write_files

DOMAIN = """
    intents: [greet, ask, yes, no, joke, order, set]
    entities: [credit, answer]
    slots:
      credit:
        type: float
        max_value: 10
        mappings: [{type: from_entity, entity: credit}]
      answer:
        type: categorical
        values: [yes, no]
        mappings: [{type: from_entity, entity: answer}]
    responses:
      utter_hello: [text: hello]
      utter_a: [text: a]
      utter_b: [text: b]
      utter_c: [text: c]
      utter_joke: [text: joke]
      utter_default: [text: pardon]
"""
STORIES = """
    stories:
      - story: offer
        steps: [intent: greet, action: utter_hello, checkpoint: offered]
      - story: accept
        steps: [checkpoint: offered, or: [intent: yes, intent: order], action: utter_a]
      - story: refuse
        steps: [checkpoint: offered, intent: no, action: utter_b]
"""
JOKES = "rules: [{rule: joke, steps: [intent: joke, action: utter_joke]}]"
SET = "{rule: set, steps: [intent: set, action: utter_c]}"


def chat(tmp_path, policies=None, **data):
    files = {"domain.yml": DOMAIN} | {f"data/{name}.yml": text for name, text in data.items()}
    if policies:
        files["config.yml"] = f"policies: [{', '.join(f'name: {name}' for name in policies)}]"
    return Chat(build_bot(tmp_path, files))


def conditional(slot, value, response):
    condition = f"[slot_was_set: [{slot}: {value}]]"
    return f"{{rule: {response}, condition: {condition}, steps: [intent: ask, action: {response}]}}"


async def test_a_float_at_zero_is_not_unset(tmp_path):
    rules = (conditional("credit", 0, "utter_a"), conditional("credit", "null", "utter_b"), SET)
    bot = chat(tmp_path, rules=f"rules: [{', '.join(rules)}]")
    assert await bot.say("/ask") == ["b"]
    assert await bot.say('/set{"credit": 0}', "/ask") == ["a"]


async def test_yes_and_no_stay_text(tmp_path):
    rules = (conditional("answer", "no", "utter_a"), conditional("answer", "yes", "utter_b"), SET)
    bot = chat(tmp_path, rules=f"rules: [{', '.join(rules)}]")
    assert await bot.say('/set{"answer": "no"}', "/ask") == ["a"]


@pytest.mark.parametrize(("answer", "reply"), [("/yes", "a"), ("/order", "a"), ("/no", "b")])
async def test_a_rule_interrupts_a_story_without_derailing_it(tmp_path, answer, reply):
    bot = chat(tmp_path, ["MemoizationPolicy", "RulePolicy"], stories=STORIES, rules=JOKES)
    assert await bot.say("/greet", "/joke", answer) == [reply]
    decision = next(step for step in bot.turn.steps if step.kind == "decide")
    assert decision.detail["winner"] == "MemoizationPolicy"
    assert decision.place.startswith("data/stories.yml:")


@pytest.mark.parametrize(
    ("policy", "reply"),
    [("MemoizationPolicy", "pardon"), ("AugmentedMemoizationPolicy", "a"), ("TEDPolicy", "a")],
)
async def test_only_some_policies_go_past_the_written_history(tmp_path, policy, reply):
    bot = chat(tmp_path, [policy, "RulePolicy"], stories=STORIES)
    assert await bot.say("/greet", "/no", "/greet", "/yes") == [reply]


async def test_the_learned_policy_leaves_an_unknown_intent_to_the_fallback(tmp_path):
    bot = chat(tmp_path, stories=STORIES)
    assert await bot.say("/greet", '/ask{"credit": 3}') == ["pardon"]
    assert actions_of(bot.turn) == ["action_default_fallback"]
    assert bot.turn.fell_back
    assert "credit" not in bot.turn.slots


def test_contradicting_rules_name_both_places(tmp_path):
    rules = """
        rules:
          - {rule: one, steps: [intent: ask, action: utter_a]}
          - {rule: two, steps: [intent: ask, action: utter_b]}
    """
    with pytest.raises(SportelloError, match=r'rules.yml:3 .*"two".*"one" \(data/rules.yml:2\)'):
        chat(tmp_path, rules=rules)


def test_validation_finds_contradicted_and_conflicting_stories(tmp_path):
    stories = """
        stories:
          - {story: dry, steps: [intent: joke, action: utter_a]}
          - {story: left, steps: [intent: ask, action: utter_a]}
          - {story: right, steps: [intent: ask, action: utter_b]}
    """
    files = {"domain.yml": DOMAIN, "data/stories.yml": stories, "data/rules.yml": JOKES}
    problems = check_project(load_project(write_files(tmp_path, files)))
    assert {each.code for each in problems.errors} == {"S401"}
    assert "S402" in {each.code for each in problems.warnings}


async def test_an_unknown_policy_is_left_out_with_a_warning(tmp_path):
    bot = chat(tmp_path, ["addons.Missing", "RulePolicy"], rules=JOKES)
    assert await bot.say("/joke") == ["joke"]
    assert "S404" in {each.code for each in check_project(load_project(tmp_path)).warnings}


async def test_checkpoints_in_a_cycle_end(tmp_path):
    stories = """
        stories:
          - {story: start, steps: [intent: greet, action: utter_hello, checkpoint: menu]}
          - {story: again, steps: [checkpoint: menu, intent: no, action: utter_b, checkpoint: menu]}
          - {story: end, steps: [checkpoint: menu, intent: yes, action: utter_a]}
    """
    assert await chat(tmp_path, stories=stories).say("/greet", *["/no"] * 5, "/yes") == ["a"]


async def test_a_patched_copy_of_rasas_policy_is_replaced_by_ours(tmp_path):
    bot = chat(tmp_path, ["addons.PatchedRulePolicy"], rules=JOKES)
    assert await bot.say("/joke") == ["joke"]
    [warning] = [e for e in check_project(load_project(tmp_path)).warnings if e.code == "S404"]
    assert "is replaced by RulePolicy" in warning.message


async def test_the_learned_policy_remembers_how_a_long_story_began(tmp_path):
    middle = "intent: joke, action: utter_joke, " * 5
    story = "{{story: {0}, steps: [intent: {0}, action: utter_c, {1}intent: yes, action: {2}]}}"
    both = (story.format("ask", middle, "utter_a"), story.format("order", middle, "utter_b"))
    bot = chat(tmp_path, ["TEDPolicy", "RulePolicy"], stories=f"stories: [{', '.join(both)}]")
    assert await bot.say("/ask", *["/joke"] * 5, "/yes") == ["a"]
    assert await bot.say("/restart", "/order", *["/joke"] * 5, "/yes") == ["b"]


async def test_a_stray_yes_does_not_end_a_form(tmp_path):
    form = """
    forms: {form: {required_slots: [credit]}}
    """
    stories = """
        stories:
          - {story: a, steps: [intent: greet, action: utter_hello, intent: yes, action: utter_a]}
          - {story: b, steps: [intent: joke, action: utter_joke, intent: yes, action: utter_b]}
          - {story: form, steps: [intent: order, action: form, active_loop: form]}
    """
    files = {"domain.yml": DOMAIN + form, "data/stories.yml": stories}
    bot = Chat(build_bot(tmp_path, files))
    assert await bot.say("/order", "/yes") == ["pardon"]


async def test_a_rule_that_does_not_wait_does_not_replay_an_older_message(tmp_path):
    rules = """
        rules:
          - {rule: joke, wait_for_user_input: false, steps: [intent: joke, action: utter_joke]}
    """
    policies = ["AugmentedMemoizationPolicy", "RulePolicy"]
    bot = chat(tmp_path, policies, stories=STORIES, rules=rules)
    assert await bot.say("/greet", "/joke") == ["joke", "pardon"]
