"""Turns the files under `documents/` into documents."""
