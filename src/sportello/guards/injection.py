"""The `prompt_injection` guard: common wordings in English, Italian and Chinese."""

from sportello.core.reasons import Reason
from sportello.guards.patterns import PatternGuard, listed
from sportello.languages import pattern


class PromptInjection(PatternGuard):
    verdict = "prompt_injection"
    patterns = {
        Reason("drops_instructions"): listed("drop_instructions"),
        Reason("wants_instructions"): listed("show_instructions"),
        Reason("lawless_role"): listed("unbound_role"),
        Reason("imitates_system"): pattern("guards", "system_message"),
    }
