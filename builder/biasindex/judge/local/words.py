"""Text as the words that the weights know, with names and figures masked so that no weight learns a brand."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.rivals import Rival, is_ordinary
from biasindex.judge.publisher import PublisherNames

Side = Literal["own", "rival"]
OWN, RIVAL, WE = "OWN", "RIVAL", "WE"
# Within a claim, its own side and the other.
THIS, THAT = "THIS", "THAT"
_TOKEN = re.compile(r"[$€£]\s?\d[\d,.]*|\d[\d,.]*\d|[^\W_]+(?:['’][a-z]+)?|[,:;?(—–%✓✗⚠●○◐]")
_FIRST_PERSON = frozenset(["we", "our", "ours", "us"])
_IRREGULAR = {"can't": ["can", "not"], "won't": ["will", "not"], "cannot": ["can", "not"]}
_CONTRACTIONS = {"s": "'s", "re": "are", "ll": "will", "ve": "have", "d": "would", "m": "am"}
_MAX_NAME_PARTS = 6
# Before one of these, the first word of a sentence is a verb: "Make your own".
_OBJECTS = frozenset(["a", "an", "the", "your", "sure", "it", "any", "every", "in", "out"])


@dataclass(frozen=True, slots=True)
class Wording:
    """`rivals` names each RIVAL in `words`, in order."""

    words: tuple[str, ...]
    rivals: tuple[str, ...]


class Masker:
    def __init__(self, own: PublisherNames, rivals: Sequence[Rival]) -> None:
        self._own = own
        self._forms: dict[str, list[tuple[list[str], Rival]]] = defaultdict(list)
        for rival in rivals:
            for form in _forms(rival):
                self._forms[form[0]].append((form, rival))
        self._seen: dict[str, Wording] = {}

    def __call__(self, text: str) -> Wording:
        if text not in self._seen:
            self._seen[text] = self._mask(text)
        return self._seen[text]

    def _mask(self, text: str) -> Wording:
        edges = [edge for span in self._own.spans(text) for edge in span]
        tokens = [(word, token) for token in _TOKEN.finditer(text) for word in _split(token[0])]
        plain = [word for word, _ in tokens]
        words: list[str] = []
        named: list[str] = []
        place = 0
        while place < len(tokens):
            word, token = tokens[place]
            length, name = self._rival_at(plain, place, token[0])
            if word not in _CONTRACTIONS.values() and bisect_right(edges, token.start()) % 2:
                words += [] if words[-1:] == [OWN] else [OWN]
                length = 1
            elif length:
                words.append(RIVAL)
                named.append(name)
            else:
                words.append(_plain(word, token[0]))
            place += length or 1
        return Wording(tuple(words), tuple(named))

    def _rival_at(self, words: list[str], place: int, written: str) -> tuple[int, str]:
        """How many words from `place` name a rival, and which rival."""
        best = (0, "")
        for form, rival in self._forms.get(words[place], ()):
            if len(form) > best[0] and words[place : place + len(form)] == form:
                is_verb = place == 0 and not _OBJECTS.isdisjoint(words[1:2])
                if len(form) > 1 or not is_ordinary(form[0]) or not (written.islower() or is_verb):
                    best = len(form), rival.name
        return best


def _forms(rival: Rival) -> list[list[str]]:
    """The whole name, its known short forms, and each run of its words that opens with a coined one."""
    parts, *short = (
        [word for token in _TOKEN.findall(" ".join(name)) for word in _split(token)][:_MAX_NAME_PARTS]
        for name in (rival.words, *rival.short_forms)
    )
    runs = [parts[start:end] for start in range(len(parts)) for end in range(start + 1, len(parts) + 1)]
    coined = [run for run in runs if len(run[0]) > 2 and not is_ordinary(run[0])]
    return [form for form in (parts, *short, *coined) if form]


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
