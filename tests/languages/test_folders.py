"""Each language's words are in its own folder, and none lacks a sentence."""

import re
from pathlib import Path
from string import Formatter

import pytest

import sportello
from sportello.languages import LANGUAGES, table


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_sentence_is_translated_with_its_placeholders(language):
    english, own = (
        {name: placeholders(text) for name, text in table(each, "phrases").items()}
        for each in ("en", language)
    )
    assert own == english


def test_no_module_outside_the_value_grammar_holds_chinese():
    package = Path(sportello.__file__).parent
    modules = set(package.rglob("*.py")) - set((package / "values").rglob("*.py"))
    assert [e for e in modules if re.search("[\u4e00-\u9fff]", e.read_text("utf-8"))] == []
