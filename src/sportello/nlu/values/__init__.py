"""Dates, amounts and other values, found in the process and shaped as Duckling shapes them."""
