"""Whether a company's names are known well enough to tell its own comparisons from others'."""

from collections.abc import Collection

from biasindex.store.records import Naming, Observation
from biasindex.update.judge import Judged
from biasindex.update.names.rules import MAX_NAMES, guesses
from biasindex.update.subjects import Subject


def naming_of(
    subject: Subject, pages: Collection[Observation], judged: Judged
) -> tuple[Naming, tuple[str, ...]]:
    """With the names that may be its products'. A page about one of those reads as a third party's."""
    company, given = subject.company, subject.given
    known: Naming = "given" if company == given else "learned"
    if given.product_names:
        return known, ()
    # Verdicts that are kept from earlier weeks count too, since they still score.
    titles = [seen.title or "" for seen in pages if seen.verdict_key]
    about_others = [seen.title or "" for seen in pages if judged.is_third_partys(seen.verdict_key)]
    maybe = tuple(guesses(company, titles, about_others)[:MAX_NAMES])
    own = sum(judged.is_comparison(seen.verdict_key) for seen in pages)
    # A name that was typed is taken on trust, unless it leaves the company with no comparison at all.
    in_doubt = maybe and not own if given.company else maybe or len(about_others) > own
    return ("in_doubt", maybe) if in_doubt else (known, ())
