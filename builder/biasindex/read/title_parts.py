"""Splitting a title at the marks that set a site's name, or a subtitle, apart."""

import re

_BREAK = re.compile(r" [–—·•»-] | ?\| ?")
_BREAK_OR_COLON = re.compile(f"{_BREAK.pattern}|: ")


def title_parts(title: str, *, at_colons: bool = True) -> list[str]:
    """["Acme vs Bolt", "Acme"] for "Acme vs Bolt | Acme"."""
    return (_BREAK_OR_COLON if at_colons else _BREAK).split(title)
