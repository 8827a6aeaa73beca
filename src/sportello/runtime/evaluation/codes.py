"""Problems in tests."""

from sportello.core.errors import Code

NOTHING_TO_TEST = Code("S780", "There are no tests, or too few examples for the one asked for.")
BAD_CONVERSATION = Code("S781", "A step of a test conversation is not understood.")
BAD_QUESTIONS = Code("S782", "A CSV file of test questions lacks a column or a question.")
BAD_SETUP = Code("S783", "A test's fixture, metadata or stubbed action is unknown or not valid.")
