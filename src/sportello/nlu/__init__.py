"""Understanding: from a message to its intent and entities."""
