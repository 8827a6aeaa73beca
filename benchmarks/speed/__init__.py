"""Sportello against Rasa on one bot, through their command lines and the REST channel."""
