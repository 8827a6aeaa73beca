"""Sportello: self-hosted task assistants and help desks."""
