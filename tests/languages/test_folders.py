"""Each language's words are in its own folder, and none lacks a sentence."""

from string import Formatter

import pytest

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
