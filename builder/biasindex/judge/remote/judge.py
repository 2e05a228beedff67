"""The judge behind both `luna` and `chat`: it asks a model the method's questions, then for its evidence."""

from dataclasses import replace

from biasindex import method
from biasindex.judge.evidence import KINDS_SHOWN
from biasindex.judge.interface import Answers, Choice, Model, Predicate
from biasindex.judge.local.rivals import find_rivals
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.remote import wording
from biasindex.judge.remote.passages import chosen_passages, numbered_markdown, passage_questions
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Assessment, JudgeIdentity, Publisher
from biasindex.read.document import Document

_MAX_RIVALS = 8
_MAX_NAMES_ASKED = 12
# These answers say that something is on the page. They stand only if the model can point to it;
# otherwise they become unclear.
_NEEDS_ONE_OF = {
    ("no_honest_exit", "no"): ("exit",),
    ("no_admitted_weakness", "no"): ("admission",),
    ("vague_attacks", "yes"): ("vague",),
    ("uneven_scrutiny", "yes"): ("specific", "vague"),
}


class ModelJudge:
    def __init__(self, model: Model, identity: JudgeIdentity, concurrency: int) -> None:
        self._model = model
        self.identity = identity
        self.concurrency = concurrency
        self.usage = model.usage

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        text = _introduction(document, publisher) + document.markdown
        answers = self._model.ask(text, [wording.PAGE_TYPE, *wording.QUESTIONS])
        probabilities = {key: _flag_probability(key, answers) for key in method.QUESTION_KEYS}
        assessment = Assessment(*_page_type(answers), probabilities)
        return self._with_evidence(assessment, document, publisher) if assessment.is_scored else assessment

    def _with_evidence(self, assessment: Assessment, document: Document, publisher: Publisher) -> Assessment:
        said = assessment.answers
        shown = {key: KINDS_SHOWN[key][answer] for key, answer in said.items()}
        kinds = dict.fromkeys(kind for wanted in shown.values() for kind in wanted)
        names = _possible_rivals(document, publisher)
        rivals = {name: wording.rival_question(number, name) for number, name in enumerate(names, 1)}
        questions: list[Predicate | Choice] = [q for kind in kinds for q in passage_questions(kind, document)]
        text = _introduction(document, publisher) + numbered_markdown(document)
        answers = self._model.ask(text, [*questions, *rivals.values()])

        found = {kind: chosen_passages(kind, document, answers) for kind in kinds}
        absent = {kind for kind, quotes in found.items() if not quotes}
        unsupported = [
            key
            for (key, answer), needed in _NEEDS_ONE_OF.items()
            if said[key] == answer and absent >= {*needed}
        ]
        return replace(
            assessment,
            probabilities=assessment.probabilities | dict.fromkeys(unsupported),
            evidence={key: tuple(quote for kind in shown[key] for quote in found[kind]) for key in shown},
            rivals=tuple(name for name in names if _is_sure(answers[rivals[name].name]))[:_MAX_RIVALS],
        )


def _introduction(document: Document, publisher: Publisher) -> str:
    facts = {
        "Vendor": publisher.name or document.site_name,
        "Vendor's domain": publisher.domain,
        "Vendor's products": ", ".join(publisher.products),
        "Page title": document.title,
    }
    return "".join(f"{label}: {' '.join(fact.split())}\n" for label, fact in facts.items() if fact) + "\n"


def _possible_rivals(document: Document, publisher: Publisher) -> list[str]:
    entries = detect_self_promotion(document, publisher).entries
    found = find_rivals(document, PublisherNames(publisher, document), entries)
    return [rival.name for rival in found[:_MAX_NAMES_ASKED]]


def _page_type(answers: Answers) -> tuple[str, float]:
    """A refusal leaves open that the page is a comparison, so it is listed as of unclear type."""
    odds = answers[wording.PAGE_TYPE.name] or {method.COMPARISON: 0.0}
    likeliest = max(odds, key=odds.__getitem__)
    if likeliest == method.COMPARISON:
        return likeliest, odds[likeliest]
    return likeliest, min(1.0, sum(chance for kind, chance in odds.items() if kind != method.COMPARISON))


def _flag_probability(key: str, answers: Answers) -> float | None:
    odds = answers[key]
    if odds is None:
        return None
    return method.invert(odds["yes"]) if key in wording.INVERTED else odds["yes"]


def _is_sure(odds: dict[str, float] | None) -> bool:
    return odds is not None and method.answer_for(odds["yes"]) == "yes"
