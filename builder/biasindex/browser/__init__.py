"""A page's bytes to the `Document` that a visitor sees, in a Chromium that has no network of its own."""
