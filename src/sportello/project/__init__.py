"""Readers that turn a project's files into one typed `Project`, and its validation."""
