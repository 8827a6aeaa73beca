"""Rebuilds the learned reader's weights: `python -m training`. See docs/reader.md."""
