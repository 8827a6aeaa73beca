"""Policies: each looks at the history and votes for the next action."""
