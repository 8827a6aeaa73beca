"""Names that pages look up by key, and translate when they show them."""


def translatable(text: str) -> str:
    """Marks a text for the catalogues."""
    return text


_ = translatable

TABS = {
    "/": _("Dashboard"),
    "/trend": _("Trend"),
    "/interactions": _("Interactions"),
    "/anomalies": _("Anomalies"),
    "/review": _("Review"),
    "/try": _("Try"),
    "/inbox": _("Inbox"),
    "/settings": _("Settings"),
}
THEMES = {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
PERIODS = {
    "hour": _("Last hour"),
    "2hours": _("Last 2 hours"),
    "today": _("Today"),
    "week": _("Last 7 days"),
    "month": _("Last month"),
    "3months": _("Last 3 months"),
    "6months": _("Last 6 months"),
    "year": _("Last year"),
    "custom": _("Custom period"),
}
TURNS_PER = {"day": _("Turns per day"), "week": _("Turns per week"), "month": _("Turns per month")}
OUTCOMES = {
    "generated": _("Generated"),
    "fast_reply": _("Fast reply"),
    "incomplete": _("Incomplete"),
}
FORM_STATUSES = {"started": _("Started"), "finished": _("Finished"), "abandoned": _("Abandoned")}
STEPS = {
    "guard": _("Guard"),
    "understand": _("Intent"),
    "slot": _("Slot"),
    "decide": _("Decision"),
    "action": _("Action"),
    "call": _("Call"),
    "form": _("Form"),
    "repair": _("Repair"),
    "search": _("Lookup"),
    "generate": _("Generation"),
    "limit": _("Limit"),
}
