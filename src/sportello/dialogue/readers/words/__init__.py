"""The word reader: the project's intents and entities, backed by lists of words."""
