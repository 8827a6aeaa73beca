"""Copies a web site into one JSON Lines file under `documents/`."""
