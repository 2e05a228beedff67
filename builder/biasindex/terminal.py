"""Crawled and typed text made safe to print."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace what a terminal would obey: escapes, carriage returns and direction overrides."""
    return _CONTROLS.sub("\ufffd", text)
