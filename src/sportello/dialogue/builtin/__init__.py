"""The actions that the engine runs itself."""
