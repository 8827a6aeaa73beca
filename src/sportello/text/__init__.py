"""Reading, tokenising and encoding text: what understanding and search have in common."""
