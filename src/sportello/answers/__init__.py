"""Answers from documents, with or without a language model, and service status."""
