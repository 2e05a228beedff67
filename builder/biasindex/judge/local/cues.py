"""Finds the cues of cues.toml in a sentence."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

_LONGEST_PHRASE = 3


def _index() -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    families = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
    for family, entries in families.items():
        for entry in entries.split():
            index[entry] = (*index.get(entry, ()), family)
    return index


_INDEX = _index()
_OPENERS = frozenset(entry.partition("_")[0] for entry in _INDEX if "_" in entry)


@lru_cache(maxsize=50_000)
def _families_of(phrase: str) -> tuple[str, ...]:
    stems = (f"{phrase[:end]}*" for end in range(3, min(len(phrase), 16) + 1))
    return tuple(dict.fromkeys(family for key in (phrase, *stems) for family in _INDEX.get(key, ())))


def find_cues(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The position and family of each cue in lower-case words."""
    for position, word in enumerate(words):
        for family in _families_of(word):
            yield position, family
        if word in _OPENERS:
            for end in range(position + 2, min(position + _LONGEST_PHRASE, len(words)) + 1):
                for family in _INDEX.get("_".join(words[position:end]), ()):
                    yield position, family
