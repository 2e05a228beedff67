"""Another judge's answers on the pages under review."""

from collections import Counter
from collections.abc import Callable
from datetime import date

from biasindex.company import Company
from biasindex.errors import BiasIndexError, InputError
from biasindex.formatting import counted
from biasindex.judge.interface import Judge
from biasindex.judge.verdict import Assessment, JudgeIdentity
from biasindex.project import Project
from biasindex.rank.index import Row
from biasindex.review.edition import SecondOpinions
from biasindex.update.cache import cached_document, open_cache
from biasindex.update.judge import JudgePool
from biasindex.update.progress import bars
from biasindex.update.reading import PageReading


def second_opinions(
    project: Project, judge: Judge, pages: list[Row], today: date, report: Callable[[str], None]
) -> SecondOpinions:
    """`pages` are rows of judged_texts.sql. The verdicts are cached, so none is paid for twice."""
    name = judge.identity.name
    others = [
        row
        for row in pages
        if JudgeIdentity(row["judge"], row["model"], row["method_version"]) != judge.identity
    ]
    if pages and not others:
        raise InputError(f"--second-judge: {name} gave these answers itself. Name another judge.")
    with (
        open_cache(project.cache, today) as cache,
        bars("Verdicts", shown=True) as (bar,),
        JudgePool(judge, {}, cache, bar) as pool,
    ):
        asked = {
            row["verdict_key"]: (_company(row), row["url"], PageReading(text_hash=row["text_hash"]))
            for row in others
            if cached_document(project, row["text_hash"])
        }
        for page in asked.values():
            pool.submit(*page)
        judged = pool.wait()
    verdicts = {key: judged.verdicts.get(judged.key_of(*page) or "") for key, page in asked.items()}
    opinions = {key: _answers(found[0].assessment) for key, found in verdicts.items() if found}
    failures = Counter(judged.failures.values()).most_common(1)
    if not opinions:
        cause = failures[0][0] if failures else "No page's text is cached. Run `biasindex update` here first."
        raise BiasIndexError(f"The {name} judge gave no second opinion. {cause}")
    report(
        f"The {name} judge gave a second opinion on {len(opinions):,} of {counted(len(verdicts), 'text')}."
    )
    if uncached := len({row["verdict_key"] for row in others}) - len(asked):
        report(f"It was not asked about {counted(uncached, 'text')} that the cache lacks.")
    for cause, texts in failures:
        report(f"No verdict on {counted(texts, 'text')}: {cause}")
    if judge.usage.requests:
        report(str(judge.usage))
    return opinions


def _company(row: Row) -> Company:
    return Company(domain=row["domain"], company=row["company"], product_names=row["product_names"])


def _answers(assessment: Assessment) -> dict[str, str]:
    page_type = assessment.page_type if assessment.is_sure else "unclear"
    return {"page_type": page_type, **(assessment.answers if assessment.is_scored else {})}
