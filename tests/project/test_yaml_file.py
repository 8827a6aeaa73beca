import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.core.errors import Problems, SportelloError
from sportello.project.nodes import plain
from sportello.project.yaml_file import parse_yaml


def parse(text, problems=None):
    return parse_yaml(text, "f.yml", Problems() if problems is None else problems)


def refusal(text):
    with pytest.raises(SportelloError) as caught:
        parse(text)
    return caught.value.problems[0]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[(word, word) for word in ("yes", "no", "on", "off", "16:9", "2026-03-18", "1_000", "=")],
        *[("true", True), ("False", False), ("~", None), ("", None), ("'true'", "true")],
        *[("010", 10), ("0x1F", 31), ("5e-3", 0.005), ("-.5", -0.5), ("!!str 7", "7")],
        (r'"\uD83D\uDE00"', "😀"),
        ("9" * 5000, "9" * 5000),
    ],
    ids=lambda each: str(each)[:12],
)
def test_scalars_follow_yaml_1_2(written, value):
    found = parse(f"key: {written}")["key"]
    assert (found, type(found)) == (value, type(value))


def test_keys_are_text_and_numbers_keep_their_spelling():
    document = parse("1: 007\ntrue: 1.50")
    assert [document.text(key) for key in ("1", "true")] == ["007", "1.50"]


def test_keys_and_items_know_their_lines():
    section = parse("# note\na:\n  b:\n  - x\n\n  - c: 1\n").section()
    assert [section.place(*path).line for path in (["a"], ["a", "b", 0], ["a", "b", 1, "c"])] == [
        2,
        4,
        6,
    ]


def test_a_repeated_key_is_reported_with_both_lines():
    problems = Problems()
    assert parse("a: 1\nb: 2\na: 3", problems) == {"a": 1, "b": 2}
    assert [str(each) for each in problems] == [
        'f.yml:3 [S103] "a" is already given on line 1. Keep one.'
    ]


def test_merge_keys():
    assert parse("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}")["b"] == {"p": 1, "q": 3}


def test_python_tags_build_nothing():
    assert parse("a: !!python/object/apply:os.getcwd []") == {"a": []}


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("a:\n\t- b", 2, "not tabs"),
        ("a: 1\nb: 'open\nc: 3\n", 2, "closed"),
        ("a: 1\ntext: Note: this", 2, "quotes"),
        ("a: 1\ntext: {{name}}", 2, "quotes"),
        ("a: 1\nb: *bold*", 2, "quotes"),
        ("a: &loop [*loop]", 1, "quotes"),
        ("```yaml\na: 1\n```", 1, "pasted"),
        ("a:\xa01\nb: 2", 1, "plain space"),
        ("a: 1\nb:\xa02\nc: 3", 2, "no-break space"),
        ("a:\n\xa0\xa0b: 1", 2, "plain spaces"),
        ("a:\n  b:\n  \xa0\xa0- text: Hi\nc: 1", 3, "plain spaces"),
        ("a:\n\u3000- b\n\u3000- c\nd: 1", 2, "plain spaces"),
        ("a:\n- b: |\n\xa0 \xa0 - one\n\xa0 \xa0 - two\n", 3, "plain spaces"),
        ("a: 1\nb：2\nc: 3", 2, "full-width colon"),
        ("a: 1\n---\nb: 2", 3, "---"),
        ("a: è\nb: \x00", 2, "again"),
    ],
)
def test_a_syntax_error_has_a_line_and_a_fix(text, line, fix):
    problem = refusal(text)
    assert (problem.code, problem.place.line) == ("S102", line)
    assert fix in problem.fix


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("text: Call ext #4", "#4"),
        ("text: 分机 # 4", "# 4"),
        ("title: #1 choice", "#1 choice"),
        ("b: [Hi,\n  Join us in #help\n]", "#help"),
        ("text: Hi # a greeting", None),
        ("text: 'Call ext #4'", None),
        ("text: C#4", None),
        ("epochs: 100 #200", None),
        ("text: |\n  \xa0Call ext #4", None),
    ],
)
def test_words_that_are_lost_to_a_comment_are_named(line, lost):
    parse(f"è: 😀\n{line}", problems := Problems())
    assert [each.message.split('"')[1] for each in problems] == ([lost] if lost else [])


def test_deep_nesting_is_refused():
    assert refusal("[" * 200_000).code == "S104"


def test_nesting_through_aliases_is_refused():
    chain = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(500))
    assert "nested" in refusal(chain).message


def test_an_alias_bomb_is_refused():
    levels = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    assert "Aliases expand" in refusal("a0: &a0 x\n" + "".join(levels)).message


@given(
    st.recursive(
        st.none()
        | st.booleans()
        | st.integers()
        | st.text(st.characters(codec="utf-8", exclude_characters="\\")),
        lambda inner: st.lists(inner) | st.dictionaries(st.text("ab1 :"), inner),
        max_leaves=10,
    )
)
def test_json_reads_as_itself(value):
    assert plain(parse(json.dumps([value]))) == [value]


@pytest.mark.parametrize(
    "line", ["contact:\xa0a@b.it", "contact:\xa0 a", "contact：a", "-\xa0a", "- intent:\u3000a"]
)
def test_a_line_that_an_odd_space_or_colon_makes_text_is_refused(line):
    problem = refusal(f"answers:\n  {line}\nb: 1")
    assert (problem.code, problem.place.line) == ("S102", 2)
    assert "full-width" in problem.message and "Type a plain" in problem.fix


def test_odd_spaces_are_dropped_around_a_word_and_kept_within_text():
    text = "a\xa0: \xa0true\xa0\nb: Tel:\xa012\ntext:\n  Tel:\xa012"
    assert plain(parse(text)) == {"a": True, "b": "Tel:\xa012", "text": "Tel:\xa012"}
