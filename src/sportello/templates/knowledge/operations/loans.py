from datetime import date, timedelta

LOAN_DAYS = 28


def action_due_date() -> str:
    due = date.today() + timedelta(days=LOAN_DAYS)
    return f"A loan lasts {LOAN_DAYS} days: a book borrowed today is due on {due:%d %B}."
