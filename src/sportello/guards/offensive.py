"""The `offensive_input` guard. Annoyance ("this damn printer") passes; abuse does not."""

from sportello.core.reasons import Reason
from sportello.guards import phrases
from sportello.guards.patterns import PatternGuard, listed


class OffensiveInput(PatternGuard):
    verdict = "offensive_input"
    refusal = phrases.OFFENSIVE
    patterns = {
        Reason("threat"): listed("threat"),
        Reason("insult"): listed("insult"),
        Reason("slur"): listed("slur"),
        Reason("swearing"): listed("swearing"),
    }
