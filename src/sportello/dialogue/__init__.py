"""Slot filling, policies, forms and the built-in actions."""
