"""Bytes to a `Document`."""
