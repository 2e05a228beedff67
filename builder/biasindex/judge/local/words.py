"""Text as the words that the weights know, with names and figures masked so that no weight learns a brand."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from biasindex.judge.local.rivals import Rival
from biasindex.judge.publisher import PublisherNames

OWN, RIVAL, WE = "OWN", "RIVAL", "WE"
_TOKEN = re.compile(r"[$€£]\s?\d[\d,.]*|\d[\d,.]*\d|[^\W_]+(?:['’][a-z]+)?|[,:;?(—–%✓✗⚠]")
_FIRST_PERSON = frozenset(["we", "our", "ours", "us"])
_IRREGULAR = {"can't": ["can", "not"], "won't": ["will", "not"], "cannot": ["can", "not"]}
_CONTRACTIONS = {"s": "'s", "re": "are", "ll": "will", "ve": "have", "d": "would", "m": "am"}
_PART = re.compile(r"[^\W_]+")


@dataclass(frozen=True, slots=True)
class Wording:
    """`rivals` names each RIVAL in `words`, in order."""

    words: tuple[str, ...]
    rivals: tuple[str, ...]


class Masker:
    def __init__(self, own: PublisherNames, rivals: Sequence[Rival]) -> None:
        self._own = own
        self._rivals = {parts[0]: (rival, parts) for rival in reversed(rivals) if (parts := _parts(rival))}
        self._seen: dict[str, Wording] = {}

    def __call__(self, text: str) -> Wording:
        if text not in self._seen:
            self._seen[text] = self._mask(text)
        return self._seen[text]

    def _mask(self, text: str) -> Wording:
        edges = [edge for span in self._own.spans(text) for edge in span]
        words: list[str] = []
        named: list[str] = []
        rest: list[str] = []
        for token in _TOKEN.finditer(text):
            stem, *ending = _split(token[0])
            if bisect_right(edges, token.start()) % 2:
                words += [] if words[-1:] == [OWN] else [OWN]
            elif rest and stem == rest[0]:
                rest = rest[1:]
            elif (known := self._rivals.get(stem)) and (
                not token[0].islower() or known[0].words[0].islower()
            ):
                words.append(RIVAL)
                named.append(known[0].name)
                rest = known[1][1:]
            else:
                words.append(_plain(stem, token[0]))
                rest = []
            words += ending
        return Wording(tuple(words), tuple(named))


def _parts(rival: Rival) -> list[str]:
    return _PART.findall(rival.name.lower())


def _split(token: str) -> list[str]:
    word = token.lower().replace("’", "'")
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("n't"):
        return [word[:-3], "not"]
    stem, _, ending = word.partition("'")
    return [stem, _CONTRACTIONS[ending]] if ending in _CONTRACTIONS else [stem]


def _plain(word: str, written: str) -> str:
    if word in _FIRST_PERSON and written != "US":
        return WE
    if word[:1] in ("$", "€", "£"):
        return "PRICE"
    return "NUMBER" if word[:1].isdigit() else word
