"""The assistant, its turn, training, the model file and evaluation."""
