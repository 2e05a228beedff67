"""What the weights see of a claim: its terms, which are words and cues, and its traits, which are numbers."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from biasindex.judge.local.claims import Claim
from biasindex.judge.local.cues import find_cues
from biasindex.judge.local.stances import INSINCERE, label_stance, phrases_in
from biasindex.judge.local.tables import outcomes
from biasindex.judge.local.words import THAT, THIS

_NEGATION_REACH = 3
_NEGATIONS = frozenset(["not", "no", "never", "without", "less", "nor", "zero"])
_NEGATABLE = frozenset(
    ["smear", "costly", "needs", "limited", "good", "better", "fit", "aimed", "free", "pick"]
)
_CLAUSE_ENDS = frozenset([",", ";", ":", "—", THIS, THAT])
_SURE = ("column", "named", "pronoun", "carried", "heading")


@dataclass(frozen=True, slots=True)
class Features:
    terms: set[str]
    traits: dict[str, float]

    @property
    def is_insincere(self) -> bool:
        return any(f"phrase:{name}" in self.terms for name in INSINCERE)

    def has(self, signs: frozenset[str]) -> bool:
        return not self.terms.isdisjoint(signs)


def features_of(claim: Claim) -> Features:
    scopes = _scopes(claim)
    cues = [f"{scopes[place]}:{cue}" for place, cue in _cues(claim.words)]
    signs = {f"phrase:{name}" for name in phrases_in(claim.words)}
    if claim.setting.cell:
        signs |= {f"cell:{outcome}" for outcome in outcomes(claim.setting.cell, claim.label)}
    if (stance := label_stance(claim.label)) and _label_applies(claim):
        signs.add(f"under:{stance}")
    return Features(_terms(claim, cues) | signs, _shape(claim) | dict.fromkeys(signs, 2))


def _scopes(claim: Claim) -> list[str]:
    """Whom each word describes. In "if you have fewer than five seats" it is the reader."""
    scopes, on_reader = [], False
    for place, word in enumerate(claim.words):
        if word in _CLAUSE_ENDS:
            on_reader = False
        scopes.append("reader" if on_reader else "mine" if claim.mine[place] else "theirs")
        on_reader |= word in ("you", "your") and claim.words[place - 1 : place] in (("if",), ("when",))
    return scopes


def _label_applies(claim: Claim) -> bool:
    """A heading is no claim under itself, and "Where Bolt wins" says nothing for Acme."""
    setting = claim.setting
    is_mark = setting.cell is not None and len(claim.words) < 2
    if is_mark or setting.passage.kind == "heading" or claim.basis not in _SURE:
        return False
    is_bare = THAT not in claim.label and (len(claim.label) <= 3 or setting.cell is not None)
    return is_bare or THIS in claim.label or setting.section == claim.side


def _cues(words: tuple[str, ...]) -> list[tuple[int, str]]:
    """A negation just before a cue turns it round: "no clunky setup" is no attack."""
    return [
        (place, f"not_{cue}" if cue in _NEGATABLE and _is_negated(words, place) else cue)
        for place, cue in find_cues(words)
    ]


def _is_negated(words: tuple[str, ...], place: int) -> bool:
    return not _NEGATIONS.isdisjoint(words[max(0, place - _NEGATION_REACH) : place])


def stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


def _terms(claim: Claim, cues: list[str]) -> set[str]:
    mine = [stem(word) for word, is_mine in zip(claim.words, claim.mine, strict=True) if is_mine]
    my_cues = [cue for cue in cues if cue.startswith("mine:")]
    terms = {*mine, *cues, *(f"{first} {second}" for first, second in pairwise(["^", *mine]))}
    terms |= {f"{cue}:again" for cue, count in Counter(my_cues).items() if count > 1}
    terms |= {f"{first}>{second}" for first, second in pairwise(my_cues)}
    terms |= {f"kind:{claim.setting.passage.kind}", *(f"label:{cue}" for _, cue in _cues(claim.label))}
    return terms | ({f"label {stem(word)}" for word in claim.label} if len(claim.label) <= 6 else set())


def _shape(claim: Claim) -> dict[str, float]:
    words = claim.words
    return {
        "own": claim.side == "own",
        "length": min(len(words), 40) / 20,
        "question": claim.setting.passage.text.endswith("?"),
        "answers_question": "?" in claim.label,
        "in_roundup": claim.setting.in_roundup,
        "entry_in_roundup": claim.setting.in_roundup and claim.setting.section == claim.side,
        "names_this": THIS in words,
        "names_that": THAT in words,
        "opens_with_this": THIS in words[:2],
        "opens_with_but": (0, "but") in _cues(words[:2]),
        "shared": not all(claim.mine),
        "in_section": claim.setting.section == claim.side,
        "in_other_section": claim.setting.section not in (None, claim.side),
        f"basis:{claim.basis}": 1.5,
        f"kind:{claim.setting.passage.kind}": 1,
    }
