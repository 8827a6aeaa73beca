"""The HTTP server: Rasa's API, the chat API, channels and the web chat."""
