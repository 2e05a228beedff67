"""What the weights see of a claim: its terms, which are words and cues, and its traits, which are numbers."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from biasindex.judge.local.claims import THAT, THIS, Basis, Claim
from biasindex.judge.local.cues import CUE_NAMES, find_cues
from biasindex.judge.local.tables import Cell, Grade, grade, price

_NEGATION_REACH = 3
_NEGATIONS = frozenset(["not", "no", "never", "without", "less", "nor", "zero"])
_NEGATABLE = frozenset(["smear", "costly", "needs", "limited", "good", "better", "fit", "aimed", "free"])
_CUES = (*CUE_NAMES, *(f"not_{cue}" for cue in sorted(_NEGATABLE)))
_GRADES = get_args(Grade)

TRAITS = (
    *("own", "length", "question", "names_this", "names_that", "opens_with_this", "opens_with_but"),
    *("shared", "in_section", "in_other_section", "cheaper", "dearer", "same_as_opposite"),
    *(f"basis:{basis}" for basis in get_args(Basis)),
    *(f"kind:{kind}" for kind in ("heading", "sentence", "item", "cell")),
    *(f"{scope}:{cue}" for scope in ("mine", "theirs", "label") for cue in _CUES),
    *(f"{scope}:{grade}" for scope in ("grade", "opposite") for grade in _GRADES),
)


@lru_cache(maxsize=4096)
def _cues(words: tuple[str, ...]) -> tuple[tuple[int, str], ...]:
    """A negation just before a cue turns it round: "no clunky setup" is no attack."""
    return tuple(
        (place, f"not_{cue}" if cue in _NEGATABLE and _is_negated(words, place) else cue)
        for place, cue in find_cues(words)
    )


def _is_negated(words: tuple[str, ...], place: int) -> bool:
    return not _NEGATIONS.isdisjoint(words[max(0, place - _NEGATION_REACH) : place])


def _stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


def terms(claim: Claim) -> set[str]:
    mine = [_stem(word) for word, is_mine in zip(claim.words, claim.mine, strict=True) if is_mine]
    cues = [cue for place, cue in _cues(claim.words) if claim.mine[place]]
    label = {cue for _, cue in _cues(claim.label)}
    found = {*mine, *(f"{first} {second}" for first, second in pairwise(["^", *mine]))}
    found |= {f"mine:{cue}" for cue in cues} | {f"{first}>{second}" for first, second in pairwise(cues)}
    found |= {f"theirs:{cue}" for place, cue in _cues(claim.words) if not claim.mine[place]}
    shape = "cell" if claim.cell else claim.passage.kind
    found |= {shape, *(f"{shape} label:{cue}" for cue in label), *(f"label:{cue}" for cue in label)}
    if len(claim.label) <= 6:
        found |= {f"label {_stem(word)}" for word in claim.label}
    if claim.cell:
        own = grade(claim.cell.text)
        found |= {f"grade:{own}", *(f"{own} against {grade(text)}" for text in claim.cell.opposite)}
    return found


def traits(claim: Claim) -> dict[str, float]:
    words = claim.words
    found: dict[str, float] = {
        "own": claim.side == "own",
        "length": len(words) / 20,
        "question": claim.passage.text.endswith("?"),
        "names_this": THIS in words,
        "names_that": THAT in words,
        "opens_with_this": THIS in words[:2],
        "opens_with_but": any(place == 0 and cue == "but" for place, cue in _cues(words)),
        "shared": not all(claim.mine),
        "in_section": claim.section == claim.side,
        "in_other_section": claim.section not in (None, claim.side),
        f"basis:{claim.basis}": 1,
        f"kind:{claim.passage.kind}": 1,
    }
    counts = Counter(f"{'mine' if claim.mine[place] else 'theirs'}:{cue}" for place, cue in _cues(words))
    counts.update({f"label:{cue}" for _, cue in _cues(claim.label)})
    found |= {name: min(count, 3) for name, count in counts.items()}
    return found | (_cell_traits(claim.cell) if claim.cell else {})


def _cell_traits(cell: Cell) -> dict[str, float]:
    found: dict[str, float] = {f"grade:{grade(cell.text)}": 1}
    found |= {f"opposite:{grade(text)}": 1 for text in cell.opposite}
    found["same_as_opposite"] = bool(cell.opposite) and all(text == cell.text for text in cell.opposite)
    asked = price(cell.text)
    others = [other for text in cell.opposite if (other := price(text)) is not None]
    if asked is not None and others:
        found |= {"cheaper": asked < min(others), "dearer": asked > min(others)}
    return found
