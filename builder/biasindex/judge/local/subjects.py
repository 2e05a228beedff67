"""Whom each word of a sentence is about, from the names and pronouns in it."""

from dataclasses import dataclass

from biasindex.judge.local.words import OWN, RIVAL, WE, Side, Wording
from biasindex.read.ranking.words import word_set

_LEADING_WORDS = 3
_VERBS = word_set("is are has have does do can will offers provides supports requires lacks")
_CLAUSE_OPENERS = word_set(", ; : — – ( but while whereas and though although")
_YARDSTICKS = word_set("than unlike over against beats vs versus replaces outperforms")
_YARDSTICK_PAIRS = word_set("compared_to compared_with instead_of ahead_of switch_from")
_ALTERNATIVE = word_set("alternative alternatives competitor competitors replacement")
_OTHERS = word_set("other most many legacy traditional typical conventional competing")
_PRODUCTS = word_set("tools platforms apps solutions vendors providers systems products")
_REVIEWING = word_set(
    """tested test testing tests found find like liked love loved think recommend seen noticed pick picks list
    review reviews reviewed tried rate rated rating ranked ranking verdict take chose picked evaluated compare
    compared comparison cover covered look looked explore discuss discussed mentioned saw guide article post
    blog update researched research selected methodology criteria opinion favorite favourite top newsletter
    dive"""
)


@dataclass(frozen=True, slots=True)
class Subject:
    """`rival` is empty for the publisher, and for rivals that go unnamed."""

    side: Side
    rival: str = ""


def whose_words(
    wording: Wording, assumed: Subject | None, *, in_review: bool = False
) -> list[Subject | None]:
    """A name takes over from the start of its clause, if it is that clause's subject.

    Within the review of a rival, "we" is the reviewer and never the product.
    """
    words, rivals = wording.words, iter(wording.rivals)
    subjects: list[Subject | None] = []
    current, clause, is_settled = assumed, 0, False
    for place, word in enumerate(words):
        if word in _CLAUSE_OPENERS:
            clause = place
            # What stands before an aside, or before "but", already had its subject.
            is_settled |= current is not None and word in ("(", "but", ";", "—") and place > 2
        named = Subject("rival", next(rivals)) if word == RIVAL else _stands_for(words, place, current)
        is_early = place - clause <= _LEADING_WORDS
        if named and not (in_review and word == WE) and not is_yardstick(words, place):
            has_verb = not _VERBS.isdisjoint(words[place + 1 : place + 3])
            if is_early or has_verb or not current or named.side == current.side:
                start = clause if is_settled else 0
                subjects[start:] = [named] * (place - start)
                current, is_settled, clause = named, True, place + 1
        elif word in ("it", "its", "they") and current and is_early:
            is_settled = True
        subjects.append(current)
    return subjects


def _stands_for(words: tuple[str, ...], place: int, current: Subject | None) -> Subject | None:
    word = words[place]
    if word == OWN or (word == WE and _REVIEWING.isdisjoint(words[place + 1 : place + 4])):
        return Subject("own")
    means_others = (
        (word in ("they", "their", "theirs") and place == 0 and current is not None)
        or word in ("competitors", "rivals", "competition")
        or (word in _OTHERS and not _PRODUCTS.isdisjoint(words[place + 1 : place + 4]))
    )
    return Subject("rival") if means_others and not (current and current.side == "rival") else None


def is_yardstick(words: tuple[str, ...], place: int) -> bool:
    """Whether the name at `place` is only what something else is measured against."""
    before = words[max(0, place - 2) : place]
    if words[place] == RIVAL and not _ALTERNATIVE.isdisjoint((*before[:1], *words[place + 1 : place + 2])):
        return True
    return not _YARDSTICKS.isdisjoint(before[-1:]) or "_".join(before) in _YARDSTICK_PAIRS
