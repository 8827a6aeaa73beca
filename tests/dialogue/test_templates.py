import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.dialogue.templates import fill

VALUES = {"name": "Ada", "amount-of-money": 5, "empty": None}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{name} pays {amount-of-money}, {empty}", "Ada pays 5, None"),
        ("{name} and {unknown}", "{name} and {unknown}"),
        ("Empty {} and {name}", "Empty {} and Ada"),
        ('/choose{"drink": "tea"}', '/choose{"drink": "tea"}'),
        ('/choose{{"drink": "tea"}}', '/choose{"drink": "tea"}'),
        ('/pay{{"to": "{name}"}}', '/pay{"to": "Ada"}'),
        ('/pay{"to": "{name}", "n": {amount-of-money}}', '/pay{"to": "Ada", "n": 5}'),
        ('/pay{"a": {"b": 1}}', '/pay{"a": {"b": 1}}'),
        ("{name.__class__}", "{name.__class__}"),
    ],
)
def test_placeholders(template, expected):
    assert fill(template, VALUES) == expected


@given(st.text())
def test_a_value_stays_text(value):
    assert fill("<{a}>", {"a": value, "b": "secret"}) == f"<{value}>"
    assert json.loads(fill('/x{{"k": "{a}"}}', {"a": value})[2:]) == {"k": value}


@given(st.text(alphabet='{}"/ab\n[].'))
def test_any_template_gives_text(template):
    assert isinstance(fill(template, {"a": 1}), str)
