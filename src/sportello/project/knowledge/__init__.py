"""Knowledge folders: intents, responses and one rule for each intent."""
