"""The monitor: what the assistant did, why, and the means to fix it."""
