"""What the neural models of understanding and of dialogue share."""
