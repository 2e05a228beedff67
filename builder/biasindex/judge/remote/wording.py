"""The method, as a model is asked it. A change here calls for a new `method.METHOD_VERSION`."""

from biasindex import method
from biasindex.judge.interface import Choice, Predicate
from biasindex.judge.verdict import EvidenceKind

_TAKEN_BACK = (
    "A concession counts for nothing when the same sentence or the next one takes it back, "
    'as in "Their editor is good, but ours does all that and more".'
)

PAGE_TYPE = Choice(
    "page_type",
    "The vendor is the company that publishes this page. What kind of page is it?",
    dict(method.PAGE_TYPES),
)

# Models answer "is it there?" more reliably than "is it missing?", so for these a "no" is the red flag.
_ASKED_THE_FAIR_WAY = {
    "best_at_everything": (
        "Does the page leave a named rival with a strength that the vendor does not also claim for itself? "
        "A feature, a price, a platform, ease of use or a table row that the rival wins all count, with or "
        "without an outright comparison. A draw, mere popularity and one rival beating another do not. "
        "If the whole page is about a single feature, answer yes."
    ),
    "no_honest_exit": (
        "Does the page point some particular kind of reader, team or use to a named rival, for instance "
        'by saying who should choose that rival or whom it suits? "It depends" points nobody anywhere.'
    ),
    "no_admitted_weakness": (
        "Does the page state something that the vendor's own product lacks or does badly? A list of its "
        'cons, a "No" or "Limited" in its table column and "coming soon" all count. A weakness that only '
        "follows from praise for a rival does not, and nor does the ordinary limit of a pricing plan."
    ),
}
_ASKED_THE_FLAG_WAY = {
    "vague_attacks": (
        'Is most of the criticism of rivals impossible to check, like "bloated" or "stuck in the past"? '
        "Criticism can be checked when it names a missing feature, a price, a limit or a source. "
        "If rivals are not criticised at all, answer no."
    ),
    "uneven_scrutiny": (
        "Does the page give a typical rival clearly more drawbacks than it gives the vendor's own product? "
        "If the drawbacks are about even, or nobody is given any, answer no."
    ),
}
INVERTED = frozenset(_ASKED_THE_FAIR_WAY)
QUESTIONS = tuple(
    Predicate(key, f"The vendor is the company that publishes this page. {asks} {_TAKEN_BACK}")
    for key, asks in (_ASKED_THE_FAIR_WAY | _ASKED_THE_FLAG_WAY).items()
)

_PASSAGE_THAT: dict[EvidenceKind, str] = {
    "credit": "leaves a named rival with a strength that the vendor does not also claim, and lets it stand",
    "exit": "points some kind of reader, team or use to a named rival, and lets it stand",
    "admission": "states something that the vendor's own product lacks or does badly, and lets it stand",
    "taken_back": "concedes something to a rival or about the vendor, only for that to be taken back at once",
    "vague": "criticises a rival in words that nobody could check",
    "specific": "criticises a rival with something to check: a missing feature, a price, a limit or a source",
}
NO_PASSAGE = "none"


def passage_question(kind: EvidenceKind, numbers: range) -> Choice:
    return Choice(
        f"{kind}_{numbers[0]}",
        "The vendor is the company that publishes this page. Each passage follows its number in square "
        f"brackets. Of passages {numbers[0]} to {numbers[-1]}, which is the clearest one that "
        f"{_PASSAGE_THAT[kind]}?",
        dict.fromkeys(map(str, numbers), "") | {NO_PASSAGE: "No passage in this range does"},
    )


def rival_question(number: int, name: str) -> Predicate:
    return Predicate(
        f"rival_{number}",
        f'Is "{name}" the name of a product or company that this page sets against the publisher\'s own, '
        "or lists beside it as an alternative? Features, integrations and customers are not.",
    )
