"""A `Document` and its publisher to a `Verdict`."""
