"""Telling a run that looks broken from an ordinary week, or from what the publisher changed on purpose."""

from collections.abc import Iterable, Sequence

from biasindex.crawl.frontier import Frontier
from biasindex.judge.verdict import JudgeIdentity
from biasindex.rank.review import CompanyReview
from biasindex.store.records import Observation
from biasindex.update.judging import key_for
from biasindex.update.survey import Subject

HOLD_AT_ONE_IN = 3
# In a small index a third is a page or two, which is no sign of anything.
MIN_PAGES_LOST = 5
MIN_FLAGS_SWING = 25


def reasons_to_hold(
    subjects: Sequence[Subject],
    observations: Iterable[Observation],
    reviews: Sequence[CompanyReview],
    judge: JudgeIdentity,
) -> list[str]:
    after = {(seen.domain, seen.url): seen for seen in observations}
    had = [seen for subject in subjects for seen in _still_wanted(subject)]
    lost = sum(_is_lost(after.get((seen.domain, seen.url))) for seen in had)
    comparable = {subject.company.domain for subject in subjects if _is_comparable(subject, judge)}
    flags_before, flags_after = _flags(reviews, comparable)
    reasons = []
    if _is_large(lost, len(had), MIN_PAGES_LOST):
        reasons.append(f"{lost} of {len(had)} pages lost their verdict")
    if _is_large(abs(flags_after - flags_before), flags_before, MIN_FLAGS_SWING):
        reasons.append(f"red flags went from {flags_before} to {flags_after}")
    return reasons


def _is_large(change: int, whole: int, least: int) -> bool:
    return change >= least and change * HOLD_AT_ONE_IN >= whole


def _judged(subject: Subject) -> list[Observation]:
    return [seen for seen in subject.known.values() if seen.verdict_key]


def _still_wanted(subject: Subject) -> list[Observation]:
    frontier = Frontier(subject.company)
    return [seen for seen in _judged(subject) if frontier.is_ours(seen.url)]


def _is_lost(seen: Observation | None) -> bool:
    return seen is None or not (seen.verdict_key or seen.skip_reason == "excluded")


def _is_comparable(subject: Subject, judge: JudgeIdentity) -> bool:
    """Flags are bound to move for a new company, after an exclusion, or under another judge or name."""
    pages = _judged(subject)
    same_judge = (
        seen.verdict_key == key_for(seen.text_hash or "", subject.company, seen.url, judge) for seen in pages
    )
    return bool(pages) and pages == _still_wanted(subject) and all(same_judge)


def _flags(reviews: Sequence[CompanyReview], domains: set[str]) -> tuple[int, int]:
    pairs = [
        (row.before.red_flags, row.after.red_flags) for row in reviews if row.before and row.domain in domains
    ]
    return sum(before for before, _ in pairs), sum(after for _, after in pairs)
