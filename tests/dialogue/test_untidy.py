"""The untidy conversations of `benchmarks/untidy`, as a net under every change to the dialogue."""

import pytest

from benchmarks.untidy.score import score


@pytest.mark.parametrize(("bot", "least"), [("bank", 139), ("flows", 140), ("it", 45), ("zh", 48)])
def test_no_fewer_end_right_and_nothing_is_submitted_unasked(bot, least):
    found = score(bot)
    assert found.right >= least, "\n\n".join(found.failures)
    assert found.unasked == 0


@pytest.mark.parametrize(("bot", "least"), [("flows", 96), ("clinic", 79), ("it", 37), ("zh", 39)])
def test_nor_of_the_harder_sets(bot, least):
    found = score(bot, ("fifth", "sixth", "seventh"))
    assert found.right >= least, "\n\n".join(found.failures)
    assert found.unasked == 0
