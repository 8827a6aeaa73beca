"""Reading an interaction log: ours or another bot's, on any supported database."""
