"""Checks on what comes in, and on answers from documents or a model before they go out."""
