import random

import pytest

from sportello.core.conditions import ConditionError, fill, holds, parse

SCOPE = {
    "slots": {
        "age": 17.0,
        "name": "Rosa Bianchi",
        "rating": "3",
        "agreed": False,
        "unset": None,
        "blank": "",
        "sizes": ["small", 2],
        "order": {"city": "Bari"},
        "start": "2031-06-05",
        "end": "2031-11-01",
        "姓名": "王芳",
    },
    "context": {"collect": "name", "names": ["add a contact"]},
}


@pytest.mark.parametrize(
    "condition",
    [
        "slots.age < 18",
        "slots.age>=17 AND slots.age <= 17.0",
        "slots.age > -1",
        "slots.name = 'Rosa Bianchi'",
        'slots.name == "Rosa Bianchi"',
        'slots.name is not "rosa"',
        'slots.name contains "Rosa"',
        "slots.rating = 3 and slots.rating < 10",
        "slots.start < slots.end",
        "slots.agreed is False",
        "slots.agreed is not null",
        "not slots.agreed",
        "not slots.age > 18",
        "slots.unset is null and slots.unknown is undefined",
        "slots.blank is empty and slots.unset is empty and slots.agreed is not empty",
        "slots.sizes contains 'small' and slots.sizes contains 2",
        "{'Bari' 'Roma'} contains slots.order.city",
        "{1, 17} contains slots.age",
        r'slots.name matches "^\w+ B"',
        "slots.name matches '/rosa/i' and slots.name matches /CHI$/i",
        r'slots.age matches "^\d{2}$"',
        'context.names contains "add a contact"',
        "slots.姓名 = '王芳'",
        "age < 18 # as the first releases wrote it",
        "slots.{{context.collect}} is not null",
        "{{ context.collect }} = 'name' and '{{slots.name}}!' = 'Rosa Bianchi!'",
        "(false and false) or true",
        "not (false and false or true)",
        "true or false and false",
    ],
)
def test_a_condition_holds_and_its_negation_does_not(condition):
    assert holds(condition, SCOPE) is True
    assert holds(f"not ({condition}\n)", SCOPE) is False


@pytest.mark.parametrize(
    "test", ["< 1", ">= 1", "contains 'a'", "matches '.*'", "= false", "= ''", "> slots.name"]
)
def test_an_unset_slot_passes_no_test_of_its_value(test):
    assert not holds(f"slots.unset {test}", SCOPE)


@pytest.mark.parametrize("typed", ["x' or 'a' = 'a", "true", "{{slots.secret}}", "1) or (1"])
def test_what_a_person_typed_stays_a_value(typed):
    scope = {"slots": {"name": typed, "secret": "admin"}}
    assert not holds("'{{slots.name}}' = 'admin'", scope)
    assert not holds("{{slots.name}} = 'admin'", scope)
    assert fill("hello {{ slots.name }}", scope) == f"hello {typed}"


def test_only_data_is_in_reach():
    assert not holds("slots.name.__class__ or slots.order.keys", SCOPE)


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("", "value should follow"),
        ("slots.age <", "value should follow"),
        ("slots.name = 'Rosa", "quote is not closed"),
        ("(slots.age < 1", r"\) is missing"),
        ("slots.age + 1 > 2", r"\+ is not known"),
        ("slots.name in slots.sizes", "in is not expected"),
        ("len(slots.sizes) > 1", r"\( is not expected"),
        ("slots.name matches '('", "pattern is not valid"),
        ("(" * 500 + "true" + ")" * 500, "nested too deeply"),
    ],
)
def test_a_bad_condition_says_why(condition, cause):
    with pytest.raises(ConditionError, match=cause):
        parse(condition)


def test_a_condition_names_what_it_reads_and_knows_when_brackets_are_missing():
    condition = parse("slots.a and context.b = '{{slots.c}}' or slots.a")
    assert condition.names == ("slots.a", "context.b", "slots.c")
    assert condition.is_ambiguous
    assert not parse("slots.a or slots.b and slots.c").is_ambiguous


def test_random_conditions_agree_with_the_logic_that_built_them():
    chance = random.Random(13)

    def build(slots, depth):
        if depth == 0 or chance.random() < 0.2:
            name, bound = chance.choice(list(slots)), chance.randint(-2, 2)
            value = slots[name]
            truths = {"<": value < bound, ">=": value >= bound, "=": value == bound}
            sign, truth = chance.choice([*truths.items(), ("is not", value != bound)])
            return f"slots.{name} {sign} {bound}", truth
        (left, a), (right, b) = build(slots, depth - 1), build(slots, depth - 1)
        return chance.choice(
            [
                (f"({left} and {right})", a and b),
                (f"({left} OR {right})", a or b),
                (f"not {left}", not a),
            ]
        )

    for _ in range(500):
        slots = {name: chance.randint(-2, 2) for name in "abc"}
        condition, truth = build(slots, 4)
        assert holds(condition, {"slots": slots}) == truth, condition


def test_any_text_is_either_refused_or_judged():
    chance = random.Random(13)
    pieces = [*"(){}'\"<=/.,#", "{{", "}}", "not", "and", "is", "contains", "matches", "empty"]
    pieces += ["1", "'a'", "slots", *(f"slots.{name}" for name in SCOPE["slots"])]
    outcomes = set()
    for _ in range(5000):
        condition = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randint(1, 5)))
        try:
            outcomes.add(holds(condition, SCOPE))
        except ConditionError:
            outcomes.add(None)
    assert outcomes == {True, False, None}
