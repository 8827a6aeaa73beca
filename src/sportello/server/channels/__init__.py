"""The ways in which messages come in and replies go out, set up by `credentials.yml`."""
