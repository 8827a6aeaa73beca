"""Nothing that a release offered may go. The routes are held by tests/server/test_openapi.py."""

import pytest

import sportello
from tests.promises import surface


def test_every_promised_python_name_is_there_and_takes_the_same_calls():
    now = {surface.name_in(line): line for line in surface.python_lines()}
    promised = surface.promised(surface.PYTHON)
    broken = [
        old
        for old in promised
        if not ((new := now.get(surface.name_in(old))) and surface.still_works(old, new))
    ]
    assert promised and broken == []


def test_the_lines_do_not_depend_on_what_the_process_has_used():
    before = list(surface.python_lines())
    sportello.ChannelSettings()
    assert list(surface.python_lines()) == before


def test_every_promised_command_and_flag_is_there():
    promised = set(surface.promised(surface.COMMANDS))
    assert promised and promised - set(surface.command_lines()) == set()


@pytest.mark.parametrize(
    ("new", "is_allowed"),
    [
        ("f(a, b=..., *, c=...)", True),
        ("f(a=..., b=..., d=..., *, c=..., e=...)", True),
        ("f(a, b=..., c=...)", True),
        ("f(a, b=...)", False),
        ("f(a, b, *, c=...)", False),
        ("f(a, d=..., b=..., *, c=...)", False),
        ("f(a, *, b=..., c=...)", False),
        ("f(a, b=..., *, c=..., d)", False),
        ("f(a, b=..., *, c=...) async", False),
        ("f", False),
    ],
)
def test_an_addition_passes_and_a_break_does_not(new, is_allowed):
    assert surface.still_works("f(a, b=..., *, c=...)", new) is is_allowed
