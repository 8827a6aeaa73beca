"""Runs classes written for rasa-sdk, of any version, on the one that is installed."""
