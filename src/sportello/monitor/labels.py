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
    "/taught": _("Taught"),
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
RESULTS = {
    "answered_from_documents": _("Answered from documents"),
    "task_finished": _("Task finished"),
    "task_abandoned_or_failed": _("Task abandoned or failed"),
    "handed_over": _("Handed over"),
    "not_answered": _("Not answered"),
    "not_understood": _("Not understood"),
}
ORIGINS = {
    "person": _("A visitor's message"),
    "program": _("A reminder or an API call"),
    "handover": _("With an operator"),
}
FORM_STATUSES = {
    "started": _("Started"),
    "finished": _("Finished"),
    "abandoned": _("Abandoned"),
    "failed": _("Failed"),
}
LESSONS = {
    "example": _("Example"),
    "answer": _("Answer"),
    "test": _("Test"),
    "dismissal": _("Dismissed"),
}
COMMANDS = {
    "start_task": _("Start a task"),
    "set_slot": _("Set a slot"),
    "cancel": _("Cancel the task"),
    "skip": _("Skip the question"),
    "go_back": _("Go back"),
    "repeat": _("Repeat"),
    "explain": _("Explain"),
    "wait": _("Wait"),
    "ask_which": _("Ask which was meant"),
    "answer_question": _("Answer a question"),
    "small_talk": _("Small talk"),
    "hand_over": _("Hand over"),
    "not_understood": _("Not understood"),
}
READERS = {
    "payload": _("Read from a payload"),
    "words": _("Read from intents and word lists"),
    "learned": _("Read by the learned reader"),
    "llm": _("Read by the language model"),
    "documents": _("The documents answer it"),
}
TASK_STATES = {
    "started": _("starts"),
    "step": _("runs the step"),
    "asked": _("asks for"),
    "interrupted": _("is set aside"),
    "resumed": _("is taken up again"),
    "completed": _("is finished"),
    "finished": _("is finished"),
    "cancelled": _("is cancelled"),
    "abandoned": _("is cancelled"),
    "failed": _("fails"),
}
FRAME_STATES = {
    "new": _("not begun"),
    "open": _("open"),
    "paused": _("paused"),
    "aside": _("set aside"),
    "submitting": _("being submitted"),
}
GUARD_MODES = {"block": _("blocked"), "mask": _("masked"), "record": _("only recorded")}
STEPS = {
    "guard": _("Guard"),
    "understand": _("Intent"),
    "read": _("Reader"),
    "flow": _("Flow"),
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
PROBLEMS = {
    "S001": _("A file or a value that the settings name cannot be used."),
    "S004": _("The driver for this database is not installed on the server."),
    "S008": _("The database cannot be opened."),
    "S601": _(
        "Write the address as postgresql://user:password@host/name, mysql://... or "
        "sqlite:///file.db. In a password, an @ must be URL-encoded."
    ),
    "S605": _("The query took too long."),
    "S860": _("The table is missing, lacks columns of the log, or may not be read by this user."),
    "S861": _("The saved password cannot be decrypted. Enter it again on the Settings page."),
    "S862": _("The file cannot be changed. Check its syntax, and that the server may write it."),
}
"""By code, for a page that is not in English."""
