"""The last step: what a run did, for the person who ran it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from biasindex import method
from biasindex.formatting import counted, standing_words
from biasindex.judge.interface import Usage
from biasindex.judge.verdict import JudgeIdentity
from biasindex.rank.held_run import CompanyReview, Figures
from biasindex.store.records import Run
from biasindex.update.crawl import Crawl
from biasindex.update.subjects import Subject

_TROUBLES_SHOWN = 3
_SETTLING = (
    "Readers still see the run before. "
    "Check it with `biasindex review` or `build --held`, then run `biasindex accept` or `accept --discard`."
)
_NAMES_IN_DOUBT = (
    "Names in doubt, so pages may be missed. Answer in `biasindex review`, "
    "or give `company` and `product_names` in companies.yml:"
)


@dataclass(frozen=True)
class Summary:
    """`held` says why the run looks broken, and `judge_failures` has the number of texts for each cause."""

    run: Run
    judge: JudgeIdentity
    judged: int
    usage: Usage
    judge_failures: Counter[str]
    troubles: dict[str, list[str]]
    reviews: list[CompanyReview]
    held: list[str]
    published: bool
    # For each company whose names are new, what they are.
    learned: list[str]
    # Why there was no browser, if one was wanted.
    no_browser: str = ""

    @property
    def failed(self) -> bool:
        """A site that refuses us is a finding, not a failure of the run."""
        return bool(self.held or self.judge_failures)

    @property
    def skipped(self) -> Counter[str]:
        return Counter(page.skip_reason for page in self.run.observations if page.skip_reason)

    def lines(self) -> Iterator[str]:
        pages = self.run.observations
        companies = sum(result.listed for result in self.run.companies)
        yield f"Checked {counted(len(pages), 'page')} of {counted(companies, 'company', 'companies')}."
        yield f"The {self.judge.name} judge read {counted(self.judged, 'new text')}."
        if self.usage.requests:
            yield str(self.usage)
        if stale := sum(page.last_read is not None for page in pages):
            days = method.KEEP_UNCHECKED_DAYS
            yield f"Not rechecked: {counted(stale, 'page')}. Each keeps its verdict for up to {days} days."
            if not any(page.verdict_key and not page.last_read for page in pages):
                yield "No page could be read in this run, so every score is from an earlier one."
        skips = [f"{n:>5}  {method.SKIP_REASONS[key].words} [{key}]" for key, n in self.skipped.most_common()]
        yield from _section("Skipped:", skips)
        cut = [page.url for page in pages if page.truncated]
        yield from _section(f"Cut at the length limit of {method.MAX_TEXT_CHARS:,} characters:", cut)
        yield from _section("Trouble:", list(self._trouble_lines()))
        yield from self._browser_lines()
        yield from _section("Learned from their sites:", self.learned)
        yield from _section(_NAMES_IN_DOUBT, list(self._doubt_lines()))
        moved = {alias for result in self.run.companies if result.listed for alias in result.company.aliases}
        unlisted = (result.company.domain for result in self.run.companies if not result.listed)
        if dropped := [domain for domain in unlisted if domain not in moved]:
            yield f"Left the site, keeping their history: {', '.join(dropped)}"
        yield from standing_changes(self.reviews) or ["No standing changed."]
        if not (self.published or self.held):
            yield f"The run is held for review. {_SETTLING}"

    def problems(self) -> Iterator[str]:
        for cause, texts in self.judge_failures.most_common(_TROUBLES_SHOWN):
            yield f"No verdict on {counted(texts, 'text')}, which the next update tries again: {cause}"
        if self.held:
            yield f"The run is held because {' and '.join(self.held)}. {_SETTLING}"

    def _browser_lines(self) -> list[str]:
        unseen = {
            page.domain
            for page in self.run.observations
            if page.verdict_key and page.seen_in_browser is False
        }
        fair = [
            row.domain for row in self.reviews if row.after.standing == "fair_player" and row.domain in unseen
        ]
        undone = [f"Not checked in a browser, so no new badge: {', '.join(fair)}"] if fair else []
        if not self.no_browser:
            return undone
        if shells := self.skipped["empty_shell"]:
            undone.append(f"Empty without JavaScript, so left unread: {counted(shells, 'page')}")
        return _section(f"There was no browser. {self.no_browser}", undone)

    def _doubt_lines(self) -> Iterator[str]:
        for result in self.run.companies:
            if result.naming == "in_doubt":
                names = " or ".join(result.name_guesses) or "any product that it compares"
                yield f"{result.company.domain}: is {names} its own?"

    def _trouble_lines(self) -> Iterator[str]:
        for domain, troubles in self.troubles.items():
            yield from (f"{domain}: {trouble}" for trouble in troubles[:_TROUBLES_SHOWN])
            if more := len(troubles[_TROUBLES_SHOWN:]):
                yield f"{domain}: and {more} more"


def names_learned(before: Iterable[Subject], crawls: Iterable[Crawl]) -> list[str]:
    pairs = zip(before, (crawl.subject.company for crawl in crawls), strict=True)
    return [
        f"{now.domain}: {', '.join(dict.fromkeys(filter(None, (now.company, *now.product_names))))}"
        for subject, now in pairs
        if now != subject.company
    ]


def troubles_of(crawl: Crawl) -> list[str]:
    readings = crawl.readings.values()
    reasons = Counter(reading.skip_reason for reading in readings)
    causes = Counter(each.failure for each in readings if each.failure and each.skip_reason != "off_site")
    troubles = crawl.gaps + [f"{counted(pages, 'page')}: {cause}" for cause, pages in causes.most_common()]
    unsure = {each.lacks.hiding for each in readings if not each.failure} - {""}
    troubles += [f"A browser had to do without {part}" for part in sorted(unsure)]
    refusals = [trouble for trouble in troubles if method.SKIP_REASONS["blocked"].words in trouble]
    if len(refusals) > 1:
        in_all = f". Refused in all: {counted(reasons['blocked'], 'page')}." if reasons["blocked"] else ""
        troubles = [refusals[0] + in_all, *(trouble for trouble in troubles if trouble not in refusals)]
    if moved := reasons["off_site"]:
        troubles.append(f"{counted(moved, 'page')} led off its hosts. If it has moved, add to its `hosts`.")
    if not crawl.found_sitemap and not crawl.gaps:
        troubles.append("No sitemap lists its pages. Give it `sitemaps` or `extra_urls` in companies.yml.")
    if folders := ", ".join(crawl.users_folders):
        troubles.append(
            f"Left out as its users' pages: {folders}. If they are its own, add to its `include`."
        )
    return troubles


def standing_changes(reviews: Iterable[CompanyReview]) -> list[str]:
    moves = ((row.domain, _standing(row.before), _standing(row.after)) for row in reviews)
    changes = [f"{domain}: {before} -> {after}" for domain, before, after in moves if before != after]
    return _section("Changes of standing:", changes)


def _standing(figures: Figures | None) -> str:
    if figures is None:
        return "New"
    words = standing_words(figures.standing, figures.rank)
    return f"{words} ({counted(figures.red_flags, 'red flag')})" if figures.rank else words


def _section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []
