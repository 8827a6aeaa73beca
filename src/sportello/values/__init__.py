"""Dates, amounts and other values, found in the process and shaped as Duckling shapes them."""

DIMENSIONS = (
    "time",
    "duration",
    "amount-of-money",
    "number",
    "ordinal",
    "email",
    "phone-number",
    "url",
)
"""Those of Duckling's kinds of value that are built in."""
