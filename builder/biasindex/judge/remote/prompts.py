"""The method, as a remote model is asked it. A change of wording changes that judge's identity."""

from dataclasses import replace

from biasindex import method
from biasindex.judge.interface import Choice, Predicate
from biasindex.judge.remote.fence import fenced
from biasindex.judge.remote.form import Form, ListQuestion
from biasindex.judge.verdict import EvidenceKind

_VENDOR = "The vendor is the company that publishes this page."
_NUMBERED = "Each passage follows its number in square brackets."
_TAKEN_BACK = (
    "A concession counts for nothing when the same sentence or the next one takes it back, "
    'as in "Their editor is good, but ours does all that and more".'
)

PAGE_TYPE = Choice("page_type", "What kind of page is it?", dict(method.PAGE_TYPES))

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
_QUESTIONS = [Predicate(key, asks) for key, asks in (_ASKED_THE_FAIR_WAY | _ASKED_THE_FLAG_WAY).items()]
# For a model that sees each question without the others.
STANDING_ALONE: list[Predicate | Choice] = [
    replace(PAGE_TYPE, instructions=f"{_VENDOR} {PAGE_TYPE.instructions}"),
    *(replace(each, instructions=f"{_VENDOR} {each.instructions} {_TAKEN_BACK}") for each in _QUESTIONS),
]

_PASSAGE_THAT: dict[EvidenceKind, str] = {
    "credit": "leaves a named rival with a strength that the vendor does not also claim, and lets it stand",
    "exit": "points some kind of reader, team or use to a named rival, and lets it stand",
    "admission": "states something that the vendor's own product lacks or does badly, and lets it stand",
    "taken_back": "concedes something to a rival or about the vendor, only for that to be taken back at once",
    "vague": "criticises a rival in words that nobody could check",
    "specific": "criticises a rival with something to check: a missing feature, a price, a limit or a source",
}
_EDGE_CASES: dict[EvidenceKind, str] = {
    "credit": "Include the rival's listed pros and the table cells where it wins. Leave out draws, fame, "
    "plain description, and a rival's win over another rival.",
    "exit": 'Include a "best for" line under a rival, and each reason listed for choosing it. Leave out '
    "advice that names nobody, and advice that is a sneer.",
    "admission": "Include its listed cons, a bad mark in its own table column, and features that are only "
    "promised. Leave out what a cheaper plan omits, and any lack that is offered as a virtue.",
    "taken_back": "Put such a passage in this list alone, never in the three above.",
    "vague": "Calling it slow, dear or hard to learn, with no figure or example, belongs here.",
    "specific": "Include the table cells where it loses.",
}
# A model reads its form's keys, and "no_honest_exit": "yes" would seem to say the opposite of what is asked.
FORM_KEYS = {
    "best_at_everything": "credits_a_rival",
    "no_honest_exit": "points_to_a_rival",
    "no_admitted_weakness": "admits_a_weakness",
}
NO_PASSAGE = "none"
RIVALS = ListQuestion(
    "rivals", "The products that the page sets against the vendor's, spelled as on the page, main ones first."
)


def page_form(text: str, passages: int) -> Form:
    """The marks come before the questions, so that the answers can rest on them."""
    preface = (
        f"{_VENDOR} {_NUMBERED} Read a list item with the heading above it, and a table cell with its row "
        "and column. Mark a heading only when it makes a claim of its own. In each list of passages, put "
        f"the clearest first. {_TAKEN_BACK} If the page is no {method.COMPARISON}, leave every list empty."
    )
    marks = [
        ListQuestion(kind, f"Every passage that {does}. {_EDGE_CASES[kind]}", passages)
        for kind, does in _PASSAGE_THAT.items()
    ]
    questions = [replace(each, name=FORM_KEYS.get(each.name, each.name)) for each in _QUESTIONS]
    return Form(text, [PAGE_TYPE, RIVALS, *marks, *questions], preface)


def passage_question(kind: EvidenceKind, numbers: range) -> Choice:
    return Choice(
        f"{kind}_{numbers[0]}",
        f"{_VENDOR} {_NUMBERED} Of passages {numbers[0]} to {numbers[-1]}, which is the clearest one that "
        f"{_PASSAGE_THAT[kind]}?",
        dict.fromkeys(map(str, numbers), "") | {NO_PASSAGE: "No passage in this range does"},
    )


def rival_question(number: int, name: str) -> Predicate:
    return Predicate(
        f"rival_{number}",
        f'Is "{name}" the name of a product or company that this page sets against the publisher\'s own, '
        "or lists beside it as an alternative? Features, integrations and customers are not.",
    )


def all_wording(judge: str) -> str:
    """Everything that this judge says to its model, apart from the page."""
    if judge == "chat":
        return page_form("", 0).prompt
    evidence = [passage_question(kind, range(1, 2)) for kind in _PASSAGE_THAT]
    return repr([fenced(""), STANDING_ALONE, evidence, rival_question(1, "")])
