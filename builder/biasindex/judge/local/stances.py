"""Finds the turns of phrase of stances.toml. The weights decide how far to trust each."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from biasindex.judge.local.cues import find_cues

_MAX_LABEL_WORDS = 12
_ABSENCES = frozenset(["negated", "does_not_have", "has_no", "there_is_no", "opens_with_no"])
# "Why stay with Bolt?" and "Choose Bolt if you enjoy waiting" recommend nothing.
INSINCERE = frozenset(["warns_off", "mocking"])
_RECOMMENDATIONS = frozenset(["choose_it", "is_a_choice", "suits", "if_you", "for_whom"])
_NEGATIONS = frozenset(["no", "not", "never", "without", "nothing", "zero"])
_BURDENS = frozenset(["burden", "smear", "costly"])
_WRITTEN = tomllib.loads(Path(__file__).with_name("stances.toml").read_text(encoding="utf-8"))


def _compiled(alternatives: list[str]) -> re.Pattern[str]:
    pattern = re.sub(r"<(\w+)>", lambda part: _WRITTEN["parts"][part[1]], "|".join(alternatives))
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_LABELS = {stance: _compiled(written) for stance, written in _WRITTEN["labels"].items()}
_PHRASES = {name: _compiled(written) for name, written in _WRITTEN["phrases"].items()}


@lru_cache(maxsize=1024)
def label_stance(words: tuple[str, ...]) -> str | None:
    """What a heading says of everything under it: "against" (Cons), "for" (Pros) or "pick" (Best for)."""
    text = " ".join(words) if len(words) <= _MAX_LABEL_WORDS else ""
    stance = next((stance for stance, pattern in _LABELS.items() if pattern.search(text)), None)
    return None if stance == "both" else stance


def is_burden(words: Sequence[str]) -> bool:
    return any(cue in _BURDENS for _, cue in find_cues(words))


def phrases_in(words: Sequence[str]) -> set[str]:
    """Lacking a fee or a lock-in is not lacking anything."""
    text = " ".join(words)
    found = {name for name, pattern in _PHRASES.items() if pattern.search(text)}
    if not found.isdisjoint(INSINCERE):
        found -= _RECOMMENDATIONS
    denied = [words[place + 1 : place + 5] for place, word in enumerate(words) if word in _NEGATIONS]
    if denied and all(is_burden(what) or (0, "imposes") in find_cues(what[:1]) for what in denied):
        return (found - _ABSENCES) | {"free_of_a_burden"}
    return found
