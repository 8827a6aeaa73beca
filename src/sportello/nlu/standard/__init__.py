"""The default model: kernel ridge regression for intents, and a CRF for entities."""
