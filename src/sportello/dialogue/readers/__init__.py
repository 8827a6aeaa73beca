"""Readers say what a message means, as commands. See `sportello.core.situation`."""
