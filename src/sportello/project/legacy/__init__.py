"""Rasa 1.x and 2.x, translated so that the engine knows only one model."""
