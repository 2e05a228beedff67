"""The fourth step: keeping back a run that looks broken, and settling one that was kept back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from biasindex import method
from biasindex.crawl.addresses import AddressPatterns
from biasindex.crawl.frontier import Frontier
from biasindex.errors import InputError
from biasindex.formatting import counted
from biasindex.project import Project
from biasindex.project.companies import current_list
from biasindex.project.corrections import load_corrections
from biasindex.rank.held_run import CompanyReview, review_held
from biasindex.store.records import Observation, Run
from biasindex.store.store import Store
from biasindex.store.writer import Writer
from biasindex.update.judge import Judged, key_for
from biasindex.update.report import standing_changes
from biasindex.update.subjects import Subject

HOLD_AT_ONE_IN = 3
# In a small index a third is a page or two, which is no sign of anything.
MIN_PAGES_LOST = 5
MIN_FLAGS_SWING = 25

Pages = dict[tuple[str, str], Observation]


def reasons_to_hold(
    subjects: Sequence[Subject], run: Run, reviews: Sequence[CompanyReview], judged: Judged
) -> list[str]:
    after = {(seen.domain, seen.url): seen for seen in run.observations}
    had = [seen for subject in subjects for seen in _still_wanted(subject)]
    lost = _lost(had, after)
    comparable = {subject.company.domain for subject in subjects if _is_comparable(subject, judged)}
    flags_before, flags_after = _flags(reviews, comparable)
    reasons = []
    if _is_large(lost, len(had), MIN_PAGES_LOST):
        reasons.append(f"{lost} of {len(had)} pages lost their verdict")
    if _is_large(abs(flags_after - flags_before), flags_before, MIN_FLAGS_SWING):
        reasons.append(f"red flags went from {flags_before} to {flags_after}")
    newly_fair = {
        row.domain
        for row in reviews
        if row.before and row.before.standing != row.after.standing == "fair_player"
    }
    for subject in subjects:
        if (domain := subject.company.domain) in newly_fair and (pages := _shed(subject, after, judged)):
            reasons.append(f"{domain} would become a fair player after losing {counted(pages, 'page')}")
    return reasons


def accept(project: Project) -> list[str]:
    """Publishes the held run, and returns lines that describe its changes of standing."""
    with _holding(project) as (store, writer):
        reviews = review_held(store, load_corrections(project), current_list(project))
        writer.accept()
    return standing_changes(reviews)


def discard(project: Project) -> None:
    with _holding(project) as (_, writer):
        writer.discard()


@contextmanager
def _holding(project: Project) -> Iterator[tuple[Store, Writer]]:
    store = Store(project.data)
    with store.writing() as writer:
        if not store.has_held_run():
            raise InputError(f"{store.folder}: no run is held, so there is nothing to settle.")
        yield store, writer


def _is_large(change: int, whole: int, least: int) -> bool:
    return change >= least and change * HOLD_AT_ONE_IN >= whole


def _with_verdicts(subject: Subject) -> list[Observation]:
    return [seen for seen in subject.known.values() if seen.verdict_key]


def _still_wanted(subject: Subject) -> list[Observation]:
    frontier = Frontier(subject.company)
    return [seen for seen in _with_verdicts(subject) if frontier.is_ours(seen.url)]


def _lost(had: Sequence[Observation], after: Pages) -> int:
    """A page that has moved to a new address with a verdict is not lost, though two that merge lose one."""
    old = {(seen.domain, seen.url) for seen in had}
    lost = [now for now in map(after.get, old) if not (now and _is_accounted_for(now))]
    new = {seen.final_url for place, seen in after.items() if seen.verdict_key and place not in old}
    return len(lost) - len(new & {now.final_url for now in lost if now and now.skip_reason == "redirected"})


def _is_accounted_for(seen: Observation) -> bool:
    return bool(seen.verdict_key) or seen.skip_reason in ("excluded", "copy")


def _is_comparable(subject: Subject, judged: Judged) -> bool:
    """Flags are bound to move for a new company, after an exclusion, or under another judge or name."""
    pages = _with_verdicts(subject)
    same_judge = (
        seen.verdict_key == key_for(seen.text_hash or "", subject.company, seen.url, judged.judge)
        for seen in pages
    )
    return bool(pages) and pages == _still_wanted(subject) and all(same_judge)


def _flags(reviews: Sequence[CompanyReview], domains: set[str]) -> tuple[int, int]:
    pairs = [
        (row.before.red_flags, row.after.red_flags) for row in reviews if row.before and row.domain in domains
    ]
    return sum(before for before, _ in pairs), sum(after for _, after in pairs)


def _shed(subject: Subject, after: Pages, judged: Judged) -> int:
    """Pages that were scored and are not, or were in doubt and are gone. Excluded ones are no loss."""
    excluded = AddressPatterns(subject.company.exclude)
    shed = 0
    for url, seen in subject.known.items():
        now = after.get((seen.domain, url))
        if url in excluded or (now and now.skip_reason == "excluded"):
            continue
        if judged.is_scored(seen.verdict_key):
            shed += not (now and judged.is_scored(now.verdict_key))
        elif judged.is_unsure(seen.verdict_key) or (
            seen.skip_reason and method.SKIP_REASONS[seen.skip_reason].unread
        ):
            shed += now is None or now.skip_reason == "gone"
    return shed
