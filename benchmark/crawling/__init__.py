"""The weekly run's speed and memory."""
