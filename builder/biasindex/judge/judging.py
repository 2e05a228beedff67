"""A page's whole verdict. Every judge's quotes are verified here."""

from dataclasses import replace

from biasindex import method
from biasindex.judge.evidence import verified
from biasindex.judge.interface import Judge
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Assessment, Publisher, Verdict, verdict_key
from biasindex.read.document import Document


def judge_page(judge: Judge, document: Document, publisher: Publisher) -> Verdict:
    """Raises PageUnjudged or JudgeStopped, as the judge does."""
    assessment = judge.assess(document, publisher)
    if document.truncated:
        assessment = _without_absences(assessment)
    return Verdict(
        key=verdict_key(document.text_hash, publisher, judge.identity),
        judge=judge.identity,
        assessment=replace(assessment, evidence=verified(assessment.evidence, document)),
        self_promotion=detect_self_promotion(document, publisher),
    )


def _without_absences(assessment: Assessment) -> Assessment:
    """What was cut off may hold the very concession that a flag would say is missing."""
    doubted = [key for key in method.ABSENCE_KEYS if assessment.answers[key] == "yes"]
    return assessment.withholding(dict.fromkeys(doubted, "cut_short"))
