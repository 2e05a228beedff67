"""The words in a class, an id or a file name."""

import re

_WORD = re.compile(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])")


def name_words(name: str) -> list[str]:
    """In lower case, from "related-posts", "related_posts" or "RelatedPosts"."""
    return " ".join(_WORD.findall(name)).lower().split()
