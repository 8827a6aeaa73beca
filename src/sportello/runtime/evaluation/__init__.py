"""Testing a model: stories, understanding, conversations in plain words, and questions."""
