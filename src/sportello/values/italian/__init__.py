"""The rules for Italian."""
