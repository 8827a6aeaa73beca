"""The learned reader: a small shipped model that turns a message into commands."""
