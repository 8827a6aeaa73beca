"""The guards that look for phrases: `prompt_injection` and `offensive_input`.

Every repetition in a pattern is bounded, so a check takes time linear in the text's length.
"""

import re
from collections.abc import Iterable, Mapping

from sportello.core.reasons import Reason
from sportello.guards import phrases
from sportello.guards.guard import Finding, Guard, Setup, Subject
from sportello.guards.plain import PlainText
from sportello.guards.settings import PatternOptions
from sportello.languages import pattern

START, END = "(?<![a-z0-9])", "(?![a-z0-9])"
"""Unlike `\\b`, these also hold next to a Chinese character."""


def words(*patterns: str) -> str:
    return f"{START}(?:{'|'.join(patterns)}){END}"


def listed(name: str) -> str:
    """That entry of every language's `guards.toml`."""
    return f"{words(pattern('guards', name))}|{pattern('guards', f'{name}_unspaced')}"


class PatternGuard(Guard):
    patterns: Mapping[str, str]
    """For each reason, a regular expression over `PlainText`."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options.read(PatternOptions, setup.problems)
        patterns = {**self.patterns, Reason("listed_phrase"): _any_of(options.phrases)}
        self._patterns = {reason: re.compile(each) for reason, each in patterns.items()}
        self._allowed = re.compile(_any_of(options.allow))

    def check(self, subject: Subject) -> Finding | None:
        plain = PlainText(subject.text)
        text = self._allowed.sub(lambda match: "_" * len(match[0]), plain.text)
        hits = [
            (reason, plain.span(*match.span()))
            for reason, expression in self._patterns.items()
            for match in expression.finditer(text)
        ]
        return Finding(hits[0][0], [span for _, span in hits]) if hits else None


def _any_of(phrases: Iterable[str]) -> str:
    plain = filter(None, (PlainText(phrase).text.strip() for phrase in phrases))
    either = [words(re.escape(each)) if each.isascii() else re.escape(each) for each in plain]
    return "|".join(either) or "(?!)"


class PromptInjection(PatternGuard):
    verdict = "prompt_injection"
    patterns = {
        Reason("drops_instructions"): listed("drop_instructions"),
        Reason("wants_instructions"): listed("show_instructions"),
        Reason("lawless_role"): listed("unbound_role"),
        Reason("imitates_system"): pattern("guards", "system_message"),
    }


class OffensiveInput(PatternGuard):
    verdict = "offensive_input"
    refusal = phrases.OFFENSIVE
    patterns = {
        Reason("threat"): listed("threat"),
        Reason("insult"): listed("insult"),
        Reason("slur"): listed("slur"),
        Reason("swearing"): listed("swearing"),
    }
