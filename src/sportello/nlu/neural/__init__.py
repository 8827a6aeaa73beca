"""The optional neural model of intents and entities. Only its training needs PyTorch."""
