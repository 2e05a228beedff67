"""The word lists beside this file, and finding their phrases in time linear in the text."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from typing import Any

_WORD = re.compile(r"[^\W_]+")
_YEAR = re.compile(r"(?:19|20)\d\d")


def load_table(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / name).read_text(encoding="utf-8"))


def words_of(text: str) -> list[str]:
    """Lower-case words, with every year as 2000 and every other number as 0."""
    return [
        ("2000" if _YEAR.fullmatch(word) else "0") if word.isdigit() else word
        for word in _WORD.findall(text.lower())
    ]


def as_written(phrase: str) -> str:
    """A listed phrase for a reader: "top 0" is "top N"."""
    return " ".join({"0": "N", "2000": "YEAR"}.get(word, word) for word in phrase.removeprefix("^ ").split())


def split_phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


class PhraseFinder:
    def __init__(self, phrases_by_label: Mapping[str, Iterable[str]]) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], str]]] = {}
        for label, phrases in phrases_by_label.items():
            for words in map(str.split, phrases):
                self._by_first_word.setdefault(words[0], []).append((words, label))

    def find(self, words: list[str]) -> Iterator[tuple[str, str]]:
        """Each (label, phrase) that occurs."""
        marked = ["^", *words]
        for start, word in enumerate(marked):
            for phrase, label in self._by_first_word.get(word, ()):
                if marked[start : start + len(phrase)] == phrase:
                    yield label, " ".join(phrase)
