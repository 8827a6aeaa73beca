import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.core.errors import Problems
from sportello.project.examples import Annotation
from sportello.project.markup import parse_markup, write_markup


@pytest.mark.parametrize(
    ("marked", "text", "annotations"),
    [
        ("to [Rome](city)!", "to Rome!", [(3, 7, "city", "Rome")]),
        ("[wide](ratio:16:9)", "wide", [(0, 4, "ratio", "16:9")]),
        ("मुझे [दिल्ली](city) जाना है", "मुझे दिल्ली जाना है", [(5, 11, "city", "दिल्ली")]),
        ("😀去[成都](城市)玩", "😀去成都玩", [(2, 4, "城市", "成都")]),
        (
            '[2]{"entity": "n", "value": 2, "role": "r", "group": 1}',
            "2",
            [(0, 1, "n", "2", "r", "1")],
        ),
        ('[x][{"entity": "a"}, {"entity": "b"}]', "x", [(0, 1, "a", "x"), (0, 1, "b", "x")]),
        (
            "in [2023] at [Monza](race track)",
            "in [2023] at Monza",
            [(13, 18, "race track", "Monza")],
        ),
    ],
)
def test_mark_up(marked, text, annotations):
    problems = Problems()
    assert parse_markup(marked, problems) == (
        text,
        tuple(Annotation(*each) for each in annotations),
    )
    assert not problems


@pytest.mark.parametrize(
    ("marked", "is_error"),
    [
        ("[Rome]{entity: city}", True),
        ('[Rome]{"role": "to"}', True),
        ("[Rome](city", False),
        ("[Rome] (city)", False),
        ("[](city)", False),
    ],
)
def test_broken_mark_up_is_reported(marked, is_error):
    problems = Problems()
    assert parse_markup(marked, problems)[1] == ()
    assert [(each.code, each.is_error) for each in problems] == [("S120", is_error)]


@given(
    st.lists(st.sampled_from([*'[](){}:," aé成', '"entity"', "](x)", '{"entity":"e"}'])).map(
        "".join
    )
)
def test_any_text_gives_entities_inside_it(marked):
    text, annotations = parse_markup(marked, Problems())
    assert all(0 <= each.start < each.end <= len(text) and each.entity for each in annotations)


WORDS = st.text("aé成 :,", min_size=1, max_size=5)
NAMES = st.text("ab:城", min_size=1, max_size=4)


@given(st.lists(st.tuples(WORDS, WORDS, NAMES, st.none() | WORDS, st.none() | NAMES), max_size=4))
def test_writing_and_reading_agree(parts):
    text, annotations = "", []
    for before, words, entity, value, role in parts:
        start = len(text + before)
        text += before + words
        annotations.append(Annotation(start, len(text), entity, value or words, role))
    marked = write_markup(text, tuple(annotations))
    assert parse_markup(marked, Problems()) == (text, tuple(annotations))
