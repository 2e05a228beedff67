"""The build's speed, memory and size, beside Hugo."""
