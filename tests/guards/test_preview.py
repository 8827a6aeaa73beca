import pytest

from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.guards.preview import warn_of_withheld

PASSAGES = [
    ("a.md", "Write to desk@example.edu."),
    ("b.md", "Or to Lab@example.org."),
    ("c.md", "Hi"),
]


@pytest.mark.parametrize(
    ("guards", "named"),
    [
        (True, ["a.md", "b.md"]),
        ({"public_contacts": ["@example.edu"]}, ["b.md"]),
        ({"output_personal_data": "mask"}, []),
        (False, []),
    ],
)
def test_pages_whose_answers_would_be_withheld_are_named(guards, named):
    problems = Problems()
    warn_of_withheld(PASSAGES, Section(data={"guards": guards}), "en", problems)
    assert [problem.place.file for problem in problems] == named
    assert not named or "quotes Lab@example.org is withheld" in str(list(problems)[-1])
