"""The kinds of turn that the monitor counts."""

from dataclasses import dataclass

from sportello.monitor.labels import RESULTS
from sportello.monitor.labels import translatable as _
from sportello.monitor.log.filters import ANY, Filters, offered_filters
from sportello.monitor.log.tables import Rows


@dataclass(frozen=True, slots=True)
class Indicator:
    key: str
    title: str
    filters: Filters
    tone: str = "accent"
    meaning: str = ""
    share_of: str = "total"


_COMMON = (
    Indicator(
        "generated",
        _("Generated"),
        {"outcome": "generated"},
        meaning=_("The documents or a language model were asked, even if they had no answer."),
    ),
    Indicator(
        "fast_reply",
        _("Fast reply"),
        {"outcome": "fast_reply"},
        meaning=_("A fixed response, an action or a guard replied."),
    ),
    Indicator(
        "incomplete",
        _("Incomplete"),
        {"outcome": "incomplete"},
        "warn",
        _("The turn is still running, or it never finished."),
    ),
    Indicator(
        "input_blocks",
        _("Input blocks"),
        {"input_verdict": ANY},
        "bad",
        _("A guard stopped the question."),
    ),
    Indicator(
        "output_blocks",
        _("Output blocks"),
        {"output_verdict": ANY},
        "bad",
        _("A guard replaced the answer."),
    ),
    Indicator(
        "no_guardrails",
        _("Without guards"),
        {"guard": "absent"},
        "warn",
        _("No guard marked the turn. Incomplete turns count too."),
    ),
    Indicator(
        "zero_recall",
        _("Nothing recalled"),
        {"recall": "empty"},
        "warn",
        _("The documents were searched, and none was found."),
        share_of="generated",
    ),
    Indicator(
        "tools",
        _("With tools"),
        {"tools": "yes"},
        "other",
        _("A tool, a form or a custom action ran."),
    ),
    Indicator(
        "answers_differ",
        _("Answer changed"),
        {"answers": "differ"},
        "warn",
        _("The delivered answer is not the generated one, and no verdict says why."),
    ),
    Indicator(
        "tools_incomplete",
        _("Tools in an incomplete turn"),
        {"tools": "yes", "outcome": "incomplete"},
        "bad",
        _("A tool ran, but the turn never finished."),
    ),
    Indicator(
        "tools_no_guardrails",
        _("Tools without guards"),
        {"tools": "yes", "guard": "absent"},
        "warn",
        _("A tool ran in a turn that no guard marked."),
    ),
    Indicator(
        "tools_output_blocked",
        _("Tools and a blocked answer"),
        {"tools": "yes", "output_verdict": ANY},
        "bad",
        _("A tool ran, and then a guard replaced the answer."),
    ),
)
_RESULTS = {
    "answered_from_documents": ("good", _("An answer was found and delivered.")),
    "task_finished": ("good", _("A form or a flow reached its end.")),
    "task_abandoned_or_failed": ("warn", _("Cancelled, left for an hour, or its action failed.")),
    "handed_over": ("other", _("The conversation went to the Inbox.")),
    "not_answered": ("warn", _("The documents had no sure answer, or a guard withheld it.")),
    "not_understood": ("warn", _("The assistant could not tell what was meant.")),
}
_OWN = (
    *(Indicator(key, RESULTS[key], {"result": key}, *rest) for key, rest in _RESULTS.items()),
    Indicator("language_model", _("Needed the language model"), {"flag": "language_model"}),
    Indicator(
        "fallbacks",
        _("Fallbacks"),
        {"flag": "fallback"},
        "warn",
        _("Not understood, or found no answer."),
    ),
    Indicator("samples", _("Sample"), {"flag": "sample"}),
    Indicator(
        "failed_actions",
        _("Failed actions"),
        {"flag": "failed"},
        "bad",
        _("An action raised an error, timed out or could not be reached."),
    ),
    Indicator(
        "low_confidence",
        _("Low confidence"),
        {"flag": "low_confidence"},
        "warn",
        _("The chosen intent had a confidence under one half."),
    ),
    Indicator(
        "thumbs_down",
        _("Thumbs down"),
        {"flag": "thumbs_down"},
        "warn",
        _("The person said that the answer did not help."),
    ),
)

IN_EVERY_LOG = tuple(each.key for each in _COMMON)
ON_THE_DASHBOARD = IN_EVERY_LOG[:8]
IN_THE_TREND = (*RESULTS, "incomplete", "input_blocks", "output_blocks", "tools", "fallbacks")
ANOMALIES = (
    *("incomplete", "no_guardrails", "input_blocks", "output_blocks", "answers_differ"),
    *("zero_recall", "tools_incomplete", "tools_no_guardrails", "tools_output_blocked"),
)
QUALITY = ("failed_actions", "slow", "low_confidence", "thumbs_down")


def indicators_of(rows: Rows) -> dict[str, Indicator]:
    """Those that this log has the columns for."""
    offered = offered_filters(rows).keys()
    return {each.key: each for each in _COMMON + _OWN if each.filters.keys() <= offered}


def slow_turns(milliseconds: int) -> Indicator:
    """Its limit is a setting, so it is counted from the durations and not stored by day."""
    filters = {"min_ms": str(milliseconds)}
    return Indicator(
        "slow", _("Slow turns"), filters, "warn", _("The turn took %(limit)s or more.")
    )
