"""Conversations, the interaction log and queues, on SQLite, PostgreSQL or MariaDB."""
