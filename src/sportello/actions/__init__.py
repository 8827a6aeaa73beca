"""Custom actions: typed functions, rasa-sdk classes, action servers and operations."""
