"""Whether a company's names are known well enough to tell its own comparisons from others'."""

from biasindex.store.records import Naming
from biasindex.update.crawl import Crawl
from biasindex.update.judge import Judged
from biasindex.update.names.rules import MAX_NAMES, guesses


def naming_of(crawl: Crawl, judged: Judged) -> tuple[Naming, tuple[str, ...]]:
    """With the names that may be its products'. A page about one of those reads as a third party's."""
    company, given = crawl.subject.company, crawl.subject.given
    known: Naming = "given" if company == given else "learned"
    if given.product_names:
        return known, ()
    keys = {url: judged.key_of(company, url, reading) for url, reading in crawl.readings.items()}
    titles = {url: reading.title or "" for url, reading in crawl.readings.items() if reading.hash_to_judge}
    about_others = [title for url, title in titles.items() if judged.is_third_partys(keys[url])]
    maybe = tuple(guesses(company, list(titles.values()), about_others)[:MAX_NAMES])
    own = sum(map(judged.is_comparison, keys.values()))
    # A name that was typed is taken on trust, unless it leaves the company with no comparison at all.
    in_doubt = maybe and not own if given.company else maybe or len(about_others) > own
    return ("in_doubt", maybe) if in_doubt else (known, ())
