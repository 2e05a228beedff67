"""From a remote model's answers and the passages that it chose to an Assessment."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from biasindex import method
from biasindex.errors import PageUnjudged
from biasindex.judge.evidence import KINDS_SHOWN, RESTS_ON
from biasindex.judge.interface import Answers, ModelAnswer
from biasindex.judge.remote import prompts
from biasindex.judge.verdict import Assessment, Evidence, EvidenceKind, Publisher
from biasindex.read.document import Document

MAX_RIVALS = 8
QUOTES_PER_KIND = 2


def introduction(document: Document, publisher: Publisher) -> str:
    facts = {
        "Vendor": publisher.name or document.site_name,
        "Vendor's domain": publisher.domain,
        "Vendor's products": ", ".join(publisher.products),
        "Page title": document.title,
    }
    return "".join(f"{label}: {' '.join(fact.split())}\n" for label, fact in facts.items() if fact) + "\n"


def assessment_of(answers: Answers) -> Assessment:
    """Raises PageUnjudged without a page type: the page may be a comparison, so it must count as unread."""
    page_type = answers[prompts.PAGE_TYPE.name]
    if page_type is None:
        raise PageUnjudged("The model declined to say what kind of page this is. Try another model.")
    given = {key: said for key in method.QUESTION_KEYS if (said := answers[key])}
    return Assessment(
        page_type.value,
        _type_confidence(page_type),
        {key: _flag_probability(key, said.odds) for key, said in given.items()},
        stated={key: _flag_answer(key, said.value) for key, said in given.items() if not said.odds},
    ).withholding({key: "no_answer" for key in method.QUESTION_KEYS if key not in given})


def kinds_shown(assessment: Assessment) -> dict[str, tuple[EvidenceKind, ...]]:
    """The kinds of quote under each answer. An unclear answer has none."""
    return {
        key: () if said == "unclear" else KINDS_SHOWN[key][said] for key, said in assessment.answers.items()
    }


def with_quotes(assessment: Assessment, quotes: Mapping[EvidenceKind, Sequence[Evidence]]) -> Assessment:
    said = assessment.answers
    unquoted = [
        key
        for (key, answer), kinds in RESTS_ON.items()
        if said[key] == answer and not any(map(quotes.get, kinds))
    ]
    assessment = assessment.withholding(dict.fromkeys(unquoted, "unsupported"))
    evidence = {
        key: tuple(quote for kind in kinds for quote in quotes[kind][:QUOTES_PER_KIND])
        for key, kinds in kinds_shown(assessment).items()
    }
    return replace(assessment, evidence=evidence)


def _type_confidence(page_type: ModelAnswer) -> float | None:
    if not (odds := page_type.odds):
        return None
    if page_type.value == method.COMPARISON:
        return odds[method.COMPARISON]
    return min(1.0, sum(chance for kind, chance in odds.items() if kind != method.COMPARISON))


def _flag_probability(key: str, odds: dict[str, float]) -> float | None:
    if not odds:
        return None
    return method.invert(odds["yes"]) if key in prompts.INVERTED else odds["yes"]


def _flag_answer(key: str, written: str) -> method.Answer:
    return "yes" if (written == "yes") != (key in prompts.INVERTED) else "no"
